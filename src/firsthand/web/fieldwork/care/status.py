"""What an open page is told about its participant's state."""

from typing import Any

from django.urls import reverse

from firsthand.web.fieldwork.care.gate import Barrier, Visit


def detour(visit: Visit) -> str:
    """Where they must go in place of the chat, or "" if it is open."""
    barrier = visit.barrier
    if barrier is None:
        return ""
    elsewhere = {Barrier.CHECK_IN: "care:check_in", Barrier.NO_SITTING: "journey:next"}
    return reverse(elsewhere.get(barrier, "care:support"))


def of(visit: Visit) -> dict[str, Any]:
    left, sitting = visit.left, visit.sitting
    return {
        "barrier": str(visit.barrier or ""),
        "redirect": detour(visit),
        "minutes_left": -int(-left.seconds // 60),
        "replies_left": left.replies,
        # So that the page asks again just when the chat must close.
        "closes_in": round(min(left.seconds, visit.seconds_to_check_in), 1),
        "awaiting": bool(sitting and sitting.awaited),
    }
