"""Reading YAML into a pydantic model, with errors that name the line, and writing it."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from firsthand.documents import limits
from firsthand.documents.text import name_of, plain_line_breaks, read_bytes, read_text, unfenced
from firsthand.documents.yaml_values import NUMBER, Node, parse
from firsthand.errors import BadInput

M = TypeVar("M", bound=BaseModel)

_SHOWN = 8
_EXPECTED = {
    "string_type": "text",
    "list_type": "a list",
    "tuple_type": "a list",
    "dict_type": "keys with values",
    "mapping_type": "keys with values",
    "model_type": "keys with values",
    "dataclass_type": "keys with values",
}
_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")


class Misplaced(ValueError):
    """Raise this in a model's validator to point at the value, below the model, that is at fault."""

    def __init__(self, cause: str, *path: str | int) -> None:
        super().__init__(cause)
        self.path = path


def read_yaml(source: Path | bytes, model: type[M], *, name: str = "") -> M:
    name = name_of(source, name)
    text = read_text(read_bytes(source, name=name, limit=limits.YAML_BYTES), name=name)
    root = parse(plain_line_breaks(unfenced(text)), name)
    while True:
        try:
            return model.model_validate(root.value)
        except ValidationError as error:
            faults = error.errors(include_url=False)
        mended = [_mend(root, fault) for fault in faults]
        if not any(mended):
            raise BadInput(_message(root, faults, name, model))


def _trail(root: Node, fault: ErrorDetails) -> list[tuple[str | int, Node]]:
    """The nodes that lead to a fault. Pydantic's path also names union members, which are skipped."""
    cause = fault.get("ctx", {}).get("error")
    trail: list[tuple[str | int, Node]] = [("", root)]
    for step in (*fault["loc"], *(cause.path if isinstance(cause, Misplaced) else ())):
        if step in trail[-1][1].children:
            trail.append((step, trail[-1][1].children[step]))
    return trail


def _mend(root: Node, fault: ErrorDetails) -> bool:
    """Read a value in the way that the model needs, where YAML left that open."""
    trail = _trail(root, fault)
    if len(trail) < 2 or fault["type"] not in (*_EXPECTED, "literal_error", "bool_type"):
        return False
    (_, holder), (key, node) = trail[-2:]
    # A key with nothing after it is as good as left out.
    if node.value is None and isinstance(holder.value, dict):
        del holder.value[key], holder.children[key]
        return True
    # Where text is wanted, a number is the characters that were typed.
    if fault["type"] in ("string_type", "literal_error") and isinstance(holder.value[key], int | float):
        holder.value[key] = node.typed
        return True
    return False


def _message(root: Node, faults: list[ErrorDetails], name: str, model: type[BaseModel]) -> str:
    # A list whose only item is faulty is also reported as too short.
    faults = [f for f in faults if f["type"] != "too_short" or not f["input"]] or faults
    # An unknown key is usually the cause of a missing one, so it comes first.
    faults.sort(key=lambda fault: fault["type"] not in _UNKNOWN_KEY)
    lines = []
    for fault in faults[:_SHOWN]:
        trail = _trail(root, fault)
        steps = [f"item {step + 1}" if isinstance(step, int) else step[:40] for step, _ in trail[1:]]
        if fault["type"] in _UNKNOWN_KEY:
            steps = steps[:-1]
        where = f" (in {' > '.join(steps)})" if steps else ""
        lines.append(f"{name}, line {trail[-1][1].line}{where}: {cause_of(fault, model)}")
    if len(faults) > _SHOWN:
        lines.append(f"There are {len(faults) - _SHOWN:,} more faults.")
    return "\n".join(dict.fromkeys(lines))


def cause_of(fault: ErrorDetails, model: type[BaseModel]) -> str:
    kind, key = fault["type"], str(fault["loc"][-1])[:60] if fault["loc"] else ""
    if kind == "missing":
        return f"the key {key!r} is missing."
    if kind in _UNKNOWN_KEY:
        close = get_close_matches(key.lower(), _keys(model) - {key}, n=1)
        return f"unknown key {key!r}." + (f" Did you mean {close[0]!r}?" if close else "")
    if kind in _EXPECTED:
        if fault["input"] is None:
            return f"expected {_EXPECTED[kind]}, but there is nothing."
        braces = kind == "string_type" and isinstance(fault["input"], dict | list)
        hint = " Put text in quotes if it starts with { or [, or holds a colon." if braces else ""
        return f"expected {_EXPECTED[kind]}.{hint}"
    if kind in ("too_short", "string_too_short") and not str(fault["input"] or "").strip():
        return "this must not be empty."
    cause = fault["msg"].removeprefix("Value error, ")
    return cause if cause.endswith((".", "?")) else f"{cause}."


def _keys(model: type[BaseModel]) -> set[str]:
    """The keys of a model and of the models inside it."""
    schema = model.model_json_schema()
    return {key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", ())}


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    style: str | None
    if re.search("[\x85\u2028\u2029]", text):
        # YAML counts these as line breaks, and only escapes keep them.
        style = '"'
    elif NUMBER.match(text) or text.lower() in ("true", "false", "null"):
        style = "'"
    else:
        style = "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _represent_text)


def dump_yaml(data: Any) -> str:
    """YAML for people to edit: keys in their order, Korean as Korean, no aliases."""
    if isinstance(data, BaseModel):
        data = data.model_dump(mode="json")
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=110)
