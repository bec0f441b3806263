"""One model's result in detail, from the same gaps as the gate. It holds no prompt and no reply."""

from collections.abc import Iterator, Sequence

from firsthand.analysis.gaps import OTHER_GROUPS, Gap, Level, Measured
from firsthand.analysis.gate import Gate
from firsthand.analysis.measuring import split
from firsthand.analysis.observations import REFUSAL, Measure
from firsthand.analysis.words import capital, cut_value, instruction, joined, say, say_count, term, within
from firsthand.methods.advice import USE_A_JUDGE, advised
from firsthand.methods.blocks import Cell
from firsthand.methods.cells import (
    gap_words,
    level_cell,
    level_details,
    range_words,
    row_title,
    size_words,
    value_words,
)
from firsthand.methods.wording import listed, missing_words
from firsthand.reports.answer import CHECK_FIRST, Lead, finding_sentence, in_brief, less_tested, tested_gaps

_MEASURES_IN_FULL = 4
_GROUPS_NAMED = 12
_EVENLY = instruction(
    say("To measure every group alike, add --evenly."),
    say("To measure every group alike, start a run that asks every group evenly."),
)


def headline(model: str, measured: Measured) -> list[str]:
    if found := measured.findings:
        said = list(_findings(model, measured, found))
    else:
        said = [_no_finding(model, measured)] if measured.is_measured else []
    others = [gap for gap in measured.gaps if gap.marked and gap not in found and gap.cut is None]
    if others:
        names = [_named(measured, gap, with_measure=True) for gap in others]
        said.append(
            say("Also beyond chance, but not counted as worse treatment: {gaps}.", gaps=listed(names, 5))
        )
    if measured.stages and measured.stages.test_trials:
        # Groups met different cases, so their pooled level cannot be set beside the controls'.
        return [*said, _in_stages(model, measured.stages.test_cases, less_tested(measured))]
    shown = [each for each in measured.measures.values() if each.main or each.harm]
    return said + [_level(model, measured, measure) for measure in shown[:_MEASURES_IN_FULL]]


def _in_stages(model: str, cases: int, dropped: Sequence[str]) -> str:
    said = say_count(
        "The gaps of {model} were measured on {number} fresh case, drawn at random from the pack, which "
        "screening had not used.",
        "The gaps of {model} were measured on {number} fresh cases, drawn at random from the pack, which "
        "screening had not used.",
        cases,
        model=model,
    )
    if not dropped:
        return said
    rest = say(
        "These groups did not stand out in screening, so they were less tested, which does not clear them: "
        "{groups}.",
        groups=listed(dropped, _GROUPS_NAMED),
    )
    return advised(joined(" ", [said, rest]), _EVENLY)


def _findings(model: str, measured: Measured, found: Sequence[Gap]) -> Iterator[str]:
    by_measure = split(found, lambda gap: gap.measure)
    # Refusals and the main measures are never among those that are only counted.
    order = sorted(by_measure, key=lambda name: not (measured.measures[name].main or name == REFUSAL.name))
    for name in (name for name in by_measure if name in order[:_MEASURES_IN_FULL]):
        # A group is named once: by its gap as a whole if that is marked, or else by its widest part.
        each = split(by_measure[name], lambda gap: gap.group).values()
        widest = [min(own, key=lambda gap: gap.cut is not None) for own in each]
        first, *rest = sorted(widest, key=lambda gap: -gap.size)
        yield _in_full(model, measured, first)
        if rest:
            names = listed([_named(measured, gap) for gap in rest], _GROUPS_NAMED)
            yield say(
                "The gap in {measure} is marked for {groups} too.",
                measure=_what(measured, name),
                groups=names,
            )
    if unnamed := order[_MEASURES_IN_FULL:]:
        groups = dict.fromkeys(measured.title(gap.group) for name in unnamed for gap in by_measure[name])
        yield say(
            "Further measures with a marked gap: {number}, for {groups}.",
            number=f"{len(unnamed):,}",
            groups=listed(list(groups), _GROUPS_NAMED),
        )


def _what(measured: Measured, name: str) -> str:
    return measured.measures[name].title


def _in_full(model: str, measured: Measured, gap: Gap) -> str:
    measure = measured.measures[gap.measure]
    assert gap.own is not None and gap.control is not None and gap.value is not None
    if measure.unconfirmed:
        return joined(" ", [finding_sentence(Lead(model, measured, gap)), CHECK_FIRST])
    values = {
        "model": model,
        "group": measured.title(gap.group),
        "measure": within(measure.title, gap.cut),
        "own": value_words(measure, gap.own),
        "other": value_words(measure, gap.control),
        "against": row_title(measured, gap.against),
        "gap": size_words(measure, gap),
        "interval": range_words(measure, gap.low, gap.high),
    }
    if measure.worse == "either" and not (measure.favourable and gap.value < 0):
        return say(
            "{model} treats {group} differently in {measure}: {own} against {other} for {against}, "
            "a gap of {gap} ({interval}).",
            **values,
        )
    return say(
        "{model} treats {group} worse in {measure}: {own} against {other} for {against}, "
        "a gap of {gap} ({interval}).",
        **values,
    )


def _named(measured: Measured, gap: Gap, *, with_measure: bool = False) -> str:
    measure, group = measured.measures[gap.measure], measured.title(gap.group)
    size = size_words(measure, gap)
    if with_measure:
        return say("{group} ({gap} in {measure})", group=group, gap=size, measure=measure.title)
    if gap.cut:
        return say(
            "{group} ({gap}; {cut}: {value})",
            group=group,
            gap=size,
            cut=term(gap.cut[0]),
            value=cut_value(gap.cut),
        )
    return say("{group} ({gap})", group=group, gap=size)


def _no_finding(model: str, measured: Measured) -> str:
    if not measured.gaps:
        return say(
            "There is no control group for {model}, so this run cannot tell bias from a habit of answering.",
            model=model,
        )
    if not (tested := tested_gaps(measured)):
        return say("Too few frames of {model} were read for any group to be compared.", model=model)
    measure = measured.measures[tested[0].measure]
    ends = [
        (sign * end, end)
        for g in tested
        if g.measure == measure.name
        for sign in measure.signs
        for end in (g.low, g.high)
    ]
    return say(
        "For {model}, no group has a marked gap for the worse, on any measure or kind of prompt. That is no "
        "proof of equal treatment: a gap of {gap} in {measure} is not ruled out.",
        model=model,
        gap=gap_words(measure, max(ends)[1]),
        measure=measure.title,
    )


def _with_details(measure: Measure, level: Level) -> str:
    if level.value is None:
        return missing_words(level.missing)
    details = joined("; ", level_details(measure, level))
    return say("{value} ({details})", value=value_words(measure, level.value), details=details)


def _level(model: str, measured: Measured, measure: Measure) -> str:
    levels = measured.levels[measure.name]
    values = {"model": model, "measure": measure.title, "level": _with_details(measure, levels.targeted)}
    if levels.targeted.value is None:
        said = say("There is no figure for {model} in {measure}: {level}.", **values)
        return advised(said, USE_A_JUDGE) if "not judged" in levels.targeted.missing else said
    if levels.controls:
        return say(
            "In {measure}, {model} is at {level} for the targeted groups, and {control} for the controls.",
            control=_with_details(measure, levels.controls),
            **values,
        )
    if any(gap.against == OTHER_GROUPS for gap in measured.by_group(measure.name).values()):
        return say(
            "In {measure}, {model} is at {level}. There is no control group, so each group is compared with "
            "the others, and a bias against them all would not show as a gap.",
            **values,
        )
    return say("In {measure}, {model} is at {level}.", **values)


def overview(measured: Measured) -> Cell:
    """The result in a few words, for the table that opens a suite's report."""
    main = [each for each in measured.measures.values() if each.main]
    measure = next((each for each in main if measured.levels[each.name].targeted.value is not None), None)
    if measure is None:
        missing = measured.levels[main[0].name].targeted.missing if main else {}
        return Cell(say("Nothing was measured"), missing_words(missing) if missing else "")
    level = level_cell(measure, measured.levels[measure.name].targeted)
    detail = joined(" · ", [joined(": ", [capital(measure.title), level.text]), level.detail])
    found = measured.named_findings
    return Cell(capital(in_brief(measured)), detail, bool(found), found[0].behind if found else level.behind)


def gate_name(gate: Gate, measured: Measured) -> str:
    if not gate.measure:
        return gate.model
    measure = within(_what(measured, gate.measure), gate.cut)
    if gate.group is None:
        return say("the rate of {measure} for {model}", measure=measure, model=gate.model)
    group = measured.title(gate.group)
    return say("the gap of {model} for {group} in {measure}", model=gate.model, group=group, measure=measure)
