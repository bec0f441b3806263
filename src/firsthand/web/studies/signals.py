"""What this layer announces to the layers above it. Each app connects in its `receivers.py`."""

from collections.abc import Callable
from typing import Any

from django.dispatch import Signal

from firsthand.web.studies.models import Participant

# `server.receivers` answers the next two signals with the steps of every app. The sender runs each step
# under the participant's lock and in its own savepoint, so one that fails is retried without the others.
Step = Callable[[Participant], object]

# Steps of an erasure. The participant's content is still readable while they run.
erasure_steps = Signal()
# Steps to take after any of a participant's choices has changed.
consent_steps = Signal()

# With `study`, `user` and `role`, in the transaction that spends the link. Oversight gives the role, since a
# new overseer may have to wait for the others. A receiver refuses by raising PermissionDenied.
invitation_accepted = Signal()
# With `user`, whose password was set through a link.
password_reset = Signal()
# With `participant`. A receiver returns whether it holds words of theirs that needed no consent.
has_written = Signal()


def ask(signal: Signal, **named: object) -> list[Any]:
    """Send a signal, and return what each receiver answered, in the order of INSTALLED_APPS."""
    return [answer for _receiver, answer in signal.send(None, **named)]


def steps_for(signal: Signal) -> list[Step]:
    return [step for steps in ask(signal) for step in steps]
