"""Changes to a protocol, named as its forms name them, with the words that differ marked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core.protocol import Protocol, Text
from firsthand.web.core.protocol.changes import changes_between
from firsthand.web.governance.organiser.editor.entries import MODEL, QUESTIONNAIRE
from firsthand.web.governance.organiser.editor.layout import Box, Data, Layout, Rows, get
from firsthand.web.governance.organiser.editor.sections import SECTIONS
from firsthand.web.studies.conflicts import Difference, difference


def differences(before: Protocol, after: Protocol) -> list[Difference]:
    return _between([before.model_dump(mode="json"), after.model_dump(mode="json")])


def untranslated(protocol: Protocol) -> list[str]:
    """Where each text is that lacks one of the study's languages, ending with that language."""

    def filled(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(filled, value))
        if not isinstance(value, dict):
            return value
        if value.keys() == Text.model_fields.keys():
            return value | {language: Text(**value).pick(language) for language in protocol.languages}
        return {name: filled(each) for name, each in value.items()}

    written = protocol.model_dump(mode="json")
    return [each.where for each in _between([written, filled(written)])]


def _between(dumps: list[Data]) -> list[Difference]:
    layout: Layout = [
        *(Box(section.title, section.layout) for section in SECTIONS.values()),
        Rows("questionnaires", _("Questionnaires"), _("Questionnaire"), QUESTIONNAIRE),
        Rows("models", _("Models"), _("Model"), MODEL),
    ]
    found = []
    for change in changes_between(dumps[0], dumps[1]):
        place = _find(layout, change.path, dumps, dumps) or _Place(list(change.path))
        if change.path[-1] != "id" or place.shows_id:
            where = " › ".join(dict.fromkeys(place.names))
            found.append(difference(where, place.shown(change.before), place.shown(change.after)))
    return found


@dataclass
class _Place:
    """Where a change is, and the names that people know for the ids among its values."""

    names: list[str]
    labels: Mapping[str, object] = field(default_factory=dict)
    # Only a score's id is typed in, and seen, by people.
    shows_id: bool = False

    def inside(self, *names: object) -> "_Place":
        return replace(self, names=[*map(str, names), *self.names])

    def shown(self, value: Any) -> str:
        if isinstance(value, bool):
            return _("Yes") if value else _("No")
        if isinstance(value, list):
            return "".join(f"{self.shown(each)}\n" for each in value)
        return "" if value is None else str(self.labels.get(value, value))


def _find(layout: Layout, path: tuple[str, ...], rows: list[Data], forms: list[Data]) -> _Place | None:
    """`rows` is what `path` leads from, and `forms` the data of its whole form, each before and after."""
    for node in layout:
        if isinstance(node, Box):
            if place := _find(node.children, path, rows, forms):
                return place.inside(node.label)
            continue
        steps = tuple(node.path.split("."))
        if path[: len(steps)] != steps:
            continue
        rest = path[len(steps) :]
        if isinstance(node, Rows):
            return _find_in_list(node, rest, [get(each, node.path) or [] for each in rows], forms)
        labels = (
            {value: label for each in forms for value, label in node.options(each)} if node.options else {}
        )
        languages = [dict(settings.LANGUAGES).get(step, step) for step in rest]
        return _Place(languages, labels, node.path == "id").inside(node.label)
    return None


def _find_in_list(node: Rows, path: tuple[str, ...], lists: list[list[Data]], forms: list[Data]) -> _Place:
    listed = [
        (row.get("id", str(number)), number, row) for each in lists for number, row in enumerate(each, 1)
    ]
    names = {key: _name(node, number, row) for key, number, row in listed}
    if not path:
        return _Place([_("Order")], names).inside(node.label)
    rows = [row for key, _number, row in listed if key == path[0]]
    # A questionnaire has a form of its own.
    forms = rows if node.children is QUESTIONNAIRE else forms
    place = _find(node.children, path[1:], rows, forms) or _Place(list(path[1:]))
    return place.inside(node.label, names[path[0]])


def _name(node: Rows, number: int, row: Data) -> str:
    """As its form heads it: by its name, or else by its place in the list."""
    named = row.get("name") or row.get("title")
    if isinstance(named, dict) and (name := Text(**named).pick(get_language())):
        return name
    return str(row["id"]) if node.path == "scores" else f"{node.one} {number}"
