"""The pieces of a form. A `path` is dotted, and leads from the enclosing row or from the form's root."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from django.utils.functional import Promise

Data = dict[str, Any]
# "text" and "prose" come in each language; "line" and "code" do not.
Kind = Literal["text", "prose", "line", "code", "number", "flag", "either", "one", "many"]
Label = str | Promise
Options = Mapping[str, Label]


@dataclass(frozen=True)
class Input:
    path: str
    kind: Kind
    label: Label
    help: Label = ""
    # A function is given the data of the whole form.
    options: Options | Callable[[Data], Options] = field(default_factory=dict)
    # A number that may be left empty.
    optional: bool = False

    def options_in(self, data: Data) -> Options:
        return self.options(data) if callable(self.options) else self.options


@dataclass(frozen=True)
class Box:
    label: Label
    children: Sequence["Node"]
    help: Label = ""


@dataclass(frozen=True)
class Rows:
    path: str
    label: Label
    # What one row is called.
    one: Label
    children: Sequence["Node"]
    help: Label = ""
    # Rows get hidden ids that begin with this.
    id_prefix: str = ""
    new: Mapping[str, Any] = field(default_factory=dict)


Node = Input | Box | Rows
Layout = Sequence[Node]


def unboxed(layout: Layout) -> Iterator[Input | Rows]:
    for node in layout:
        if isinstance(node, Box):
            yield from unboxed(node.children)
        else:
            yield node


def get(data: Any, path: str) -> Any:
    for step in path.split("."):
        data = data.get(step) if isinstance(data, dict) else None
    return data


def free_id(prefix: str, rows: Sequence[Data]) -> str:
    """An id that no row has. Pass the rows of every recorded version too, since records hold their ids."""
    taken = {row.get("id") for row in rows}
    number = len(taken) + 1
    while f"{prefix}{number}" in taken:
        number += 1
    return f"{prefix}{number}"
