"""What this app adds to a participant's own page and download."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.care.flags import State
from firsthand.web.fieldwork.care.models import Incident, Sitting
from firsthand.web.studies.models import Participant


def openings(request: HttpRequest, participant: Participant) -> str:
    opened = participant.incidents.filter(kind=Incident.Kind.OPENED).select_related("by")
    return render_to_string("care/openings.html", {"openings": opened}, request)


def held_words(request: HttpRequest, participant: Participant) -> str:
    every = (flags.described(flag) for flag in flags.by_writer(participant.pk) if flag.facts["source"])
    held = [each for each in every if each["state"] not in (State.PRIVATE, State.UNSENT)]
    return render_to_string("care/held_words.html", {"held": held}) if held else ""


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
