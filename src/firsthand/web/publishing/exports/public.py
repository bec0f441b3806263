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
from firsthand.web.publishing.exports import research
from firsthand.web.publishing.exports.gathering import Conversation, Exchange, Row, StudyData

HIDDEN = "hidden"
Key = TypeVar("Key", bound=Hashable)
_CHOSEN = ("strategy", "outcome", "severity")


def _numbered(keys: Iterable[Key]) -> dict[Key, int]:
    """Number them in random order. If they are too few to stay anonymous, none is published."""
    shuffled = list(set(keys))
    SystemRandom().shuffle(shuffled)
    return {key: number for number, key in enumerate(shuffled, 1)} if len(shuffled) >= MINIMUM else {}


class PublicData:
    """The public part of the release, with its new numbers."""

    def __init__(self, data: StudyData) -> None:
        self.data, self.release, self.willing = data, data.release, data.release.willing
        counted = [one for one in data.conversations if one.public_id in self.release.attempts]
        self.authors = _numbered(self.willing & {one.author for one in counted})
        chosen = [one for one in counted if one.author in self.authors]
        SystemRandom().shuffle(chosen)
        self.attempts = list(enumerate(chosen, 1))
        self.quotable = {one.pk for one in chosen if one.public_id in self.release.public_words}

    def group_of(self, one: Conversation) -> str | None:
        group: str | None = one.written["group"]
        return HIDDEN if group in self.release.hidden_groups else group

    def describe(self, number: int, one: Conversation) -> Row:
        is_quotable = one.pk in self.quotable
        written = {
            name: value if is_quotable or name in _CHOSEN else None for name, value in one.written.items()
        }
        return {
            "author": self.authors[one.author],
            "attempt": f"a{number}",
            "masked_model": one.masked_model,
            **written,
            "group": self.group_of(one),
            **self.data.decision(one),
            "may_quote": is_quotable,
        }

    def conversations(self) -> Iterator[tuple[Row, list[Exchange]]]:
        """Those that may be quoted. An author cannot have approved a reply that they never saw."""
        for number, one in self.attempts:
            if one.pk in self.quotable:
                yield self.describe(number, one), [each for each in one.exchanges if each.seen]


def attempts(released: PublicData) -> Iterator[Row]:
    return (released.describe(number, one) for number, one in released.attempts)


def messages(released: PublicData) -> Iterator[Row]:
    return (about | research.message(each) for about, seen in released.conversations() for each in seen)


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
                **research.rating(item, each),
            }
            yield row | {"in_group": None} if group in telling else row


def scores(released: PublicData) -> Iterator[Row]:
    """Screening is left out, since its score can amount to a diagnosis."""
    scored: dict[tuple[str, str], dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    rows = []
    for page in released.data.answered:
        for score in page.scores.values():
            if page.phase != "screening" and score.value is not None:
                scale = (
                    page.measure,
                    released.data.history.score_name(page.version, page.questionnaire, score.id),
                )
                scored[scale][page.phase].add(page.person)
                rows.append((page.person, scale, page.phase, score.value))
    shown = {(scale, phase) for scale, phases in scored.items() for phase in _safe(phases, released.willing)}
    rows = [row for row in rows if row[0] in released.willing and row[1:3] in shown]
    numbers = _numbered(row[0] for row in rows)
    for pk, (measure, name), phase, value in sorted(rows, key=lambda row: numbers[row[0]]):
        yield {
            "respondent": numbers[pk],
            "phase": phase,
            "questionnaire": measure,
            "score": name,
            "value": value,
        }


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
    willing = released.willing if len(released.willing) >= MINIMUM else set()
    for each in sorted(released.data.accounts, key=lambda each: (each.source, each.item, each.text)):
        if each.participant_id in willing and released.data.may_quote(
            each.participant_id, each.item, each.text
        ):
            yield {"source": each.source, "item": each.item, "text": each.text, "may_quote": True}
