"""One form's round trip: show, change its lists, check, and save unless another tab got there first."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, QueryDict
from pydantic import ValidationError

from firsthand.web.core.protocol import Protocol
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.editor.differences import differences
from firsthand.web.governance.organiser.editor.faults import faults_of
from firsthand.web.governance.organiser.editor.layout import Data, Layout, get, unboxed
from firsthand.web.governance.organiser.editor.reading import read
from firsthand.web.governance.organiser.editor.showing import FormTree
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

    faults: dict[str, str] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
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
            _score_the_last_item(self.data)
        if "rows" in posted:
            return None
        try:
            changed = Protocol.model_validate(self._whole)
        except ValidationError as error:
            self.faults = faults_of(error, self._root)
            return None
        return changed if self.check.passes(lambda: differences(self.protocol, changed)) else None

    @property
    def status(self) -> int:
        return 409 if self.check.failed else 422 if self.faults else 200

    def context(self, request: HttpRequest) -> dict[str, Any]:
        drawing = FormTree(self.data, self.protocol.languages, dict(self.faults))
        nodes = drawing.nodes(self.layout, self.data)
        action, _, target = request.POST.get("rows", "").partition(":")
        return {
            "nodes": nodes,
            "check": self.check,
            "placed_faults": drawing.placed,
            "other_faults": list(drawing.faults.values()),
            "unsaved": request.method == "POST",
            "added_to": target if action == "add" else "",
        }


def _score_the_last_item(questionnaire: Data) -> None:
    """A score of all the items takes a new one too. A published key stays as it is."""
    *others, new = (item["id"] for item in questionnaire["items"])
    for score in questionnaire["scores"]:
        if not questionnaire["standard"] and set(others) <= set(score["items"]):
            score["items"] = [*dict.fromkeys([*score["items"], new])]
