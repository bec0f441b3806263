"""Names that SPSS accepts for variables."""

import re
import unicodedata
from collections.abc import Iterable

_LONGEST = 64
_RESERVED = frozenset({"all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with"})


def cut(text: str, size: int) -> bytes:
    """At most `size` bytes of UTF-8, ending on a whole character."""
    data = text.encode(errors="replace")
    return data if len(data) <= size else data[:size].decode(errors="ignore").encode()


def variable_names(names: Iterable[str]) -> list[str]:
    """Each name as near to itself as SPSS allows, and distinct whatever their case."""
    taken: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"\W", "_", unicodedata.normalize("NFKC", name))
        if not stem[:1].isalpha() or stem.casefold() in _RESERVED:
            stem = f"v_{stem}"
        chosen, number = cut(stem, _LONGEST).decode().rstrip("_"), 1
        while chosen.casefold() in taken or chosen.casefold() in _RESERVED:
            number += 1
            chosen = f"{cut(stem, _LONGEST - 1 - len(str(number))).decode()}_{number}"
        taken[chosen.casefold()] = chosen
    return list(taken.values())
