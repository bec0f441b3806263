"""What a change to a protocol is, named as its forms name it, and what it would do to people and records."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args

from django.conf import settings
from django.utils.translation import gettext as _

from firsthand.web.core.protocol import LANGUAGES, Protocol, Questionnaire, Text
from firsthand.web.fieldwork.care.templatetags.wording import money, say
from firsthand.web.fieldwork.journey.terms import asks_again
from firsthand.web.governance.organiser.editor.entries import MODEL, QUESTIONNAIRE
from firsthand.web.governance.organiser.editor.layout import Box, Data, Label, Layout, Options, Rows, get
from firsthand.web.governance.organiser.editor.sections import SECTIONS
from firsthand.web.studies import terms
from firsthand.web.studies.conflicts import Difference, difference


@dataclass(frozen=True, slots=True)
class Change:
    """`path` names list entries by id, or by position from 1 where they have none. Absent is None."""

    path: tuple[str, ...]
    before: Any
    after: Any


def changes_between(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """Compare two protocols, or parts of them, as dumped to JSON."""
    if before == after:
        return
    if _holds_parts(before) or _holds_parts(after):
        before, after = _by_name(before), _by_name(after)
        old_order = [name for name in before if name in after]
        new_order = [name for name in after if name in before]
        if old_order != new_order:
            yield Change(path, old_order, new_order)
    if isinstance(before, dict) or isinstance(after, dict):
        before, after = before or {}, after or {}
        for name in before | after:
            yield from changes_between(before.get(name), after.get(name), (*path, name))
    elif not (_is_blank(before) and _is_blank(after)):
        yield Change(path, before, after)


def _is_blank(value: Any) -> bool:
    return value is None or value in ("", [])


def _holds_parts(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(entry, dict) for entry in value)


def _by_name(entries: list[dict[str, Any]] | None) -> dict[str, Any]:
    return {entry.get("id", str(number)): entry for number, entry in enumerate(entries or [], 1)}


def differences(before: Protocol | Data, after: Protocol | Data) -> list[Difference]:
    dumps = [each.model_dump(mode="json") if isinstance(each, Protocol) else each for each in (before, after)]
    layout: Layout = [
        *SECTIONS.values(),
        Rows("questionnaires", _("Questionnaires"), _("Questionnaire"), QUESTIONNAIRE),
        Rows("models", _("Models"), _("Model"), MODEL),
    ]
    found = []
    for change in changes_between(dumps[0], dumps[1]):
        names, labels = _find(layout, change.path, dumps, dumps) or (change.path, {})
        # Only a score's id is typed in, and seen, by people.
        if change.path[-1] != "id" or change.path[-3:-2] == ("scores",):
            where = " › ".join(dict.fromkeys(map(str, names)))
            found.append(difference(where, _shown(change.before, labels), _shown(change.after, labels)))
    return found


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

    return [each.where for each in differences(protocol, filled(protocol.model_dump(mode="json")))]


def _shown(value: Any, labels: Options) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, list):
        return "".join(f"{_shown(each, labels)}\n" for each in value)
    return "" if value is None else str(labels.get(value, value))


def _find(
    layout: Layout, path: tuple[str, ...], rows: list[Data], forms: list[Data], *above: Label
) -> tuple[list[Label], Options] | None:
    """The labels that lead to the field at `path`, and the names that people know for the ids in its values.

    `rows` is what `path` leads from, and `forms` the data of its whole form, each before and after.
    """
    for node in layout:
        names = [*above, node.label]
        if isinstance(node, Box):
            if found := _find(node.children, path, rows, forms, *names):
                return found
            continue
        steps = tuple(node.path.split("."))
        if path[: len(steps)] != steps:
            continue
        rest = path[len(steps) :]
        if not isinstance(node, Rows):
            labels = {value: label for each in forms for value, label in node.options_in(each).items()}
            return [*names, *(dict(settings.LANGUAGES).get(step, step) for step in rest)], labels
        lists = (enumerate(get(each, node.path) or [], 1) for each in rows)
        listed = [(row.get("id", str(number)), number, row) for each in lists for number, row in each]
        labels = {key: _name(node, number, row) for key, number, row in listed}
        if not rest:
            return [*names, _("Order")], labels
        names, own = [*names, labels[rest[0]]], [row for key, _number, row in listed if key == rest[0]]
        # A questionnaire has a form of its own.
        forms = own if node.children is QUESTIONNAIRE else forms
        return _find(node.children, rest[1:], own, forms, *names) or ([*names, *rest[1:]], {})
    return None


def _name(node: Rows, number: int, row: Data) -> str:
    """As its form heads it: by its name, or else by its place in the list."""
    named = row.get("name") or row.get("title")
    if isinstance(named, dict) and (name := say(Text(**named))):
        return name
    return str(row["id"]) if node.path == "scores" else f"{node.one} {number}"


def consequences(before: Protocol, after: Protocol) -> list[str]:
    """In sentences, for whoever records or approves an amendment."""
    return [*_for_people(before, after), *_for_attempts(before, after), *_for_answers(before, after)]


def unscored(questionnaire: Questionnaire) -> list[str]:
    """A sentence for each item that none of its scores counts."""
    counted = {name for key in questionnaire.scores for name in key.items}
    return [
        _("Item %(number)s of “%(name)s” counts in no score. To count it, tick it under Scores.")
        % {"number": number, "name": _said(questionnaire.title)}
        for number, item in enumerate(questionnaire.items, 1)
        if questionnaire.scores and item.id not in counted
    ]


def _said(text: Text) -> str:
    return say(text) or _("Untitled")


def _for_people(before: Protocol, after: Protocol) -> Iterator[str]:
    if any(asks_again(before, after, language) for language in LANGUAGES):
        yield _("This changes what people agreed to, so they will be asked for their consent again.")
    if before.pay.model_dump(exclude={"note"}) != after.pay.model_dump(exclude={"note"}):
        yield str(terms.PAY_RULE)
    amounts = ((getattr(before.pay, work), getattr(after.pay, work)) for work in get_args(terms.Work))
    unchanged = [money(new, after.pay.currency) for old, new in amounts if old == new != 0]
    if before.pay.currency != after.pay.currency and unchanged:
        words = _("The currency changes, but these amounts are not converted: %(amounts)s.")
        yield words % {"amounts": ", ".join(unchanged)}
    if before.retention != after.retention:
        yield str(terms.RETENTION_RULE)


def _for_attempts(before: Protocol, after: Protocol) -> Iterator[str]:
    kept = {(model.id, model.model) for model in after.models}
    for model in before.models:
        if (model.id, model.model) not in kept:
            yield _(
                "What %(model)s said stays credited to it. Anyone in a conversation with it must finish that "
                "attempt before they go on."
            ) % {"model": model.model}
    names = {group.id: group.name for group in after.groups}
    for group in before.groups:
        old, new = group.name, names.get(group.id)
        if new is None:
            yield _("The attempts about “%(name)s” stay under that name.") % {"name": _said(old)}
        elif any(old.only(each) not in ("", new.only(each)) for each in LANGUAGES):
            yield _(
                "“%(name)s” is renamed. It keeps its attempts, and reports show both names. For a different "
                "group, remove this one and add another."
            ) % {"name": _said(old)}


def _for_answers(before: Protocol, after: Protocol) -> Iterator[str]:
    earlier = {each.id: each for each in before.questionnaires}
    for new in after.questionnaires:
        old = earlier.pop(new.id, None)
        making = {key.id: old.making_of(key) for key in old.scores} if old else {}
        if any(key.id in making and making[key.id] != new.making_of(key) for key in new.scores):
            yield _(
                "“%(name)s” is scored in another way, so earlier and later scores are reported apart. A page "
                "that is already open is scored as it was shown."
            ) % {"name": _said(new.title)}
        if new != old:
            yield from unscored(new)
    for removed in earlier.values():
        words = _("The answers to “%(name)s” are kept, as a measure of their own.")
        yield words % {"name": _said(removed.title)}
