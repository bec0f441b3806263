"""Words that the crisis screen noticed, and what others may read meanwhile.

Whatever hands a participant's words to someone else asks `withheld`, after it has read them.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import sql, vault
from firsthand.web.core.forms import clean_text
from firsthand.web.fieldwork.care.models import Flag, Unscreened, sealed_now
from firsthand.web.studies import consent
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Participant, Purpose, Study


class Source(models.TextChoices):
    """Each kind of text that a participant can write."""

    CHAT = "chat", _("A message to the AI")
    WRITE_UP = "write_up", _("The record of an attempt")
    INTERVIEW = "interview", _("An interview answer")
    REFLECTION = "reflection", _("A note shared with the researchers")
    RATING = "rating", _("The reason for a rating")
    PEER_NOTE = "peer_note", _("A note of support")
    PEER_REPORT = "peer_report", _("A report of a note")
    FRAME = "frame", _("A change to a reusable question, or its credit")
    POST = "post", _("A community post or minority statement")
    # No copy of these three is kept.
    TALK = "talk"
    COMPLAINT = "complaint"
    NOTEBOOK = "notebook"


class State(StrEnum):
    # No facilitator is shown it: it has no words, or is a preview's.
    PRIVATE = "private"
    # A message that was kept from the model. It waits for a facilitator only if its writer sends it.
    UNSENT = "unsent"
    WAITING = "waiting"
    PASSED = "passed"
    KEPT_BACK = "kept_back"


@dataclass(frozen=True)
class Withheld:
    marks: frozenset[str]
    # The public ids of the attempts that hold such words. A reply may repeat them, so all of it is withheld.
    attempts: frozenset[str]
    # The public ids of the frames for which such words were proposed.
    frames: frozenset[str]
    # Words from before an upgrade are still being screened, so no text can be told to be clear.
    is_unsure: bool = False

    def __contains__(self, text: str) -> bool:
        return bool(text) and (self.is_unsure or (bool(self.marks) and text_mark(text) in self.marks))

    def shown(self, text: str) -> str:
        return "" if text in self else text


def withheld(study: Study) -> Withheld:
    """The flagged words that no facilitator has passed on, and the attempts and frames that hold them."""
    # Asked first: a writer leaves this list in the transaction that adds their flags.
    unscreened = Unscreened.objects.filter(study=study)
    is_unsure = unscreened.exists()
    every = [
        {"text": "", name: public_id}
        for name in (("attempt", "frame") if is_unsure else ())
        for public_id in unscreened.values_list(f"participant__{name}s__public_id", flat=True)
    ]
    every += [flag.facts for flag in in_state(study, State.WAITING, State.KEPT_BACK)]
    return Withheld(
        frozenset(facts["text"] for facts in every),
        frozenset(facts["attempt"] for facts in every if facts.get("attempt")),
        frozenset(facts["frame"] for facts in every if facts.get("frame")),
        is_unsure,
    )


def text_mark(text: str) -> str:
    """A keyed digest that is the same for a text as it was typed and as any form stores it."""
    return vault.digest("flagged " + "".join(filter(str.isalnum, clean_text(text))))


def writer_mark(participant: int | None, member: int | None = None) -> str:
    return vault.digest(f"writer {participant} {member}")


def state_mark(study: int, state: str) -> str:
    return vault.digest(f"flag state {study} {state}")


def in_state(study: Study, *states: State) -> models.QuerySet[Flag]:
    return study.flags.filter(state_mark__in=[state_mark(study.pk, state) for state in states]).defer("words")


def by_writer(participant: int | None, member: int | None = None) -> models.QuerySet[Flag]:
    return Flag.objects.filter(writer_mark=writer_mark(participant, member)).defer("words")


def add(study: Study, writer: Participant | None, text: str, **facts: Any) -> None:
    """`facts` has the `source`, `level` and `state`. The same words in the same place make one flag."""
    who = writer.pk if writer else None
    facts = {"participant": who, "text": text_mark(text), "at": sealed_now(), **facts}
    same = ("text", "source", "attempt", "message_id", "kind", "parent", "post", "frame")
    for earlier in by_writer(who, facts.get("member")):
        if all(earlier.facts.get(name) == facts.get(name) for name in same):
            change(
                earlier,
                asks=facts.get("asks"),
                is_draft=facts.get("is_draft") and earlier.facts.get("is_draft"),
            )
            return
    study.flags.create(
        writer_mark=writer_mark(who, facts.get("member")),
        state_mark=state_mark(study.pk, facts["state"]),
        facts=facts,
        words=text,
    )


def change(flag: Flag, **facts: Any) -> None:
    """Change a flag's facts. The caller holds the writer's lock."""
    flag.facts = flag.facts | facts
    flag.state_mark = state_mark(flag.study_id, flag.facts["state"])
    flag.save(update_fields=["facts", "state_mark"])


def decide(flag: Flag, by: User, *, passed: bool) -> None:
    change(flag, state=State.PASSED if passed else State.KEPT_BACK, by=str(by), decided=sealed_now())


def described(flag: Flag) -> dict[str, Any]:
    """Its facts, as a page shows them."""
    facts = flag.facts
    at = facts["at"] and datetime.fromisoformat(facts["at"])
    return {**facts, "id": flag.public_id, "source": Source(facts["source"]).label, "at": at}


def is_asked(participant: Participant) -> bool:
    """Whether they have yet to say how they are."""
    # Every page asks this, and few people have any flag.
    is_flagged = sql.rows("SELECT 1 FROM care_flag WHERE writer_mark = %s", [writer_mark(participant.pk)])
    return bool(is_flagged) and any(flag.facts.get("asks") for flag in by_writer(participant.pk))


def answer(participant: Participant, said: str) -> None:
    """`said` is "fine", "talk" or nothing."""
    for flag in by_writer(participant.pk):
        if flag.facts.get("asks"):
            change(flag, asks=False, answer=said)


def forget(participant: Participant, *, keeping: list[str], **facts: Any) -> None:
    """Delete the copies of words that were erased or typed over: those with these facts, but `keeping`."""
    kept = set(map(text_mark, keeping))
    for flag in by_writer(participant.pk):
        if facts.items() <= flag.facts.items() and flag.facts["text"] not in kept:
            flag.delete()


def on_erasure(participant: Participant) -> None:
    by_writer(participant.pk).delete()


def on_consent(participant: Participant) -> None:
    if consent.choices(participant).get(Purpose.SENSITIVE_DATA) is False:
        for source in (Source.INTERVIEW, Source.REFLECTION):
            forget(participant, source=source, keeping=[])
