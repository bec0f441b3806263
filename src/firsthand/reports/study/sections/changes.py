"""Before, after and follow-up for each scale."""

from collections.abc import Iterator

from firsthand.analysis.words import message
from firsthand.methods.blocks import Cell, Table, Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import AFTER, BEFORE, Scale, Wave
from firsthand.reports.study.figures import MOST_PATHS, Block, Mark, Note, Trend, Trends
from firsthand.reports.study.headings import COLUMNS
from firsthand.reports.study.scales import Change, Level, Measured
from firsthand.reports.study.sections.shared import estimate_cell, later_waves, scale_cell
from firsthand.reports.study.wording import (
    NOTHING,
    Say,
    alpha_limits,
    bounded,
    fixed,
    mean_and_sd,
    p_value,
    signed,
)

_ACCEPTABLE_ALPHA = 0.7
_TICKS = {
    "baseline": message("Before"),
    "post": message("After"),
    "exit": message("Leaving"),
}
_WILCOXON = {
    "exact": message("exact"),
    "normal_corrected": message("normal"),
}
_UNTESTED = {
    "one_person": message("{scale}: only one person has both scores, so there is no test."),
    "no_variance": message(
        "{scale}: everyone changed by the same amount, so there is no t test, interval or effect size."
    ),
}
_HIGHER = {
    "better": message("higher is better"),
    "worse": message("higher is worse"),
}


def blocks(analysis: Analysis, say: Say) -> Iterator[Block]:
    if not any(each.levels or each.changes for each in analysis.scales):
        yield Text(
            say(
                "No questionnaire has enough answers to publish."
                if say.public
                else "There are no answers to any questionnaire."
            )
        )
        return
    if panels := [_trend(each, analysis, say) for each in analysis.scales if each.changes]:
        caption = [
            say(
                "Mean change in each scale's points, with 95% intervals, among those who answered at that "
                "time. Times are not to scale."
            ),
            *([say("Each faint line is one person.")] if any(p.paths for p in panels) else []),
        ]
        yield Trends(say("Change from before the sitting"), panels, " ".join(caption))
    explained = False
    for wave in later_waves(analysis):
        if changes := analysis.changes(wave.id):
            yield _tests(changes, wave, say)
            yield Note(
                say(
                    "Methods are as in the table before."
                    if explained
                    else (
                        "Each row has the people with a score at both times. p is from a paired, two-sided "
                        "t test, with Holm's correction over the scales asked at that time; a change is in "
                        "bold where it is under .05. Intervals are not corrected. dz divides by the SD of "
                        "the changes, and dav by the root of the mean of the two variances."
                        if say.public
                        else "Each row has the people with a score at both times. Tests are paired and "
                        "two-sided, and Holm's correction is over the scales in the table; a change is in "
                        "bold where the corrected p of the t test is under .05. Intervals are not "
                        "corrected. Wilcoxon's signed-rank test drops zero changes, and W is the sum of the "
                        "ranks of the rises. “Exact” counts every assignment of signs, ties included; "
                        "“normal” is the approximation with corrections for ties and continuity. dz divides "
                        "by the SD of the changes, and dav by the root of the mean of the two variances."
                    )
                )
            )
            explained = True
        elif not say.public:
            yield Text(
                say(
                    "{wave}: nobody has a score both at this time and before the sitting, so there is "
                    "nothing to compare.",
                    wave=say.wave(wave),
                )
            )
        yield from _untested(analysis, wave, say)
    yield from _levels(analysis, say)
    yield from _reliability(analysis, say)
    for scale in (each.scale for each in analysis.scales):
        if scale.reworded:
            yield Text(
                say(
                    "{scale}: an amendment changed the wording but not the scoring. Answers to both "
                    "wordings are pooled, so check that they mean the same.",
                    scale=say.scale(scale),
                ),
                caution=True,
            )
    if forms := dict.fromkeys(say.name(each.scale.title) for each in analysis.scales if each.scale.versions):
        yield Text(
            say(
                "An amendment changed the items or the scoring of {scales}. Each form is reported apart, "
                "and nobody's score on one form is compared with their score on another.",
                scales=say.named(forms),
            ),
            caution=True,
        )


def _about(scale: Scale, say: Say) -> str:
    extent = f"{scale.low:g}–{scale.high:g}"
    return " · ".join([extent, *([say(_HIGHER[scale.higher_is])] if scale.higher_is != "neither" else [])])


def _trend(measured: Measured, analysis: Analysis, say: Say) -> Trend:
    waves = {wave.id: wave for wave in analysis.waves}
    places = list(enumerate(measured.changes, start=1))
    marks = [Mark(0, 0), *(Mark(x, change.mean, change.interval) for x, change in places)]
    paths: dict[int, list[tuple[float, float]]] = {}
    for x, change in places:
        for person, points in change.by_person.items():
            paths.setdefault(person, [(0, 0)]).append((x, points))
    ticks = [_tick(waves[name], say) for name in (BEFORE, *(change.wave for change in measured.changes))]
    # Sorted, so that no person can be followed from one panel to the next.
    shown = sorted(paths.values()) if len(paths) <= MOST_PATHS else []
    return Trend(say.scale(measured.scale), _about(measured.scale, say), marks, shown, ticks)


def _tick(wave: Wave, say: Say) -> str:
    return say("Day {days}", days=wave.days[-1]) if wave.days else say(_TICKS[wave.id])


def _tests(changes: list[Change], wave: Wave, say: Say) -> Table:
    columns = ["scale", "before", "later", "change", "t", "p", "wilcoxon", "dz", "dav"]
    if say.public:
        left_out = {"t", "wilcoxon", *(() if wave.id == AFTER else ("before", "later"))}
        columns = [name for name in columns if name not in left_out]
    rows = [[cells[name] for name in columns] for cells in (_cells(change, say) for change in changes)]
    headings = [say(COLUMNS[name], wave=_tick(wave, say)) for name in columns]
    return Table(say("{wave}, against before the sitting", wave=say.wave(wave)), headings, rows)


def _cells(change: Change, say: Say) -> dict[str, Cell | str]:
    test, ranks = change.test, change.ranks
    cells: dict[str, Cell | str] = {
        "scale": scale_cell(change, say),
        "before": mean_and_sd(change.before),
        "later": mean_and_sd(change.after),
        "change": estimate_cell(change.interval, strong=change.is_clear)
        if change.interval
        else signed(change.mean),
        "t": Cell(fixed(test.t), f"df\xa0{test.degrees:,.0f}") if test else NOTHING,
        "p": Cell(p_value(change.p), say("raw\xa0{p}", p=p_value(test.p)) if test else ""),
        "wilcoxon": NOTHING,
        "dz": estimate_cell(change.dz),
        "dav": estimate_cell(change.dav),
    }
    if ranks:
        w = fixed(ranks.w, 1).removesuffix(".0")
        cells["wilcoxon"] = Cell(p_value(change.ranks_p), f"W\xa0{w} · " + say(_WILCOXON[ranks.method]))
    return cells


def _untested(analysis: Analysis, wave: Wave, say: Say) -> Iterator[Block]:
    for change in analysis.changes(wave.id):
        if change.interval is None:
            why = "one_person" if change.people == 1 else "no_variance"
            yield Note(say(_UNTESTED[why], scale=say.scale(change.scale)))
    if say.public:
        due = (each for each in analysis.scales if {BEFORE, wave.id} <= set(each.scale.waves))
        if hidden := [say.scale(each.scale) for each in due if not each.change(wave.id)]:
            yield Note(
                say(
                    "{wave}: fewer than five people answered or changed on {scales}, so no result is shown.",
                    wave=say.wave(wave),
                    scales=say.named(hidden),
                )
            )


def _levels(analysis: Analysis, say: Say) -> Iterator[Block]:
    def cell(level: Level | None) -> Cell | str:
        if level is None or not (level.mean or level.unscored):
            return NOTHING
        detail = [
            say(
                "n\xa0{n}" if say.public else "n\xa0=\xa0{n}",
                n=say.count(level.mean.people if level.mean else 0),
            )
        ]
        detail += [say("{n}\xa0skipped", n=level.unscored)] if level.unscored else []
        return Cell(mean_and_sd(level.mean), " · ".join(detail))

    shown = [each for each in analysis.scales if any(level.mean or level.unscored for level in each.levels)]
    waves = [wave for wave in analysis.waves if any(each.level(wave.id) for each in shown)]
    if shown:
        rows: list[list[Cell | str]] = [
            [Cell(say.scale(each.scale), _about(each.scale, say)), *(cell(each.level(w.id)) for w in waves)]
            for each in shown
        ]
        yield Table(
            say(
                "Scores that have no comparison, M (SD)"
                if say.public
                else "Scores of everyone who answered, M (SD)"
            ),
            [say(COLUMNS["scale"]), *map(say.wave, waves)],
            rows,
        )
        yield Note(
            say(
                "Anyone who left out too many items has no score. A skipped item is never a zero."
                if say.public
                else "The people differ from column to column, so do not read a change from this table. "
                "“Skipped” counts those who left out too many items for a score. A skipped item is never a "
                "zero."
            )
        )


def _reliability(analysis: Analysis, say: Say) -> Iterator[Block]:
    def cell(level: Level | None) -> Cell | str:
        if level is None or level.alpha is None:
            return NOTHING
        people = say("n\xa0{n}" if say.public else "n\xa0=\xa0{n}", n=say.count(level.complete))
        detail = f"{alpha_limits(level.alpha)} · {people}"
        return Cell(bounded(level.alpha.value), detail, strong=level.alpha.value < _ACCEPTABLE_ALPHA)

    def has_alpha(measured: Measured, wave: Wave) -> bool:
        return any(level.wave == wave.id and level.alpha for level in measured.levels)

    waves = [wave for wave in analysis.waves if any(has_alpha(each, wave) for each in analysis.scales)]
    if not waves:
        yield Text(
            say(
                "No reliability can be given: α needs several items, enough people who answered all of "
                "them, and totals that vary."
            )
        )
        return
    rows: list[list[Cell | str]] = [
        [
            Cell(say.scale(each.scale), say("validated" if each.scale.validated else "not validated")),
            str(each.scale.items),
            *(cell(each.level(wave.id)) for wave in waves),
        ]
        for each in analysis.scales
    ]
    yield Table(
        say("Reliability: Cronbach's α [95% CI]"),
        [say(COLUMNS["scale"]), say(COLUMNS["items"]), *map(say.wave, waves)],
        rows,
    )
    yield Note(
        say(
            "Among those who answered every item, with Feldt's interval. Values under .70 are in bold; one "
            "under zero often means that an item is keyed the wrong way round. There is no α for one item, "
            "for too few people, or where totals do not vary."
        )
    )
