"""Sealed fields for what must not be matched to a pseudonym by its time or its length."""

from datetime import datetime
from typing import Any

from firsthand.web.core.fields import Secret


def moment_in(name: str) -> Any:
    """A time that is kept in the sealed field `name`, since it would match that of what someone wrote."""

    def read(row: object) -> datetime | None:
        text = getattr(row, name)
        return datetime.fromisoformat(text) if text else None

    def write(row: object, moment: datetime) -> None:
        setattr(row, name, moment.isoformat(timespec="microseconds"))

    return property(read, write)


class Facts(Secret):
    """A mapping that is padded to one size, whatever it holds."""

    block = 1024


class Words(Secret):
    """Text that is padded to a form's longest. It is under its writer's key, if that is a participant."""

    block = 16_384
    # Even an empty text is stored, so that a row without words looks like the others.
    empty: Any = None

    def key(self, instance: Any) -> bytes:
        writer = instance.participant
        return writer.key("research") if writer else super().key(instance)
