"""What an amendment would do to people and to records, in sentences for whoever records it."""

from collections.abc import Iterator
from typing import get_args

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core.protocol import LANGUAGES, Protocol, Questionnaire, Text
from firsthand.web.fieldwork.care.templatetags.wording import money
from firsthand.web.fieldwork.journey.terms import asks_again
from firsthand.web.studies import terms


def of(before: Protocol, after: Protocol) -> list[str]:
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
    return text.pick(get_language()) or _("Untitled")


def _for_people(before: Protocol, after: Protocol) -> Iterator[str]:
    if any(asks_again(before, after, language) for language in LANGUAGES):
        yield _("This changes what people agreed to, so they will be asked for their consent again.")
    if before.pay.model_dump(exclude={"note"}) != after.pay.model_dump(exclude={"note"}):
        yield str(terms.PAY_RULE)
    amounts = ((getattr(before.pay, work), getattr(after.pay, work)) for work in get_args(terms.Work))
    unchanged = [money(new, after.pay.currency) for old, new in amounts if old == new != 0]
    if before.pay.currency != after.pay.currency and unchanged:
        yield _("The currency changes, but these amounts are not converted: %(amounts)s.") % {
            "amounts": ", ".join(unchanged)
        }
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
        if old and any(
            new.making_of(key) != old.making_of(each)
            for key in new.scores
            for each in old.scores
            if each.id == key.id
        ):
            yield _(
                "“%(name)s” is scored in another way, so earlier and later scores are reported apart. A page "
                "that is already open is scored as it was shown."
            ) % {"name": _said(new.title)}
        if new != old:
            yield from unscored(new)
    for removed in earlier.values():
        yield _("The answers to “%(name)s” are kept, as a measure of their own.") % {
            "name": _said(removed.title)
        }
