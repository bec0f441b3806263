"""The time that every rule reads. Tests and rehearsals can move it, for all of their processes."""

from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings


def now() -> datetime:
    return datetime.now(UTC) + moved()


def moved() -> timedelta:
    return _offset(settings.CLOCK_FILE) if settings.CLOCK_FILE else timedelta()


def advance(**length: float) -> None:
    """Move the clock by `timedelta(**length)`."""
    if settings.CLOCK_FILE is None:
        raise RuntimeError("This server's clock is the real one, and cannot be moved.")
    advance_file(settings.CLOCK_FILE, timedelta(**length))


def move_to(hour: time, zone: str) -> None:
    """Move the clock, forward or back, to this time of the day that it now is in `zone`."""
    moment, place = now(), ZoneInfo(zone)
    wanted = datetime.combine(moment.astimezone(place).date(), hour, place)
    advance(seconds=(wanted - moment).total_seconds())


def advance_file(path: Path, length: timedelta) -> None:
    # Steps are appended, so that a reader never meets an empty file.
    with path.open("a", encoding="ascii") as file:
        file.write(f"{length.total_seconds()}\n")


def _offset(path: Path) -> timedelta:
    with suppress(FileNotFoundError):
        return timedelta(seconds=sum(map(float, path.read_text(encoding="ascii").split())))
    return timedelta()
