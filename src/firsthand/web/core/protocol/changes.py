"""What differs between two protocols."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Change:
    """`path` names list entries by id, or by position from 1 where they have none. Absent is None."""

    path: tuple[str, ...]
    before: Any
    after: Any


def changes_between(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """Compare two protocols, or parts of them, as dumped to JSON."""
    if before == after:
        return
    if _holds_parts(before) or _holds_parts(after):
        before, after = _by_name(before), _by_name(after)
        old_order = [name for name in before if name in after]
        new_order = [name for name in after if name in before]
        if old_order != new_order:
            yield Change(path, old_order, new_order)
    if isinstance(before, dict) or isinstance(after, dict):
        before, after = before or {}, after or {}
        for name in before | after:
            yield from changes_between(before.get(name), after.get(name), (*path, name))
    elif not (_is_blank(before) and _is_blank(after)):
        yield Change(path, before, after)


def _is_blank(value: Any) -> bool:
    return value is None or value in ("", [])


def _holds_parts(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(entry, dict) for entry in value)


def _by_name(entries: list[dict[str, Any]] | None) -> dict[str, Any]:
    return {entry.get("id", str(number)): entry for number, entry in enumerate(entries or [], 1)}
