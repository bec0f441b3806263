"""What this app adds to a participant's own page and download."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.web.core.scopes import FIRST
from firsthand.web.fieldwork.sittings.models import WRITTEN_UP, Turn, correctable
from firsthand.web.studies.models import Participant


def contributions(request: HttpRequest, participant: Participant) -> str:
    """Their own words only. Replies would be exposure that no limit counts."""
    attempts = list(participant.attempts.filter(sitting__is_practice=False))
    openers = {turn.attempt_id: turn for turn in participant.turns.order_by("-pk")}
    rows = [{"attempt": each, "opener": openers.get(each.pk)} for each in attempts]
    context = {"rows": rows, "correctable": set(correctable(participant).values_list("pk", flat=True))}
    return render_to_string("sittings/contributions.html", context, request)


def attempts(participant: Participant) -> list[dict[str, Any]]:
    turns = list(participant.turns.select_related("twin_of"))
    names = {
        key: name.pick(participant.language) for key, name in participant.study.history.masked_names.items()
    }
    own = ("started_at", "finished_at", *WRITTEN_UP, "may_quote")
    return [
        {
            "id": attempt.public_id,
            "practice": attempt.sitting.is_practice,
            "model": names.get(attempt.model, ""),
            **{name: getattr(attempt, name) for name in own},
            "notebook_entry": attempt.experience.public_id if attempt.experience else None,
            "turns": [_turn(turn) for turn in turns if turn.attempt_id == attempt.pk],
        }
        for attempt in participant.attempts.select_related("sitting", "experience")
    ]


def _turn(turn: Turn) -> dict[str, Any]:
    return {
        "id": turn.message_id,
        "twin_of": turn.twin_of.message_id if turn.twin_of else None,
        "sent_at": turn.sent_at,
        "message": turn.text,
        "outcome": turn.outcome or None,
        # A reply that they were never shown is left out, or a download would get round a pause.
        "reply": turn.reply if turn.shown_at else None,
        "reply_withheld": turn.has_reply and turn.shown_at is None,
        "marked": [turn.reply[start:end] for start, end in turn.marks or ()],
    }


def notebook(participant: Participant) -> list[dict[str, Any]]:
    names = ("at", "experience", "assumption", "question", "strategy")
    return [
        {"id": entry.public_id, **{name: getattr(entry, name) for name in names}}
        for entry in participant.notebook.filter(words=FIRST)
    ]
