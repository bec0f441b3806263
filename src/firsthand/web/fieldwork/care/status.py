"""What an open page is told about its participant's state."""

from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from firsthand.web.fieldwork.care.gate import Barrier, Visit


def detour(visit: Visit) -> str:
    """Where they must go in place of the chat, or "" if it is open."""
    barrier = visit.barrier
    if barrier is None:
        return ""
    elsewhere = {Barrier.CHECK_IN: "care:check_in", Barrier.NO_SITTING: "journey:next"}
    return reverse(elsewhere.get(barrier, "care:support"))


def detour_from(visit: Visit, page: str) -> str:
    """The same, with the page to come back to after a check-in or a break."""
    return f"{detour(visit)}?{urlencode({'next': page})}"


def of(visit: Visit) -> dict[str, Any]:
    left, sitting, barrier = visit.left, visit.sitting, visit.barrier
    is_awaiting, to_check_in = bool(sitting and sitting.awaited), visit.seconds_to_check_in
    return {
        "barrier": str(barrier or ""),
        "redirect": detour(visit) if barrier else "",
        "minutes_left": -int(-left.seconds // 60),
        "replies_left": left.replies,
        # So that the page asks again just when the chat must close.
        "closes_in": round(to_check_in if is_awaiting else min(left.seconds, to_check_in), 1),
        "awaiting": is_awaiting,
        "waited": round(sitting.wait if sitting else 0, 1),
    }
