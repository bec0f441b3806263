"""What this app adds to a participant's own page and download."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.web.findings.frames import outcomes, recurrence
from firsthand.web.studies.models import Participant


def wording_to_approve(request: HttpRequest, participant: Participant) -> str:
    return render_to_string("frames/waiting.html", {"waiting": outcomes.waiting_for(participant)}, request)


def what_came_of_it(request: HttpRequest, participant: Participant) -> str:
    attempts = outcomes.attempts_of(participant)
    if not attempts.made:
        return ""
    context = {"attempts": attempts, "stories": outcomes.stories_of(participant)}
    return render_to_string("frames/outcomes.html", context, request)


def frames(participant: Participant) -> dict[str, Any]:
    items = participant.pack_items.select_related("pack", "attempt")
    return {
        "frames": [
            {
                "attempt": frame.attempt.public_id,
                "name": frame.name,
                **{name: getattr(frame, name) for name in ("state", "wording", "proposal", "note", "credit")},
                "credited_as": frame.credited or frame.credit_name,
            }
            for frame in participant.frames.select_related("attempt")
        ],
        "in_packs": [
            {
                "attempt": item.attempt.public_id,
                "name": item.name,
                "pack": str(item.pack),
                "published_at": item.pack.published_at,
                "wording": item.wording,
                "results": (found := recurrence.outcome(participant.study_id, [item.name])) and asdict(found),
            }
            for item in items
        ],
    }
