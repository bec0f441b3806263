"""From a posted form to data. Values stay as typed, so that a refused form can be shown again whole."""

import re
import unicodedata
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from django.http import QueryDict

from firsthand.web.core.forms import clean_text
from firsthand.web.core.protocol import LANGUAGES
from firsthand.web.governance.organiser.editor.layout import (
    Data,
    Input,
    Layout,
    Rows,
    free_id,
    get,
    put,
    unboxed,
)

MAX_ROWS = 120


def read(
    layout: Layout, posted: QueryDict, base: Data, prefix: str = "", recorded: Sequence[Data] = ()
) -> Data:
    """`base` with the form's values in it. What the form does not show is kept.

    `recorded` is `base` as each recorded version had it. A new row takes no id of theirs.
    """
    data = deepcopy(base)
    for node in unboxed(layout):
        name = prefix + node.path
        if isinstance(node, Rows):
            earlier = [row for each in recorded for row in get(each, node.path) or []]
            put(data, node.path, _rows(node, posted, get(base, node.path) or [], earlier, name))
        else:
            put(data, node.path, _value(node, posted, name, get(base, node.path)))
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
        return _number(typed) or (None if node.optional else "")
    return typed


def _number(typed: str) -> str:
    typed = unicodedata.normalize("NFKC", typed).strip()
    # 30,000 is a number. 0,5 is left to be refused, not read as 5.
    return typed.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", typed) else typed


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
