"""The pieces of a form. A `path` is dotted, and leads from the enclosing row or from the form's root."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Data = dict[str, Any]
# "text" and "prose" come in each language; "line" and "code" do not.
Kind = Literal["text", "prose", "line", "code", "number", "flag", "either", "one", "many"]
Options = Sequence[tuple[str, "StrOrPromise"]]


@dataclass(frozen=True)
class Input:
    path: str
    kind: Kind
    label: "StrOrPromise"
    help: "StrOrPromise" = ""
    # Given the data of the whole form.
    options: Callable[[Data], Options] | None = None
    # A number that may be left empty.
    optional: bool = False


@dataclass(frozen=True)
class Box:
    label: "StrOrPromise"
    children: Sequence["Node"]
    help: "StrOrPromise" = ""


@dataclass(frozen=True)
class Rows:
    path: str
    label: "StrOrPromise"
    # What one row is called.
    one: "StrOrPromise"
    children: Sequence["Node"]
    help: "StrOrPromise" = ""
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


def put(data: Data, path: str, value: Any) -> None:
    *steps, last = path.split(".")
    for step in steps:
        data = data.setdefault(step, {})
    data[last] = value


def free_id(prefix: str, rows: Sequence[Data]) -> str:
    """An id that no row has. Pass the rows of every recorded version too, since records hold their ids."""
    taken = {row.get("id") for row in rows}
    number = len(taken) + 1
    while f"{prefix}{number}" in taken:
        number += 1
    return f"{prefix}{number}"
