"""The release: what may be shown of a study, of whom, and its figures.

The study report, the exports, the disclosure and the bundle all read this, and decide none of it themselves.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from firsthand.stats.suppression import is_small, suppress
from firsthand.web.core import clock
from firsthand.web.fieldwork.rating.results import Rated, confirmations, rated
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings import cover
from firsthand.web.findings.corpus import Corpus, set_aside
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
        return cover.due(self.corpus)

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
