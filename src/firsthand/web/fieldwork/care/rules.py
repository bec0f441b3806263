"""The rules that look after participants, as plain functions of plain values."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from firsthand.web.core.protocol.care import DistressRule, Limits

# An open page reports every few seconds. Silence counts as time for this long, and then as a pause.
AWAY_AFTER = timedelta(minutes=3)
# Browsers slow a background tab's timers to one a minute, so duty outlasts two missed beats.
DUTY_LAPSES_AFTER = timedelta(seconds=150)
PRACTICE_MINUTES = 10
# Past this much in one sitting, cancelled waits count as time, or asking and cancelling would never end.
FREE_CANCELLED_SECONDS = 10 * 60

Response = Literal["carry on", "offer break", "pause", "stop"]


def respond_to_distress(rule: DistressRule, rating: int, baseline: int | None) -> Response:
    if rating >= rule.stop_at:
        return "stop"
    if rating >= rule.pause_at:
        return "pause"
    if rating >= rule.break_at or (baseline is not None and rating - baseline >= rule.break_rise):
        return "offer break"
    return "carry on"


@dataclass(frozen=True)
class Exposure:
    seconds: float
    replies: int


def exposure_left(limits: Limits, *, practice: bool, sitting: Exposure, day: Exposure) -> Exposure:
    """What the tighter of the sitting's and the day's limits still allows."""
    minutes = min(PRACTICE_MINUTES, limits.sitting_minutes) if practice else limits.sitting_minutes
    replies = limits.practice_replies if practice else limits.sitting_replies
    return Exposure(
        seconds=max(0, min(minutes * 60 - sitting.seconds, limits.day_minutes * 60 - day.seconds)),
        replies=max(0, min(replies - sitting.replies, limits.day_replies - day.replies)),
    )


def seconds_to_count(counted_until: datetime | None, last_seen: datetime, now: datetime) -> float:
    """Active time since the clock was last read. `counted_until` is None while the clock is stopped."""
    if counted_until is None:
        return 0
    return max(0, (min(now, last_seen + AWAY_AFTER) - counted_until).total_seconds())


# The distress protocol (Draucker 2009): stop, assess, resume or end, refer with consent, follow up.
Stage = Literal["raised", "assessing", "follow_up", "closed"]
# Where a facilitator's action takes an alert. Any other action does not fit that stage.
NEXT_STAGE: dict[tuple[str, str], Stage] = {
    ("raised", "acknowledge"): "assessing",
    ("assessing", "refer"): "assessing",
    ("assessing", "resume"): "follow_up",
    ("assessing", "end"): "follow_up",
    ("follow_up", "refer"): "follow_up",
    ("follow_up", "follow_up"): "closed",
}
