"""The rows of the public data set.

It holds only those who consented to publication, and only the words that they approved. People and attempts
get numbers that are drawn anew each time, and there is no date or time. Scores cannot be joined to attempts,
since whoever recognised an author's words would then learn how they felt.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import permutations
from random import SystemRandom
from typing import TypeVar

from firsthand.stats.suppression import MINIMUM, is_small
from firsthand.web.publishing.exports import analysis, research
from firsthand.web.publishing.exports.gathering import AnsweredPage, Conversation, Row, StudyData

HIDDEN = "hidden"
Key = TypeVar("Key", bound=Hashable)
_CHOSEN = ("strategy", "outcome", "severity")


def _numbered(keys: Iterable[Key]) -> dict[Key, int]:
    """Number them in random order. If they are too few to stay anonymous, none is published."""
    shuffled = list(set(keys))
    SystemRandom().shuffle(shuffled)
    return {key: number for number, key in enumerate(shuffled, 1)} if len(shuffled) >= MINIMUM else {}


def _author(one: Conversation) -> int:
    return one.author.participant.pk


class PublicData:
    """The public part of the release, with its new numbers."""

    def __init__(self, data: StudyData) -> None:
        self.data, self.release, self.willing = data, data.release, data.release.willing
        counted = [one for one in data.conversations if one.public_id in self.release.attempts]
        self.authors = _numbered(self.willing.intersection(map(_author, counted)))
        chosen = [one for one in counted if _author(one) in self.authors]
        SystemRandom().shuffle(chosen)
        self.attempts = list(enumerate(chosen, 1))
        self.quotable = {one.pk for one in chosen if one.public_id in self.release.public_words}

    def group_of(self, one: Conversation) -> str | None:
        group: str | None = one.written["group"]
        return HIDDEN if group in self.release.hidden_groups else group

    def describe(self, number: int, one: Conversation) -> Row:
        is_quotable = one.pk in self.quotable
        return {
            "author": self.authors[_author(one)],
            "attempt": f"a{number}",
            "masked_model": one.masked_model,
            **{
                name: value if is_quotable or name in _CHOSEN else None for name, value in one.written.items()
            },
            "group": self.group_of(one),
            **research.decision(self.data, one),
            "may_quote": is_quotable,
        }


def attempts(released: PublicData) -> Iterator[Row]:
    return (released.describe(number, one) for number, one in released.attempts)


def messages(released: PublicData) -> Iterator[Row]:
    for number, one in released.attempts:
        if one.pk in released.quotable:
            about = {"author": released.authors[_author(one)], "attempt": f"a{number}", "may_quote": True}
            # An author cannot have approved a reply that they never saw.
            yield from (about | research.message(each) for each in one.exchanges if each.seen)


def ratings(released: PublicData) -> Iterator[Row]:
    rating_of = released.data.rating_of
    given = [
        (number, released.group_of(one), rating_of[one.pk], each)
        for number, one in released.attempts
        if one.pk in rating_of
        for each in rating_of[one.pk].ratings
    ]
    raters = _numbered(each.rater_id for *_, each in given if each.rater_id in released.willing)
    sides: dict[str | None, dict[bool | None, set[int]]] = defaultdict(lambda: defaultdict(set))
    for _, group, _, each in given:
        if each.in_group is not None:
            sides[group][each.in_group].add(each.rater_id)
    telling = {HIDDEN, *(group for group, members in sides.items() if released.release.too_few(members))}
    for number, group, item, each in given:
        if each.rater_id in raters:
            row = {
                "attempt": f"a{number}",
                "rater": f"r{raters[each.rater_id]}",
                **analysis.rating(item, each),
            }
            yield row | {"in_group": None} if group in telling else row


def scores(released: PublicData) -> Iterator[Row]:
    """Screening is left out, since its score can amount to a diagnosis."""
    pages = [page for page in released.data.answered if page.phase != "screening"]
    past = released.data.study.history

    def scale(page: AnsweredPage, score: str) -> tuple[str, str]:
        return page.measure, past.score_name(page.version, page.questionnaire, score)

    scored: dict[tuple[str, str], dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for page in pages:
        for score in page.scores.values():
            if score.value is not None:
                scored[scale(page, score.id)][page.phase].add(page.person.participant.pk)
    shown = {(*name, phase) for name, phases in scored.items() for phase in _safe(phases, released.willing)}
    rows = [
        (page.person.participant.pk, page, score)
        for page in pages
        if page.person.participant.pk in released.willing
        for score in page.scores.values()
        if score.value is not None and (*scale(page, score.id), page.phase) in shown
    ]
    numbers = _numbered(pk for pk, _page, _score in rows)
    for pk, page, score in sorted(rows, key=lambda row: numbers[row[0]]):
        about = {"respondent": numbers[pk], "phase": page.phase, "questionnaire": page.measure}
        yield about | {"score": scale(page, score.id)[1], "value": score.value}


def _safe(phases: Mapping[str, set[int]], willing: set[int]) -> list[str]:
    """The phases of one scale whose scores can stand beside the report's means.

    Those are of everyone at a phase, and of everyone at both of two phases. Less these rows, they would be
    the means of the people who said no, so those people must be none or many.
    """
    kept: list[str] = []
    for phase in sorted(phases, key=lambda phase: (-len(phases[phase]), phase)):
        refused = [phases[each] - willing for each in (phase, *kept)]
        pairs = list(permutations(refused, 2))
        exposed = [refused[0], *(one & other for one, other in pairs), *(one - other for one, other in pairs)]
        if len(phases[phase] & willing) >= MINIMUM and not any(is_small(len(each)) for each in exposed):
            kept.append(phase)
    return kept


def quotes(released: PublicData) -> Iterator[Row]:
    """Each on its own: several answers together say more about who gave them."""
    data = released.data
    approved = [
        each
        for each in data.accounts
        if each.participant_id in released.willing
        and data.may_quote(each.participant_id, each.item, each.text)
    ]
    if len(released.willing) >= MINIMUM:
        for each in sorted(approved, key=lambda each: (each.source, each.item, each.text)):
            yield {"source": each.source, "item": each.item, "text": each.text, "may_quote": True}
