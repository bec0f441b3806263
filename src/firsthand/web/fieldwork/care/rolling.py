"""The rolling day: what someone was exposed to counts against the daily limits for 24 hours."""

from datetime import UTC, datetime, timedelta

from firsthand.web.core.protocol.care import Limits
from firsthand.web.fieldwork.care.rules import Exposure

DAY = timedelta(hours=24)
# Exposure is summed in steps of this many seconds. A step counts for a day from its last addition.
_STEP = 60

# Oldest first: the timestamp at which a step stops counting, its seconds and its replies.
Spent = list[list[float]]


def current(spent: Spent | None, now: datetime) -> Spent:
    return [step for step in spent or () if step[0] > now.timestamp()]


def total(spent: Spent) -> Exposure:
    return Exposure(sum(step[1] for step in spent), int(sum(step[2] for step in spent)))


def adding(spent: Spent, now: datetime, seconds: float, replies: int) -> Spent:
    """A negative amount is a refund, and comes off the newest steps."""
    steps = [list(step) for step in spent]
    until = (now + DAY).timestamp()
    if seconds > 0 or replies > 0:
        if not steps or steps[-1][0] // _STEP < until // _STEP:
            steps.append([until, 0, 0])
        steps[-1][0] = max(steps[-1][0], until)
    for column, amount in ((1, seconds), (2, replies)):
        for step in reversed(steps):
            change = max(amount, -step[column])
            step[column] += change
            amount -= change
    return [step for step in steps if step[1] or step[2]]


def opens_at(spent: Spent, limits: Limits) -> datetime | None:
    """When a limit that is reached will allow a reply and a minute again. None if neither is reached."""
    used = total(spent)
    if used.replies < limits.day_replies and used.seconds < limits.day_minutes * 60:
        return None
    for place, step in enumerate(spent, 1):
        rest = total(spent[place:])
        if rest.replies < limits.day_replies and rest.seconds <= (limits.day_minutes - 1) * 60:
            return next_minute(datetime.fromtimestamp(step[0], UTC))
    return None


def next_minute(moment: datetime) -> datetime:
    """Pages leave out the seconds, and must not name a time that is too early."""
    return moment.replace(second=0, microsecond=0) + timedelta(minutes=1)
