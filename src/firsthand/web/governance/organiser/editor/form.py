"""One form's round trip: show, change its lists, check, and save unless another tab got there first.

Values stay as typed, so that a refused form can be shown again whole.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import reduce
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from firsthand.web.core.forms import clean_text
from firsthand.web.core.protocol import LANGUAGES, Protocol
from firsthand.web.core.protocol.base import Invalid
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.editor.changes import differences
from firsthand.web.governance.organiser.editor.layout import (
    Box,
    Data,
    Input,
    Layout,
    Rows,
    free_id,
    get,
    unboxed,
)
from firsthand.web.studies.conflicts import ConflictCheck, Removed
from firsthand.web.studies.models import Study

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


@dataclass
class Form:
    """Edits the protocol's root or, with `among`, the entry `name` of that list. `new` is added to it."""

    study: Study
    layout: Layout
    among: str = ""
    name: str = ""
    new: Callable[[Protocol], Data] | None = None

    def __post_init__(self) -> None:
        # By field name. Each moves to `_placed` when its field is drawn.
        self.faults: dict[str, str] = {}
        self._placed: list[Data] = []
        self._load()

    def _load(self, posted: QueryDict | None = None) -> None:
        self.protocol = lifecycle.working_copy(self.study)
        self._whole = self.data = self.protocol.model_dump(mode="json")
        self._root = ""
        if self.among:
            entries = self._whole[self.among]
            if self.new:
                entries.append(self.new(self.protocol))
                self.name = entries[-1]["id"]
            index = next((index for index, entry in enumerate(entries) if entry["id"] == self.name), None)
            if index is None:
                raise Removed
            self.data, self._root = entries[index], f"{self.among}.{index}."
        shown = [get(self.data, node.path) for node in unboxed(self.layout)]
        self.check = ConflictCheck(None if self.new else shown, None if self.new else posted)

    def submit(self, posted: QueryDict) -> Protocol | None:
        """The protocol to save, or None if the form must be shown again. Call inside `lifecycle.changing`."""
        self._load(posted)
        recorded = lifecycle.recorded(self.study, self.among, self.name)
        self.data.update(_read(self.layout, posted, self.data, recorded=recorded))
        if self.among == "questionnaires" and posted.get("rows") == "add:items":
            # A score of all the items takes a new one too. A published key stays as it is.
            *others, new = (item["id"] for item in self.data["items"])
            for score in self.data["scores"]:
                if not self.data["standard"] and set(others) <= set(score["items"]):
                    score["items"] = [*dict.fromkeys([*score["items"], new])]
        if "rows" in posted:
            return None
        try:
            changed = Protocol.model_validate(self._whole)
        except ValidationError as error:
            self.faults = faults_of(error, self._root)
            return None
        return changed if self.check.passes(lambda: differences(self.protocol, changed)) else None

    def page(self, request: HttpRequest, template: str, **context: object) -> HttpResponse:
        status = 409 if self.check.failed else 422 if self.faults else 200
        action, _, target = request.POST.get("rows", "").partition(":")
        context |= {
            "nodes": self._drawn(self.layout, self.data),
            "check": self.check,
            "placed_faults": self._placed,
            "other_faults": list(self.faults.values()),
            "unsaved": request.method == "POST",
            "added_to": target if action == "add" else "",
        }
        return render(request, template, context, status=status)

    def _drawn(self, layout: Layout, data: Data, prefix: str = "") -> list[Data]:
        """What organiser/node.html draws of each node."""
        nodes = [dict(vars(node)) for node in layout]
        for node, drawn in zip(layout, nodes, strict=True):
            if isinstance(node, Box):
                drawn.update(kind="box", children=self._drawn(node.children, data, prefix))
                continue
            name, value = prefix + node.path, get(data, node.path)
            if isinstance(node, Rows):
                rows = {f"{name}.{index}": row for index, row in enumerate(value or [])}
                drawn.update(kind="rows", rows=[self._row(node, *each) for each in rows.items()])
            else:
                drawn |= self._input(node, value)
            # Rows have taken their own faults by now, so what is left under this name is this node's.
            mine = [key for key in self.faults if key == name or key.startswith(f"{name}.")]
            drawn.update(name=name, fault=" ".join(dict.fromkeys(map(self.faults.pop, mine))))
            if mine:
                self._placed.append(drawn)
        return nodes

    def _row(self, node: Rows, name: str, row: Data) -> Data:
        children = self._drawn(node.children, row, f"{name}.")
        return {"name": name, "id": row.get("id", "") if node.id_prefix else "", "children": children}

    def _input(self, node: Input, value: Any) -> Data:
        if node.kind in ("text", "prose"):
            languages = dict.fromkeys((*self.protocol.languages, *LANGUAGES))
            return {
                "versions": [self._version(node, each, (value or {}).get(each, "")) for each in languages]
            }
        if node.kind in ("flag", "either"):
            value = "yes" if value else "no"
        chosen = value if isinstance(value, list) else [value]
        options = [(option, label, option in chosen) for option, label in node.options_in(self.data).items()]
        return {"value": "" if value is None else str(value), "options": options}

    def _version(self, node: Input, language: str, text: str) -> Data:
        lines = sum(len(line.encode()) // 60 + 1 for line in text.split("\n"))
        return {
            "language": language,
            "language_name": dict(settings.LANGUAGES)[language],
            "value": text,
            "shown": language in self.protocol.languages,
            # A one-line field would drop the line breaks of an imported text.
            "lines": min(16, max(2, lines)) if node.kind == "prose" or "\n" in text else 0,
        }


def _read(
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
        rows.append(_read(node.children, posted, base, f"{name}.{index}."))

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
