from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import registry
from firsthand.web.core.scopes import Scope
from firsthand.web.fieldwork.care import alerts, board, earlier, flags, gate, rounds
from firsthand.web.fieldwork.care.flags import Source, State
from firsthand.web.fieldwork.care.models import Incident, Sitting
from firsthand.web.studies import consent
from firsthand.web.studies.models import Participant, Purpose, Role

registry.study_nav(_("Board"), "care:board", roles=[Role.FACILITATOR, Role.ORGANISER], order=50)
registry.study_nav(_("Incidents"), "care:incidents", roles=[Role.FACILITATOR, Role.ORGANISER], order=55)
registry.periodic(seconds=3)(rounds.escalate)
registry.periodic(seconds=3)(earlier.go_on)
registry.periodic(seconds=20)(rounds.raise_forgotten)
registry.periodic(seconds=20)(rounds.notice_absences)


@registry.before_erasure
def settle(participant: Participant) -> None:
    """Withdrawing costs no pay. That an incident happened stays known, but not to whom."""
    participant.incidents.update(participant=None, note=None)
    transaction.on_commit(board.forget_shared)
    with gate.visit(participant, present=False) as visit:
        visit.settle_pay()
        alerts.note_withdrawal(visit)


@registry.before_erasure
def erase_flags(participant: Participant) -> None:
    flags.by_writer(participant.pk).delete()


@registry.consent_changed
def follow_consent(participant: Participant) -> None:
    if consent.choices(participant).get(Purpose.SENSITIVE_DATA) is False:
        for source in (Source.INTERVIEW, Source.REFLECTION):
            flags.forget(participant, source, keeping=[])


@registry.own_page_section(order=30, scope=Scope.CARD)
def openings(request: HttpRequest, participant: Participant) -> str:
    opened = participant.incidents.filter(kind=Incident.Kind.OPENED).select_related("by")
    return render_to_string("care/openings.html", {"openings": opened}, request)


@registry.own_page_section(order=31)
def held_words(request: HttpRequest, participant: Participant) -> str:
    every = (flags.described(flag) for flag in flags.by_writer(participant.pk) if flag.facts["source"])
    held = [each for each in every if each["state"] not in (State.PRIVATE, State.UNSENT)]
    return render_to_string("care/held_words.html", {"held": held}) if held else ""


@registry.download_section("care")
def care(participant: Participant) -> dict[str, Any]:
    sittings = Sitting.every.filter(participant=participant).values(
        "is_practice", "is_rating", "started_at", "ended_at", "ending", "seconds", "replies"
    )
    return {
        "sittings": list(sittings),
        "check_ins": [{"at": each.at, "distress": each.rating} for each in participant.check_ins.all()],
        "talk": [
            {"at": note.at, "from": str(note.author or participant), "text": note.text}
            for note in participant.notes.select_related("author")
        ],
        "held_words": [
            {"text": flag.words, **{name: flag.facts.get(name) for name in ("at", "source", "state", "by")}}
            for flag in flags.by_writer(participant.pk)
            if flag.words
        ],
        "incidents": [
            {
                "at": each.at,
                "kind": each.kind,
                "cause": each.cause,
                "by": str(each.by or ""),
                "note": each.note,
            }
            for each in participant.incidents.select_related("by")
        ],
    }
