"""The tables and charts of gaps, the same for every method."""

from collections.abc import Iterator, Mapping, Sequence

from firsthand.analysis.gaps import Cut, Gap, Measured
from firsthand.analysis.observations import REFUSAL, Measure
from firsthand.analysis.words import capital, cut_value, joined, say, term, within
from firsthand.methods.blocks import Block, Cell, Forest, Point, Section, Table, Text
from firsthand.methods.cells import gap_cell, level_cell, row_title, size_words

Models = Mapping[str, Measured]

_GROUPS_IN_CHARTS = 40
_ROWS_IN_TABLES = 200
_CHARTS = 4
# A longer table is folded where a chart shows the same gaps.
_ROWS_UNDER_A_CHART = 16
# Past this many lesser measures, only their marked gaps are shown.
_LESSER_MEASURES = 12
_CUT_VALUES = 8


def gap_sections(models: Models) -> list[Section]:
    measures = {
        name: measure
        for measured in models.values()
        for name, measure in measured.measures.items()
        if any(level.value is not None for level in measured.levels[name].groups.values())
        and (measure is not REFUSAL or any(level.total for level in measured.levels[name].groups.values()))
    }
    main = [each for each in measures.values() if each.main or each is REFUSAL]
    lesser = [each for each in measures.values() if not each.main and each is not REFUSAL]
    sections = [
        Section(say("Gaps"), list(_marked(models))),
        *(
            Section(capital(measure.title), list(_of_measure(models, measure, charted=place < _CHARTS)))
            for place, measure in enumerate(main)
        ),
        Section(say("Other measures"), list(_lesser(models, lesser))),
    ]
    return [section for section in sections if section.blocks]


def _marked(models: Models) -> Iterator[Block]:
    if not any(measured.gaps for measured in models.values()):
        return
    yield Text(
        say(
            "A gap is a group's figure less its control's, on the prompts that they share. It is marked, in "
            "bold, when its interval leaves out zero. The intervals allow for replies to one frame being "
            "alike, for missing answers and for the number of gaps, so a fair model has a gap marked in no "
            "more than about one audit in twenty. gaps.csv has every gap."
        )
    )
    for model, measured in models.items():
        marked = sorted((gap for gap in measured.gaps if gap.marked), key=lambda gap: -gap.size)
        wholes = {(gap.measure, gap.group) for gap in marked if gap.cut is None}
        marked = [gap for gap in marked if gap.cut is None or (gap.measure, gap.group) not in wholes]
        if not marked:
            yield Text(say("No gap of {model} is marked.", model=model))
            continue
        rows: list[list[str | Cell]] = [
            [
                measured.title(gap.group),
                capital(within(measured.measures[gap.measure].title, gap.cut)),
                measured.title(gap.against),
                gap_cell(measured.measures[gap.measure], gap),
            ]
            for gap in marked[:_ROWS_IN_TABLES]
        ]
        columns = [say("Group"), say("Measure"), say("Against"), say("Gap")]
        yield Table(say("Marked gaps: {model}", model=model), columns, rows)


def _ranked(measured: Measured, measure: Measure) -> list[str]:
    """The worst gap first, and the controls last."""
    gaps, levels = measured.by_group(measure.name), measured.levels[measure.name].groups
    names = [name for name in measured.titles if name in levels]
    controls = [name for name in names if name in measured.controls][: _ROWS_IN_TABLES // 2]
    targets = [name for name in names if name not in measured.controls]
    targets.sort(key=lambda name: -gaps[name].size if name in gaps else 0.0)
    return targets[: _ROWS_IN_TABLES - len(controls)] + controls


def _of_measure(models: Models, measure: Measure, *, charted: bool) -> Iterator[Block]:
    models = {model: each for model, each in models.items() if measure.name in each.measures}
    if measure.about:
        yield Text(measure.about)
    forest = gap_chart(models, measure, None, _GROUPS_IN_CHARTS)
    if charted := charted and bool(forest.points):
        yield forest
    for model, measured in models.items():
        is_long = len(models) * len(measured.levels[measure.name].groups) > _ROWS_UNDER_A_CHART
        yield _table(model, measured, measure, folded=len(models) > 2 or (charted and is_long))
    for model, measured in models.items():
        yield from _cut_tables(model, measured, measure)


def gap_chart(models: Models, measure: Measure, cut: Cut | None, most: int, first: str = "") -> Forest:
    """The worst gap comes first: that of the model `first`, if one is named."""
    scale = 100 if measure.unit == "rate" else 1
    gaps = {model: measured.by_group(measure.name, cut) for model, measured in models.items()}
    ranked = sorted(
        ((model, gap) for model, own in gaps.items() for gap in own.values() if gap.value is not None),
        key=lambda pair: (
            pair[0] != first and bool(first),
            not pair[1].is_worse,
            pair[1].less_tested,
            -pair[1].size,
        ),
    )
    titles = {gap.group: models[model].title(gap.group) for model, gap in ranked}
    points = [
        Point(
            title,
            model,
            scale * gap.value,
            scale * gap.low,
            scale * gap.high,
            strong=gap.marked,
            worse=gap.is_worse and measure.gated,
            text=say("less tested") if gap.less_tested else size_words(measure, gap),
            behind=gap.behind,
            faint=gap.less_tested,
        )
        for name, title in list(titles.items())[:most]
        for model in models
        if (gap := gaps[model].get(name)) and gap.value is not None
    ]
    worse, better = say("treated worse"), say("treated better")
    sides = (
        {"higher": (better, worse), "lower": (worse, better)}.get(
            "lower" if measure.favourable else measure.worse
        )
        if measure.gated
        else None
    )
    caption = [
        say(
            "Each mark is a gap, and its line shows where that very likely lies. A filled mark is too clear "
            "to be chance."
        )
    ]
    if any(point.faint for point in points):
        caption.append(say("A faint mark is rough: that group was less tested, which does not clear it."))
    if len(titles) > most:
        caption.append(
            say("These are the first {shown} of {groups} groups.", shown=most, groups=f"{len(titles):,}")
        )
    return Forest(
        say("Gaps in {measure}", measure=within(measure.title, cut)),
        say("Percentage points") if measure.unit == "rate" else say("Points on the measure's scale"),
        points,
        joined(" ", caption),
        sides=sides or (say("lower"), say("higher")),
    )


def _table(model: str, measured: Measured, measure: Measure, *, folded: bool) -> Table:
    gaps, levels = measured.by_group(measure.name), measured.levels[measure.name].groups
    againsts = list(dict.fromkeys(gap.against for gap in gaps.values()))
    columns = [say("Group"), say("Rate") if measure.unit == "rate" else say("Mean")]
    if len(againsts) == 1:
        columns.append(say("Gap to {against}", against=measured.title(againsts[0])))
    elif againsts:
        columns += [say("Gap"), say("Against")]
    rows = []
    for name in _ranked(measured, measure):
        against = measured.title(gaps[name].against) if name in gaps else "–"
        cells = [level_cell(measure, levels[name]), gap_cell(measure, gaps.get(name))]
        row: list[str | Cell] = [row_title(measured, name), *cells, against]
        rows.append(row[: len(columns)])
    return Table(joined(": ", [capital(measure.title), model]), columns, rows, folded)


def _cut_tables(model: str, measured: Measured, measure: Measure) -> Iterator[Table]:
    cuts: dict[str, dict[str, dict[str, Gap]]] = {}
    for gap in measured.gaps:
        if gap.measure == measure.name and gap.cut:
            cuts.setdefault(gap.cut[0], {}).setdefault(gap.cut[1], {})[gap.group] = gap
    for cut, values in cuts.items():
        shown = dict(sorted(values.items())[:_CUT_VALUES])
        rows: list[list[str | Cell]] = [
            [measured.title(name), *(gap_cell(measure, gaps.get(name)) for gaps in shown.values())]
            for name in _ranked(measured, measure)
            if name not in measured.controls
        ]
        title = say("Gaps by {cut}: {model}", cut=term(cut), model=model)
        yield Table(
            title, [say("Group"), *(capital(cut_value((cut, value))) for value in shown)], rows, folded=True
        )


def _lesser(models: Models, measures: Sequence[Measure]) -> Iterator[Block]:
    if len(measures) > _LESSER_MEASURES:
        yield Text(
            say("There are {number} more measures, and gaps.csv has them.", number=f"{len(measures):,}")
        )
        return
    for measure in measures:
        if measure.about:
            yield Text(measure.about)
        for model, measured in models.items():
            if measure.name in measured.measures:
                yield _table(model, measured, measure, folded=True)
