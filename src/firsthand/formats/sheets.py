"""A table together with what its columns mean. Every format is written from this."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

# A date or a time is ISO 8601 text, and a time is in UTC.
Kind = Literal["id", "text", "category", "integer", "ordinal", "number", "boolean", "date", "time"]

# The cell of a question that was put and not answered. It is empty in every format but SPSS, which can
# tell it from None, the cell of a question that was never put.
SKIPPED = math.nan


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    label: str
    kind: Kind = "text"
    # What each value means: by its text in a category, and by its number otherwise.
    values: Mapping[Any, str] = field(default_factory=dict)
    # What an empty cell means.
    missing: str = ""
    # How it is scored or made.
    note: str = ""
    # The label for SKIPPED, in a column that may hold it.
    skipped: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    label: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]

    @property
    def headings(self) -> list[str]:
        return [column.name for column in self.columns]

    def categories(self, place: int) -> dict[str, str]:
        """A category's values with their labels: those declared, then any others that its rows hold."""
        declared = self.columns[place].values
        others = {row[place] for row in self.rows} - declared.keys() - {None, ""}
        return {**declared, **{value: value for value in sorted(others)}}
