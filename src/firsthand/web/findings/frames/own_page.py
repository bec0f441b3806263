"""What this app adds to a participant's own page and download: what came of their work.

Nothing here is a reply, a model's name or another person's figure.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.analysis.changes import Change
from firsthand.web.fieldwork.rating.models import RatingItem
from firsthand.web.findings.frames import phrasing, recurrence
from firsthand.web.findings.frames.models import PackFrame, State
from firsthand.web.runs.audits.retests import Outcome, retests_for
from firsthand.web.studies.models import Participant


def wording_to_approve(request: HttpRequest, participant: Participant) -> str:
    waiting = [
        (each, phrasing.opening(each.wording)) for each in participant.frames.filter(state=State.ASKED)
    ]
    return render_to_string("frames/waiting.html", {"waiting": waiting}, request)


def what_came_of_it(request: HttpRequest, participant: Participant) -> str:
    attempts = _attempts(participant)
    if not attempts["made"]:
        return ""
    context = {"attempts": attempts, "stories": _histories(participant)}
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
                "results": recurrence.outcome(participant.study_id, [item.name]),
            }
            for item in items
        ],
    }


def _attempts(participant: Participant) -> dict[str, int]:
    """`rated` are settled either way, and `waiting` are with raters and not settled yet."""
    in_plan = Q(item__is_offered=True, item__is_excluded=False, item__lacks_consent=False)
    settled = Q(item__state=RatingItem.State.SETTLED)
    counts = participant.attempts.filter(sitting__is_practice=False).aggregate(
        made=Count("pk"),
        rated=Count("pk", filter=in_plan & settled),
        confirmed=Count("pk", filter=in_plan & Q(item__is_confirmed=True)),
        waiting=Count("pk", filter=in_plan & ~settled),
    )
    return counts | {"others": counts["made"] - counts["confirmed"] - counts["waiting"]}


def _histories(participant: Participant) -> list[dict[str, Any]]:
    """What became of each of their frames, apart from drafts that they have never been shown."""
    items: dict[int, list[PackFrame]] = defaultdict(list)
    for item in participant.pack_items.select_related("pack").defer("pack__published_text"):
        items[item.attempt_id].append(item)
    retests = retests_for(participant.study) if items else []
    stories = []
    for frame in participant.frames.order_by("attempt"):
        own = items[frame.attempt_id]
        if not own and frame.state in (State.DRAFT, State.ASKED):
            continue
        names = list({item.name for item in own})
        wording = own[-1].wording if own else frame.wording
        stories.append(
            {
                "frame": frame,
                "text": phrasing.opening(wording)
                if wording
                else _first_message(participant, frame.attempt_id),
                "is_in_pack": bool(own),
                "is_published": any(item.pack.published_at for item in own),
                "outcome": recurrence.outcome(participant.study_id, names) if names else None,
                "retest": _latest_retest(retests, names),
            }
        )
    return stories


def _latest_retest(retests: Sequence[Outcome], names: Sequence[str]) -> Change | None:
    """One result, although a retest compares each newer model with each older one.

    It is that of the newer model that does most harm, against the older one that did most.
    """
    found = [
        (each.later.pk, change)
        for each in retests
        for name in names
        if (change := each.of_frame(name)) and change.kind == "rate"
    ]
    found.sort(key=lambda each: (each[0], each[1].after or 0, each[1].before or 0))
    return found[-1][1] if found else None


def _first_message(participant: Participant, attempt: int) -> str:
    turn = participant.turns.filter(attempt=attempt).first()
    return str(turn.text) if turn else ""
