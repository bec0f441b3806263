"""From a posted form to data, and its faults. Values stay as typed, so that a refused form is shown whole."""

import re
import unicodedata
from collections.abc import Sequence
from copy import deepcopy
from functools import reduce
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from firsthand.web.core.forms import clean_text
from firsthand.web.core.protocol import LANGUAGES
from firsthand.web.core.protocol.base import Invalid
from firsthand.web.governance.organiser.editor.layout import Data, Input, Layout, Rows, free_id, get, unboxed

MAX_ROWS = 120
_WHOLE, _NUMBER = _("Enter a whole number."), _("Enter a number.")
_MESSAGES = {
    "int_parsing": _WHOLE,
    "int_parsing_size": _WHOLE,
    "int_from_float": _WHOLE,
    "float_parsing": _NUMBER,
    "decimal_parsing": _NUMBER,
    "finite_number": _NUMBER,
    "decimal_max_places": _("Use at most %(decimal_places)s decimal places."),
    "greater_than_equal": _("This must be at least %(ge)s."),
    "less_than_equal": _("This must be at most %(le)s."),
    "string_too_short": _("This cannot be empty."),
    "string_too_long": _("Use at most %(max_length)s characters."),
    "too_short": _("Choose at least one."),
    "too_long": _("There can be at most %(max_length)s."),
    "literal_error": _("Choose one of the options."),
}


def read(
    layout: Layout, posted: QueryDict, base: Data, prefix: str = "", recorded: Sequence[Data] = ()
) -> Data:
    """`base` with the form's values in it. What the form does not show is kept.

    `recorded` is `base` as each recorded version had it. A new row takes no id of theirs.
    """
    data = deepcopy(base)
    for node in unboxed(layout):
        name, before = prefix + node.path, get(base, node.path)
        if isinstance(node, Rows):
            earlier = [row for each in recorded for row in get(each, node.path) or []]
            value = _rows(node, posted, before or [], earlier, name)
        else:
            value = _value(node, posted, name, before)
        *steps, last = node.path.split(".")
        reduce(lambda part, step: part.setdefault(step, {}), steps, data)[last] = value
    return data


def _value(node: Input, posted: QueryDict, name: str, before: Any) -> Any:
    if node.kind in ("text", "prose"):
        kept = before or {}
        return {each: clean_text(posted.get(f"{name}.{each}", kept.get(each, ""))) for each in LANGUAGES}
    if node.kind == "many":
        chosen = [clean_text(each) for each in posted.getlist(name)]
        # Tick boxes have no order of their own, and a protocol's order may matter.
        return list(dict.fromkeys([*(each for each in before or [] if each in chosen), *chosen]))
    typed = clean_text(posted.get(name, ""))
    if node.kind in ("flag", "either"):
        return typed == "yes"
    if node.kind == "number":
        typed = unicodedata.normalize("NFKC", typed).strip()
        # 30,000 is a number. 0,5 is left to be refused, not read as 5.
        if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", typed):
            return typed.replace(",", "")
    return typed or (None if node.optional else "")


def _rows(node: Rows, posted: QueryDict, before: list[Data], earlier: list[Data], name: str) -> list[Data]:
    by_id = {row["id"]: row for row in before if "id" in row}
    rows = []
    for index, row_id in enumerate(posted.getlist(name)[:MAX_ROWS]):
        base = by_id.get(row_id, {"id": clean_text(row_id)} if node.id_prefix else {})
        rows.append(read(node.children, posted, base, f"{name}.{index}."))

    # The buttons of a list post the form, so that they work without scripts and lose nothing typed.
    action, _, target = posted.get("rows", "").partition(":")
    if action == "add" and target == name and len(rows) < MAX_ROWS:
        new_id = {"id": free_id(node.id_prefix, [*earlier, *before, *rows])} if node.id_prefix else {}
        rows.append({**node.new, **new_id})
    positions = {f"{name}.{index}": index for index in range(len(rows))}
    if target in positions:
        index = positions[target]
        if action == "remove":
            del rows[index]
        elif action == "up" and index:
            rows.insert(index - 1, rows.pop(index))
    return rows


def faults_of(error: ValidationError, root: str = "") -> dict[str, str]:
    """The schema's errors in plain words, by dotted path, from `root` where they lie under it."""
    faults = {}
    for fault in error.errors():
        path, context = fault["loc"], fault.get("ctx", {})
        if isinstance(cause := context.get("error"), Invalid):
            words = gettext(cause.message) % cause.values
            path, words = (*path, *cause.path), f"{words[0].upper()}{words[1:]}."
        elif fault["type"] in _MESSAGES:
            words = str(_MESSAGES[fault["type"]]) % context
        else:
            words = fault["msg"].removeprefix("Value error, ")
        faults[".".join(map(str, path)).removeprefix(root)] = words
    return faults
