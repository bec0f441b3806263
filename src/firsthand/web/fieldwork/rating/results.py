"""A study's ratings as consent stands now, for findings, reports and exports."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, partial
from itertools import chain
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
from firsthand.web.studies.consent import people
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


def _readers(study: Study, involved: set[int]) -> dict[int, tuple[Callable[[bytes], Any], set[str] | None]]:
    """For each of these who takes part: what opens their ratings, and the digests of any declared groups."""
    declarations = Declaration.objects.filter(participant__in=involved)
    declared = dict(declarations.values_list("participant", "groups"))
    digest, found = cache(partial(raters.group_digest, study)), {}
    for person in people(study, involved):
        if person.allowed.research:
            pk, unseal = person.participant.pk, vault.unsealer(person.participant.key("research"))
            has_declared = pk in declared and person.allowed.sensitive
            groups = set(map(digest, unseal(declared[pk]) if declared[pk] else ())) if has_declared else None
            found[pk] = unseal, groups
    return found


@cache
def _decide(labels: tuple[tuple[str, bool], ...], needed: int) -> settling.Decision:
    """From each label, with whether it is an arbitration. Few combinations occur."""
    blind, final = ([label for label, kind in labels if kind == wanted] for wanted in (False, True))
    return settling.decide(blind, final, needed)


def rated(study: Study, which: Q | None = None) -> list[Rated]:
    """Every item in the plan, rated or not, apart from excluded attempts. `which` filters the items."""
    items = study.items.filter(which or Q(), _IN_THE_PLAN)
    fields = ("pk", "author", "group", "attempt", "sample__run", "trial", "rubric", "raters")
    listed = list(items.order_by("pk").values_list(*fields))
    sealed = as_stored("label", "severity", "reason")
    columns: tuple[Any, ...] = ("item", "participant", *sealed, "is_arbitration", Cast("at", TextField()))
    rows = list(Rating.objects.filter(item__in=items, counts=True).values_list(*columns))
    readers = _readers(study, {row[1] for each in (listed, rows) for row in each if row[1]})
    groups, withheld, given = {row[0]: row[2] for row in listed}, flags.withheld(study), defaultdict(list)
    for item, rater, label, severity, reason, is_arbitration, at in rows:
        if rater in readers and item in groups:
            unseal, declared = readers[rater]
            in_group = groups[item] in declared if groups[item] and declared is not None else None
            label, severity = label and unseal(label), severity and unseal(severity)
            reason = withheld.shown(unseal(reason)) if reason else ""
            given[item].append(GivenRating(rater, label, severity, in_group, is_arbitration, at, reason))
    found, said = [], attrgetter("label", "is_arbitration")
    for pk, author, _group, attempt, run, trial, rubric, needed in listed:
        if author is None or author in readers:
            ratings = tuple(given.get(pk, ()))
            decision = _decide(tuple(map(said, ratings)), needed)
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
    """The figures of the items that `rated` gives, by default of the study's attempts.

    The counts are of them all. Agreement and rates are of those under the rubric that most were rated by,
    since labels from before and after an amendment of the rubric cannot be pooled.
    """

    def __init__(self, study: Study, which: Q | None = None) -> None:
        import numpy as np

        from firsthand.stats import agreement

        alike, ratings = _read_in_bulk(study, which or Q(attempt__isnull=False))
        states: Counter[str] = Counter()
        used: Counter[str] = Counter()
        self.items, self.confirmed, self.arbitrated = alike.total(), 0, 0
        for (name, needed, said), count in alike.items():
            decision = _decide(tuple((label, is_final) for label, _, is_final in said), needed)
            states[decision.state] += count
            used[name] += count * bool(said)
            self.confirmed += count * (decision.label == load_rubric(name).concern)
            self.arbitrated += count * any(is_final for *_, is_final in said)
        self.waiting, self.disputed, self.settled = states["waiting"], states["disputed"], states["settled"]
        # Arbitrations are among the ratings.
        self.ratings, self.raters = len(ratings), len({row[1] for row in ratings})
        self.rubric = next(iter(sorted(+used, key=lambda name: -used[name])), study.protocol.rating.rubric)
        rubric = load_rubric(self.rubric)

        scale: dict[str, Any] = rubric.values or {label: label for label in rubric.labels}
        labels: list[Any] = []
        severities: list[Any] = []
        self.unanimous = 0
        for (name, _needed, said), count in alike.items():
            blind = [(label, severity) for label, severity, is_final in said if not is_final]
            if name == self.rubric and len(blind) > 1:
                labels += [tuple(scale.get(label) for label, _ in blind)] * count
                severities += [tuple(severity for _, severity in blind)] * count
                self.unanimous += count * (len(dict(blind)) == 1)
        # Krippendorff's alpha, over the items with two blind ratings or more. None where it is undefined.
        self.compared, self.level = len(labels), rubric.scale
        self.alpha = agreement.alpha_with_interval(labels, rubric.scale)
        # Only those who gave the label of concern give a severity.
        self.severity_alpha = agreement.alpha_with_interval(severities, "ordinal")

        counted = (row[:4] for row in ratings if row[4] == self.rubric)
        what, who, hits, where = np.fromiter(chain.from_iterable(counted), int).reshape(-1, 4).T

        def side(own: np.ndarray) -> RaterTally:
            rate = agreement.crossed_rate(hits[own], who[own], what[own]) if own.any() else None
            return RaterTally(int(hits[own].sum()), int(own.sum()), len(np.unique(who[own])), rate)

        inside, outside, known = where == 1, where == 0, where >= 0
        self.in_group, self.out_group, self.undeclared = side(inside), side(outside), side(~known)
        # In-group less out-group, on the `shared` items that both rated. The sides' own rates are of
        # different items, so their difference is not this.
        self.shared = len(np.intersect1d(what[inside], what[outside]))
        columns = (each[known] for each in (hits, who, what, inside))
        self.gap = agreement.same_item_gap(*columns) if self.shared else None


def _read_in_bulk(study: Study, which: Q) -> tuple[Counter[Any], list[tuple[Any, ...]]]:
    """What `rated` reads, in half the time, since it makes no object for a rating and opens fewer labels.

    First, how many items have each rubric, number of raters, and list of (label, severity, is arbitration).
    Then each rating's item and rater, whether it is of concern, whether the rater is in the group (-1 if that
    is not known), and its rubric ("" for an arbitration).
    """
    items = study.items.filter(which, _IN_THE_PLAN)
    listed = list(items.values_list("pk", "author", "group", "rubric", "raters", "state"))
    counted = Rating.objects.filter(item__in=items, counts=True)
    rows = list(counted.values_list("item", "participant", *as_stored("label", "severity")))
    # Asked apart, since Django converts a boolean column row by row, which is slow on SQLite.
    finals = set(counted.filter(is_arbitration=True).values_list("item", "participant"))
    readers = _readers(study, {row[1] for each in (listed, rows) for row in each if row[1]})
    known = {row[0]: row for row in listed if row[1] is None or row[1] in readers}
    unanimous = {row[0] for row in listed if row[5] == "settled"} - {item for item, _ in finals}
    concerns = {name: load_rubric(name).concern for name in {row[3] for row in listed}}
    said: dict[int, tuple[Any, ...]] = dict.fromkeys(known, ())
    ratings = []
    for item, rater, label, severity in rows:
        if rater in readers and item in known:
            (unseal, declared), (_, _, group, rubric, _, _), earlier = readers[rater], known[item], said[item]
            label = earlier[0][0] if earlier and item in unanimous else unseal(label)
            is_final = (item, rater) in finals
            said[item] = (*earlier, (label, severity and unseal(severity), is_final))
            where = group in declared if group and declared is not None else -1
            ratings.append((item, rater, label == concerns[rubric], where, "" if is_final else rubric))
    return Counter((row[3], row[4], said[pk]) for pk, row in known.items()), ratings
