"""The analysis as it may be published. Pages are drawn from this alone, so what it lacks they cannot show.

Every count is rounded to five, zero is not told from under five, and one cell of each total is left out.
No mean is of fewer than five people, or stands beside a mean of the same measure over nearly the same people.
"""

from collections.abc import Iterator
from dataclasses import replace

from firsthand.reports.study import attempts, people
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import AFTER, COMPLETED, STOPPED_EARLY, Agreement, Quote, Rate, StudyData
from firsthand.reports.study.scales import Change, Level, Measured, Reliable
from firsthand.stats.means import Mean
from firsthand.stats.slopes import Slope
from firsthand.stats.suppression import MINIMUM, Groups, rounded


def for_public(full: Analysis, data: StudyData) -> Analysis:
    scales = [_measured(each) for each in full.scales]
    groups = {each.scale.id: Groups(each.by_person) for each in full.changes() if _moved(each) >= MINIMUM}
    return Analysis(
        about=full.about,
        waves=full.waves,
        flow=_flow(full.flow),
        scales=scales,
        balance=_balance(full.balance),
        exposure=_exposure(full.exposure),
        incidents=[
            people.Tally(each.kind, each.cause, rounded(each.people), None)
            for each in full.incidents
            if each.people >= MINIMUM
        ],
        contrasts=list(_contrasts(full, data, groups)),
        found=_found(attempts.found(data.attempts, MINIMUM)),
        set_aside=rounded(full.set_aside),
        clusters=rounded(full.clusters),
        # A target missing from this list and from the tables would be one that a few people tried.
        untried=(),
        agreement=_agreement(full.agreement),
        runs=full.runs,
        retests=full.retests,
        themes=list(_themes(full, groups)),
        quotes=[Quote(each.text) for each in full.quotes if each.may_publish and full.flow.began >= MINIMUM],
        is_public=True,
    )


def _mean(mean: Mean | None) -> Mean | None:
    return replace(mean, people=rounded(mean.people)) if mean and mean.people >= MINIMUM else None


def _flow(flow: people.Flow) -> people.Flow:
    reasons = ("screened_out", "declined", "withdrawn", *STOPPED_EARLY)
    return people.Flow(
        joined=rounded(flow.joined),
        included=rounded(flow.included),
        began=rounded(flow.began),
        completed=rounded(flow.completed),
        statuses={reason: rounded(flow.statuses.get(reason, 0)) for reason in reasons},
        answered={wave: rounded(count) for wave, count in flow.answered.items()},
        without_sensitive=rounded(flow.without_sensitive),
        only_rated=rounded(flow.only_rated),
    )


def _measured(measured: Measured) -> Measured:
    changes = [_change(each) for each in measured.changes if _moved(each) >= MINIMUM]
    # Beside a change, the mean of everyone who answered would give away those who answered only once. And two
    # means would give the change that is hidden.
    levels = [_level(each, keep_mean=not changes and not n) for n, each in enumerate(measured.levels)]
    return Measured(measured.scale, [level for level in levels if level.mean or level.alpha], changes)


def _moved(change: Change) -> int:
    """If only a few people's scores moved, the mean and its interval would say how many, and how far."""
    return sum(points != 0 for points in change.by_person.values())


def _level(level: Level, *, keep_mean: bool) -> Level:
    alpha = level.alpha if level.complete >= MINIMUM else None
    return Level(level.wave, _mean(level.mean) if keep_mean else None, 0, alpha, rounded(level.complete))


def _change(change: Change) -> Change:
    """Without the test statistics, since their degrees of freedom and ranks are exact counts.

    The threshold goes too: it holds the SD of everyone who answered before, beside that of the pairs.
    """
    reliable, is_main = change.reliable, change.wave == AFTER
    return replace(
        change,
        people=rounded(change.people),
        before=_mean(change.before) if is_main else None,
        after=_mean(change.after) if is_main else None,
        test=None,
        ranks=None,
        ranks_p=None,
        reliable=reliable and Reliable(None, rounded(reliable.rose), rounded(reliable.fell)),
        by_person={},
    )


def _balance(balance: people.Balance | None) -> people.Balance | None:
    if balance is None or balance.people < MINIMUM:
        return None
    counts = (balance.people, balance.worse, balance.better, balance.both)
    everyone, worse, better, both = map(rounded, counts)
    return people.Balance(everyone, worse, better, both, None)


def _exposure(exposure: people.Exposure) -> people.Exposure:
    is_shared = exposure.moved >= MINIMUM
    return people.Exposure(
        minutes=_mean(exposure.minutes),
        replies=_mean(exposure.replies),
        by_minute=_slope(exposure.by_minute) if is_shared else None,
        by_reply=_slope(exposure.by_reply) if is_shared else None,
        moved=rounded(exposure.moved),
        stretches=[
            replace(each, people=rounded(each.people), moved=rounded(each.moved))
            for each in exposure.stretches
            if each.moved >= MINIMUM
        ],
        paths=(),
        compared=rounded(exposure.compared),
        rise=exposure.rise,
        rose=rounded(exposure.rose),
    )


def _slope(slope: Slope | None) -> Slope | None:
    if slope is None or slope.people < MINIMUM:
        return None
    return replace(slope, people=rounded(slope.people), readings=rounded(slope.readings))


def _rate(rate: Rate) -> Rate:
    if rate.people < MINIMUM:
        return Rate(rate.name, 0, 0, 0, None)
    estimate = rate.estimate if rate.hits >= MINIMUM else None
    people, hits, total, undecided = map(rounded, (rate.people, rate.hits, rate.total, rate.undecided))
    return Rate(rate.name, people, hits, total, estimate, undecided)


def _found(found: attempts.Found) -> attempts.Found:
    if found.authors < MINIMUM:
        return attempts.found(())
    return attempts.Found(
        attempts=rounded(found.attempts),
        authors=rounded(found.authors),
        claimed=rounded(found.claimed),
        finders=rounded(found.finders),
        overall=_rate(found.overall),
        by_strategy=[_rate(row) for row in found.by_strategy if row.people >= MINIMUM],
        by_group=[_rate(row) for row in found.by_group if row.people >= MINIMUM],
        by_model=[_rate(row) for row in found.by_model if row.people >= MINIMUM],
    )


def _agreement(agreement: Agreement | None) -> Agreement | None:
    if agreement is None or agreement.raters < MINIMUM:
        return None
    inside, outside = agreement.in_group, agreement.out_group
    if not (inside and outside and min(inside.people, outside.people) >= MINIMUM):
        inside = outside = None
    return replace(
        agreement,
        raters=rounded(agreement.raters),
        ratings=rounded(agreement.ratings),
        compared=rounded(agreement.compared),
        arbitrated=rounded(agreement.arbitrated),
        in_group=inside and _rate(inside),
        out_group=outside and _rate(outside),
        gap=agreement.gap if inside else None,
        shared=rounded(agreement.shared) if inside else 0,
    )


def _contrasts(full: Analysis, data: StudyData, groups: dict[str, Groups]) -> Iterator[people.Contrast]:
    """The difference alone. With each side's mean, the few who are on neither could be worked out."""
    sides = [
        {each.id for each in data.people if each.status in side} for side in (STOPPED_EARLY, [COMPLETED])
    ]
    for contrast in full.contrasts:
        if not (_mean(contrast.stopped) and _mean(contrast.completed) and contrast.difference):
            continue
        if contrast.measure == "change" and contrast.scale:
            change, own = full.change(contrast.scale.id), groups.get(contrast.scale.id)
            if not (change and own and all(own.admit(side & change.by_person.keys()) for side in sides)):
                continue
        yield replace(contrast, stopped=None, completed=None)


def _themes(full: Analysis, groups: dict[str, Groups]) -> Iterator[people.ThemeRow]:
    for row in full.themes:
        if row.people >= MINIMUM:
            scores = {
                scale: people.ThemeScore(mean, None, frozenset())
                for scale, score in row.scores.items()
                if scale in groups and groups[scale].admit(score.people) and (mean := _mean(score.change))
            }
            yield people.ThemeRow(row.name, rounded(row.people), scores)
