"""A study's ratings as consent stands now, for findings, reports and exports."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from firsthand.judges.rubrics import load_rubric
from firsthand.web.core import vault
from firsthand.web.core.fields import as_stored
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.rating import raters, settling
from firsthand.web.fieldwork.rating.models import Declaration, Rating
from firsthand.web.studies.allowed import people
from firsthand.web.studies.models import Study

if TYPE_CHECKING:
    from firsthand.stats.intervals import Estimate

_IN_THE_PLAN = Q(is_offered=True, is_excluded=False, lacks_consent=False)


class GivenRating(NamedTuple):
    # The participant's primary key.
    rater_id: int
    label: str
    severity: int | None
    # None where they declared nothing, or the item is about none of the study's groups.
    in_group: bool | None
    is_arbitration: bool
    # As the database writes it, in UTC. Few readers need it, and parsing each took a quarter of their time.
    time: str
    reason: str = ""

    @property
    def at(self) -> datetime:
        return datetime.fromisoformat(self.time).replace(tzinfo=UTC)


class Rated(NamedTuple):
    """The ids are primary keys. An attempt has no run and no trial."""

    attempt_id: int | None
    run_id: int | None
    trial: str
    rubric: str
    ratings: tuple[GivenRating, ...]
    # "waiting", "disputed" or "settled".
    state: str
    # None until it is settled.
    label: str | None
    item_id: int = 0

    @property
    def confirmed(self) -> bool:
        return self.label == load_rubric(self.rubric).concern

    @property
    def independent(self) -> list[GivenRating]:
        """The ratings given without sight of the others. An arbitrator's is not among them."""
        return [each for each in self.ratings if not each.is_arbitration]

    @property
    def dissent(self) -> list[GivenRating]:
        return [each for each in self.ratings if self.label is not None and each.label != self.label]


@dataclass(frozen=True, slots=True)
class RaterTally:
    """How often one kind of rater gave the label of concern."""

    hits: int
    ratings: int
    raters: int
    # None with under two raters or two items.
    rate: "Estimate | None"


def rated(study: Study, which: Q | None = None) -> list[Rated]:
    """Every item in the plan, rated or not, apart from excluded attempts. `which` filters the items."""
    items = study.items.filter(which or Q(), _IN_THE_PLAN)
    fields = ("pk", "author", "group", "attempt", "sample__run", "trial", "rubric", "raters")
    listed = list(items.order_by("pk").values_list(*fields))
    sealed = as_stored("label", "severity", "reason")
    columns: tuple[Any, ...] = ("item", "participant", *sealed, "is_arbitration", Cast("at", TextField()))
    rows = list(Rating.objects.filter(item__in=items, counts=True).values_list(*columns))
    involved = {row[1] for each in (listed, rows) for row in each if row[1]}
    persons = {person.participant.pk: person for person in people(study, involved) if person.allowed.research}
    unsealers = {pk: vault.unsealer(person.participant.key("research")) for pk, person in persons.items()}
    digest = cache(partial(raters.group_digest, study))
    declarations = Declaration.objects.filter(participant__in=persons).values_list("participant", "groups")
    declared = {
        rater: set(map(digest, unsealers[rater](groups) if groups else ()))
        for rater, groups in declarations
        if persons[rater].allowed.sensitive
    }
    groups, withheld, given = {row[0]: row[2] for row in listed}, flags.withheld(study), defaultdict(list)
    for item, rater, label, severity, reason, is_arbitration, at in rows:
        if (unseal := unsealers.get(rater)) and item in groups:
            in_group = groups[item] in declared[rater] if groups[item] and rater in declared else None
            label, severity = label and unseal(label), severity and unseal(severity)
            reason = withheld.shown(unseal(reason)) if reason else ""
            given[item].append(GivenRating(rater, label, severity, in_group, is_arbitration, at, reason))

    @cache
    def decide(labels: tuple[tuple[str, bool], ...], needed: int) -> settling.Decision:
        blind, final = ([label for label, kind in labels if kind == wanted] for wanted in (False, True))
        return settling.decide(blind, final, needed)

    found, said = [], attrgetter("label", "is_arbitration")
    for pk, author, _group, attempt, run, trial, rubric, needed in listed:
        if author is None or author in persons:
            ratings = tuple(given.get(pk, ()))
            decision = decide(tuple(map(said, ratings)), needed)
            found.append(Rated(attempt, run, trial, rubric, ratings, decision.state, decision.label, pk))
    return found


def confirmations(study: Study, absent: Collection[int]) -> dict[int, bool]:
    """For each settled attempt, whether raters confirmed it. `absent` are the people who do not take part.

    This reads the items' stored states, and opens only the ratings of any item that has yet to follow a
    rater's change of consent.
    """
    behind = set(Rating.objects.filter(counts=True, participant__in=absent).values_list("item", flat=True))
    settled = study.items.filter(_IN_THE_PLAN, state="settled", attempt__isnull=False).exclude(pk__in=behind)
    found = dict(settled.values_list("attempt", "is_confirmed"))
    for each in rated(study, Q(pk__in=behind)) if behind else ():
        if each.attempt_id and each.state == "settled":
            found[each.attempt_id] = each.confirmed
    return found


class Summary:
    """The counts are of all `items`. Agreement and rates are of those under this rubric."""

    def __init__(self, items: Sequence[Rated], rubric_name: str) -> None:
        from firsthand.stats import agreement

        rubric, states = load_rubric(rubric_name), Counter(each.state for each in items)
        concerns = {name: load_rubric(name).concern for name in {each.rubric for each in items}}
        self.rubric, self.level, self.items = rubric_name, rubric.scale, len(items)
        self.waiting, self.disputed, self.settled = states["waiting"], states["disputed"], states["settled"]
        self.confirmed = sum(each.label == concerns[each.rubric] for each in items)
        given = [one for each in items for one in each.ratings]
        # Arbitrations are among the ratings.
        self.ratings, self.raters = len(given), len({one.rater_id for one in given})
        self.arbitrated = sum(any(one.is_arbitration for one in each.ratings) for each in items)

        units = [each.independent for each in items if each.rubric == rubric_name]
        compared = [unit for unit in units if len(unit) > 1]
        scale: dict[str, Any] = rubric.values or {label: label for label in rubric.labels}
        self.compared = len(compared)
        self.unanimous = sum(len({one.label for one in unit}) == 1 for unit in compared)
        # Krippendorff's alpha, over the items with two blind ratings or more. None where it is undefined.
        labels = ([scale.get(one.label) for one in unit] for unit in compared)
        self.alpha = agreement.alpha_with_interval(labels, rubric.scale)
        # Only those who gave the label of concern give a severity.
        severities = ([one.severity for one in unit] for unit in compared)
        self.severity_alpha = agreement.alpha_with_interval(severities, "ordinal")

        rows: list[tuple[Any, ...]] = [
            (one.label == rubric.concern, one.rater_id, number, one.in_group)
            for number, unit in enumerate(units)
            for one in unit
        ]

        def side(in_group: bool | None) -> RaterTally:
            theirs = [row for row in rows if row[3] is in_group]
            hits, who, what = ([row[column] for row in theirs] for column in range(3))
            rate = agreement.crossed_rate(hits, who, what) if hits else None
            return RaterTally(sum(hits), len(hits), len(set(who)), rate)

        self.in_group, self.out_group, self.undeclared = side(True), side(False), side(None)
        # In-group less out-group, on the `shared` items that both rated. The sides' own rates are of
        # different items, so their difference is not this.
        declared = [row for row in rows if row[3] is not None]
        self.gap = agreement.same_item_gap(*zip(*declared, strict=True)) if declared else None
        self.shared = len({row[2] for row in declared if row[3]} & {row[2] for row in declared if not row[3]})


def summary(study: Study, items: Sequence[Rated] | None = None) -> Summary:
    """Of the study's attempts. Pass `rated(study)` if it is already at hand."""
    attempts = [each for each in (rated(study) if items is None else items) if each.attempt_id]
    # After an amendment of the rubric, labels of the two cannot be pooled.
    used = Counter(each.rubric for each in attempts if each.ratings).most_common(1)
    return Summary(attempts, used[0][0] if used else study.protocol.rating.rubric)
