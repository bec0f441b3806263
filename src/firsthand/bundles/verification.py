"""What a verification found, in plain words."""

from dataclasses import dataclass, field


class Failed(Exception):
    """The bundle fails in a way that leaves nothing further to check. The message names the cause."""


@dataclass(slots=True)
class Verification:
    title: str = ""
    # An overseer's key, given by the user, signed a checkpoint that covers all the data.
    is_witnessed: bool = False
    # Where the study went against or around its overseers. This is said first.
    warnings: list[str] = field(default_factory=list)
    # What was checked and holds.
    proved: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    # True of the bundle, and said by it, but worth a reader's notice.
    cautions: list[str] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.failures


def some(names: set[str] | list[str]) -> str:
    """A few of them, for a message."""
    shown = ", ".join(name[:100] for name in sorted(names)[:5])
    return shown if len(names) <= 5 else f"{shown} and {len(names) - 5:,} more"
