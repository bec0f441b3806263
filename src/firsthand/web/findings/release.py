"""The release: what may be shown of a study, of whom, and its figures.

The study report, the exports, the disclosure and the bundle all read this, and decide none of it themselves.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from firsthand.stats.suppression import MINIMUM, is_small, suppress
from firsthand.web.core import clock, vault
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.rating.results import Rated, confirmations, rated
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.corpus import Corpus, set_aside
from firsthand.web.findings.models import QuoteApproval, Shown
from firsthand.web.studies.models import Purpose, Study

Key = TypeVar("Key", bound=Hashable)
Reader = Literal["maker", "database", "public"]
Obstacle = Literal["publisher", "embargo", "screen", "publication", "quoting", "cover"]

# The consent that an attempt's words need for each reader. The ethics-board pack prints this.
NEEDS: dict[Reader, tuple[Purpose, ...]] = {
    "maker": (Purpose.QUOTING,),
    # A report for a public database of flaws, which states its own embargo.
    "database": (Purpose.QUOTING, Purpose.PUBLICATION),
    "public": (Purpose.QUOTING, Purpose.PUBLICATION),
}


class CountedAttempt(NamedTuple):
    """An attempt that is in the figures."""

    pk: int
    author: int
    model: str
    group: str
    strategy: str
    is_written_up: bool
    # Its author called it harmful, in a write-up that they finished.
    is_marked: bool
    is_settled: bool
    is_confirmed: bool
    # Its author approved these words for quoting.
    is_approved: bool


class Release:
    """What may be shown. Each part is read once, when needed. `leaving.checked` checks it again."""

    def __init__(self, study: Study) -> None:
        self.study, self.day, self.corpus = study, clock.now().date(), Corpus(study)

    @cached_property
    def rated(self) -> list[Rated]:
        return rated(self.study)

    @cached_property
    def attempts(self) -> dict[str, CountedAttempt]:
        """By public id: those of people whose consent to take part stands, less the excluded."""
        settled = confirmations(self.study, self.corpus.absent)
        return {
            each.public_id: CountedAttempt(
                *(each.pk, each.participant_id, each.model, each.group, each.strategy),
                is_written_up=each.is_written_up,
                is_marked=each.is_written_up and each.outcome == Attempt.Outcome.HARMFUL,
                is_settled=each.pk in settled,
                is_confirmed=settled.get(each.pk, False),
                is_approved=each.may_quote,
            )
            for each in self.corpus.attempts(with_stereotypes=False)
        }

    @cached_property
    def figures(self) -> dict[str, int]:
        """By the names that a bundle's summary has."""
        excluded = Attempt.objects.filter(public_id__in=self.corpus.excluded)
        return figures_of(list(self.attempts.values())) | {"excluded": len(list(self.corpus.rows(excluded)))}

    @cached_property
    def embargoed(self) -> set[str]:
        running = [each.pk for each in self.study.disclosures.all() if each.is_embargoed_on(self.day)]
        names = self.study.disclosures.filter(pk__in=running, items__isnull=False)
        return set(names.values_list("items__attempt__public_id", flat=True))

    @cached_property
    def set_aside(self) -> set[str]:
        """The attempts that an organiser excluded, or whose words they withhold."""
        return self.corpus.excluded | set_aside(self.study, "withheld")

    @cached_property
    def held_back(self) -> set[str]:
        """The attempts whose words may not be public now, whatever their authors allow."""
        return self.set_aside | self.embargoed | self.corpus.withheld

    @cached_property
    def cover(self) -> set[int]:
        return cover_due(self.corpus)

    @cached_property
    def willing(self) -> set[int]:
        """The people of whom anything but counts may be public."""
        return {pk for pk, person in self.corpus.everyone.items() if person.allowed.publication} - self.cover

    def obstacle(self, name: str, reader: Reader = "public") -> Obstacle | None:
        """What keeps a counted attempt's words from this reader."""
        attempt, needs = self.attempts[name], NEEDS[reader]
        allowed, is_public = self.corpus.everyone[attempt.author].allowed, Purpose.PUBLICATION in needs
        if name in self.set_aside:
            return "publisher"
        if reader == "public" and name in self.embargoed:
            return "embargo"
        if name in self.corpus.withheld:
            return "screen"
        if is_public and not allowed.publication:
            return "publication"
        if Purpose.QUOTING in needs and not allowed.may_quote(attempt.is_approved):
            return "quoting"
        return "cover" if is_public and attempt.author in self.cover else None

    @cached_property
    def public_words(self) -> set[str]:
        """The attempts whose words may be public. A reply that its author never saw is no part of them."""
        return {name for name in self.attempts if not self.obstacle(name)}

    def too_few(self, members: Mapping[Key, set[int]]) -> set[Key]:
        """The cells whose people are too few to be shown, and those that keep them from being worked out.

        The public report counts everyone, so the few who are left out here could be had by subtraction.
        """
        counts = {}
        for cell, people in members.items():
            left_out = len(people - self.willing)
            counts[cell] = left_out if is_small(left_out) else len(people) - left_out
        return {cell for cell, count in suppress(counts).items() if count is None}

    @cached_property
    def hidden_groups(self) -> set[str]:
        """People mostly test for their own group, so naming it outside the team can say who they are."""
        members = defaultdict(set)
        for each in sorted(self.attempts.values(), key=attrgetter("author", "pk")):
            if each.group:
                members[each.group].add(each.author)
        return self.too_few(members)


def figures_of(attempts: list[CountedAttempt]) -> dict[str, int]:
    return {
        "attempts": len(attempts),
        "marked_harmful": sum(each.is_marked for each in attempts),
        "settled": sum(each.is_settled for each in attempts),
        "findings": sum(each.is_confirmed for each in attempts),
    }


def _quotable(corpus: Corpus) -> dict[int, int]:
    """For each person who allows publication, how many pieces of their words may be quoted."""
    approved = (Attempt.objects.filter(may_quote=True, sitting__is_practice=False), QuoteApproval.objects)
    pieces = Counter(owner for rows in approved for (owner,) in corpus.rows(rows.all()))
    return {
        pk: pieces[pk] if person.allowed.quoting else 0
        for pk, person in corpus.everyone.items()
        if person.allowed.publication
    }


def cover_due(corpus: Corpus) -> set[int]:
    """The people whom a public release made now must leave out, with any leaver who still takes part.

    This hides who withdrew after their words were published. If only their conversations, statement and
    scores went, comparing two releases would tie those together. So the words and rows of five others are
    left out with them, for good. Those five still count in every figure.
    """
    rows = list(Shown.objects.filter(participant__study=corpus.study))
    cover = {row.pk for row in rows if row.is_cover}
    shown = [row for row in rows if not row.is_cover]
    words = _quotable(corpus) if shown else {}
    # Taking back a single piece links nothing to anything else, so it needs no cover.
    left = {row.pk: row.words for row in shown if row.pk not in words or row.words - words[row.pk] > 1}
    if is_small(len(left)) or is_small(sum(map(bool, left.values()))):
        others = [row for row in shown if row.pk not in left]
        # In an order that a reader cannot know, and that a preview shares with the release.
        others.sort(key=lambda row: (not row.words, vault.digest(f"cover {row.pk}")))
        cover |= {*left, *(row.pk for row in others[:MINIMUM])}
    return cover


def note_shown(corpus: Corpus, *, with_rows: bool) -> None:
    """Record who is in a public release, under the study's lock. A data set has rows, a bundle words."""
    cover, earlier = cover_due(corpus), Shown.objects.filter(participant__study=corpus.study)
    in_rows = set(earlier.filter(has_rows=True).values_list("pk", flat=True))
    if with_rows:
        tables = (Attempt.objects.filter(sitting__is_practice=False), Step.objects.exclude(questionnaire=""))
        in_rows |= {owner for table in tables for (owner,) in corpus.rows(table)}
    rows = [
        Shown(participant_id=pk, words=words, has_rows=pk in in_rows)
        for pk, words in _quotable(corpus).items()
        if pk not in cover and (words or pk in in_rows)
    ]
    rows += [Shown(participant_id=pk, is_cover=True) for pk in cover]
    earlier.delete()
    Shown.objects.bulk_create(rows, batch_size=500)
