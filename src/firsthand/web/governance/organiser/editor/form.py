"""One form's round trip: show, change its lists, check, and save unless another tab got there first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from pydantic import ValidationError

from firsthand.web.core.protocol import LANGUAGES, Protocol
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.changes import differences
from firsthand.web.governance.organiser.editor.layout import Box, Data, Input, Layout, Rows, get, unboxed
from firsthand.web.governance.organiser.editor.reading import faults_of, read
from firsthand.web.studies.conflicts import ConflictCheck, Removed
from firsthand.web.studies.models import Study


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
        self.data.update(read(self.layout, posted, self.data, recorded=recorded))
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
