"""The time that every rule reads. Tests and rehearsals can move it, for all of their processes."""

from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings


def now() -> datetime:
    return datetime.now(UTC) + moved()


def moved() -> timedelta:
    if settings.CLOCK_FILE:
        with suppress(FileNotFoundError):
            return timedelta(seconds=sum(map(float, settings.CLOCK_FILE.read_text("ascii").split())))
    return timedelta()


def advance(**length: float) -> None:
    """Move the clock by `timedelta(**length)`."""
    if settings.CLOCK_FILE is None:
        raise RuntimeError("This server's clock is the real one, and cannot be moved.")
    # Steps are appended, so that a reader never meets an empty file.
    with settings.CLOCK_FILE.open("a", encoding="ascii") as file:
        file.write(f"{timedelta(**length).total_seconds()}\n")


def move_to(hour: time, zone: str) -> None:
    """Move the clock, forward or back, to this time of the day that it now is in `zone`."""
    moment, place = now(), ZoneInfo(zone)
    wanted = datetime.combine(moment.astimezone(place).date(), hour, place)
    advance(seconds=(wanted - moment).total_seconds())
