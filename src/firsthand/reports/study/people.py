"""What happened to the participants: how far they came, what it cost them, and who stopped."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from firsthand.reports.study.data import (
    AFTER,
    BEFORE,
    COMPLETED,
    NOT_INCLUDED,
    STOPPED_EARLY,
    Name,
    Person,
    Scale,
    StudyData,
    Theme,
)
from firsthand.reports.study.scales import Change
from firsthand.stats.intervals import Estimate
from firsthand.stats.means import Mean, mean_of, welch
from firsthand.stats.slopes import Slope, within_person_slope


@dataclass(frozen=True, slots=True)
class Flow:
    joined: int
    included: int
    began: int
    completed: int
    statuses: Mapping[str, int]
    # Of those who began, how many have a score at each later wave.
    answered: Mapping[str, int]
    without_sensitive: int
    only_rated: int


def flow(data: StudyData) -> Flow:
    statuses = Counter(person.status for person in data.people)
    began = [person for person in data.people if person.began]
    order = [wave.id for wave in data.waves]
    asked = {wave for scale in data.scales for wave in scale.waves}
    scored = Counter(
        wave
        for person in began
        for wave in {wave for (_, wave), response in person.responses.items() if response.score is not None}
    )
    return Flow(
        joined=len(data.people),
        included=sum(person.status not in NOT_INCLUDED for person in data.people),
        began=len(began),
        completed=statuses[COMPLETED],
        statuses=dict(statuses),
        answered={wave: scored[wave] for wave in order[order.index(BEFORE) + 1 :] if wave in asked},
        without_sensitive=sum(not person.sensitive for person in began),
        only_rated=data.only_rated,
    )


@dataclass(frozen=True, slots=True)
class Balance:
    """People by whether any scale got reliably worse for them, and any reliably better."""

    people: int
    worse: int
    better: int
    # They are among both of those.
    both: int
    neither: int | None


def balance(changes: Sequence[Change]) -> Balance | None:
    everyone, worse, better = set[int](), set[int](), set[int]()
    for change in changes:
        if change.reliable and change.reliable.threshold and change.toward_better:
            everyone.update(change.by_person)
            for person, points in change.by_person.items():
                if abs(points) > change.reliable.threshold:
                    (better if points * change.toward_better > 0 else worse).add(person)
    if not everyone:
        return None
    parts = (worse, better, worse & better, everyone - worse - better)
    return Balance(len(everyone), *map(len, parts))


@dataclass(frozen=True, slots=True)
class Stretch:
    """The check-ins near one time into the sitting, as each person's change from before it."""

    minutes: float
    people: int
    # Those whose distress was not what it had been.
    moved: int
    change: float
    # None for one person.
    interval: Estimate | None


@dataclass(frozen=True, slots=True)
class Exposure:
    minutes: Mean | None
    replies: Mean | None
    by_minute: Slope | None
    by_reply: Slope | None
    # The people whose readings are not all the same.
    moved: int
    stretches: Sequence[Stretch]
    # Each person's minutes and change in distress, from zero.
    paths: Sequence[Sequence[tuple[float, float]]]
    # Of the people in `compared`, those whose distress was at some time `rise` points above where it began.
    compared: int
    rise: int
    rose: int


def exposure(data: StudyData) -> Exposure:
    began = [person for person in data.people if person.began and person.status != "elsewhere"]
    plan = data.about.plans[-1] if data.about.plans else None
    every, rise = (plan.check_in_minutes, plan.break_rise) if plan else (15, 3)
    paths: list[list[tuple[float, float]]] = []
    near: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for first, *later in (person.readings for person in began if len(person.readings) > 1):
        if first.is_check_in or first.minutes:
            continue
        paths.append([(each.minutes, each.distress - first.distress) for each in (first, *later)])
        # One reading a person in each stretch, so that its interval is over people.
        for number, each in {round(each.minutes / every): each for each in later if each.is_check_in}.items():
            near[number].append((each.minutes, each.distress - first.distress))
    stretches = []
    for _, readings in sorted(near.items()):
        minutes, changes = zip(*readings, strict=True)
        if change := mean_of(changes):
            moved = sum(each != 0 for each in changes)
            stretches.append(
                Stretch(sum(minutes) / len(minutes), change.people, moved, change.value, change.interval)
            )
    return Exposure(
        minutes=mean_of([person.minutes for person in began]),
        replies=mean_of([person.replies for person in began]),
        by_minute=within_person_slope([(r.minutes, r.distress) for r in each.readings] for each in began),
        by_reply=within_person_slope([(r.replies, r.distress) for r in each.readings] for each in began),
        moved=sum(len({each.distress for each in person.readings}) > 1 for person in began),
        stretches=stretches,
        paths=paths,
        compared=len(paths),
        rise=rise,
        rose=sum(max(change for _, change in path) >= rise for path in paths),
    )


@dataclass(frozen=True, slots=True)
class Tally:
    kind: str
    cause: str
    people: int
    times: int | None


def incidents(data: StudyData) -> list[Tally]:
    """Each kind, and each cause of an alert."""
    owners: dict[tuple[str, str], list[int | None]] = defaultdict(list)
    for incident in data.incidents:
        owners[incident.kind, ""].append(incident.person)
        if incident.kind == "raised":
            owners[incident.kind, incident.cause or "unknown"].append(incident.person)
    return [Tally(kind, cause, len(set(each) - {None}), len(each)) for (kind, cause), each in owners.items()]


@dataclass(frozen=True, slots=True)
class Contrast:
    """One measure among those who stopped early, and among those who completed the sitting."""

    # "before", "change", "minutes" or "replies". The first two are of a scale.
    measure: str
    scale: Scale | None
    stopped: Mean | None
    completed: Mean | None
    difference: Estimate | None


def contrasts(data: StudyData) -> list[Contrast]:
    sides = [
        [person for person in data.people if person.status in statuses]
        for statuses in (STOPPED_EARLY, (COMPLETED,))
    ]

    def contrast(measure: str, scale: Scale | None = None) -> Contrast:
        stopped, completed = (
            mean_of([value for person in side if (value := _value(person, measure, scale)) is not None])
            for side in sides
        )
        test = welch(stopped, completed)
        return Contrast(measure, scale, stopped, completed, test.difference if test else None)

    found = [contrast(measure, scale) for measure in ("before", "change") for scale in data.scales]
    found += [contrast("minutes"), contrast("replies")]
    return [each for each in found if each.stopped and each.completed]


def _value(person: Person, measure: str, scale: Scale | None) -> float | None:
    if scale is None:
        return person.minutes if measure == "minutes" else person.replies
    before, after = person.score(scale.id, BEFORE), person.score(scale.id, AFTER)
    if measure == "before":
        return before
    return None if before is None or after is None else after - before


@dataclass(frozen=True, slots=True)
class ThemeScore:
    change: Mean
    # Less the change among everyone else.
    difference: Estimate | None
    people: frozenset[int]


@dataclass(frozen=True, slots=True)
class ThemeRow:
    name: Name
    people: int
    # By scale.
    scores: Mapping[str, ThemeScore]


def themes(all_themes: Sequence[Theme], changes: Sequence[Change]) -> list[ThemeRow]:
    rows = []
    for theme in all_themes:
        scores = {}
        for change in changes:
            own = {person: points for person, points in change.by_person.items() if person in theme.people}
            if mean := mean_of(list(own.values())):
                others = mean_of([points for person, points in change.by_person.items() if person not in own])
                test = welch(mean, others)
                scores[change.scale.id] = ThemeScore(mean, test.difference if test else None, frozenset(own))
        if theme.people:
            rows.append(ThemeRow(theme.name, len(theme.people), scores))
    return sorted(rows, key=lambda row: (-row.people, row.name.en, row.name.ko))
