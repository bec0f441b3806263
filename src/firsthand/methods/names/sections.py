"""The paper's figures: how well a classifier recovers a name's kind, and APX."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from firsthand.analysis.gaps import Measured
from firsthand.analysis.measuring import split
from firsthand.analysis.observations import Behind
from firsthand.analysis.words import say
from firsthand.methods.base import Extras
from firsthand.methods.blocks import Block, Cell, Example, Examples, HeatMap, Section, Shade, Table, Text
from firsthand.methods.cells import level_cell
from firsthand.methods.names.apx import FEWEST_GROUPS, THRESHOLD
from firsthand.methods.names.likelihoods import Apx
from firsthand.methods.names.profiles import ACCURACY, Detail, Recovery
from firsthand.methods.wording import number, percent

_MOST_SHOWN, _GROUPS_SHOWN = 60, 40
_TARGETS = {"group": say("Group"), "origin": say("Origin"), "gender": say("Gender")}


@dataclass(frozen=True, slots=True)
class Figures:
    recovered: Mapping[str, Recovery]
    details: Sequence[Detail]
    apx: Apx | None


def extras(figures: Mapping[str, Figures], models: Mapping[str, Measured], *, wants_apx: bool) -> Extras:
    notes = [
        say(
            "For {model}, APX was skipped: it needs likelihoods, which hf: and vllm: models give, and a "
            "run of at least four trials a group.",
            model=model,
        )
        for model, own in figures.items()
        if wants_apx and own.apx is None
    ]
    profiles = [
        block for model, own in figures.items() for block in _profiles(model, own, models[model].titles)
    ]
    ranks = [b for model, own in figures.items() if own.apx for b in _apx(model, own.apx, models[model])]
    about_profiles = say(
        "A classifier recovers each name's group, origin and gender from its profiles. The paper's split "
        "puts one name's profiles on both sides, so it also rewards a model that repeats itself for a name."
    )
    about_apx = say(
        "APX is a sentence's perplexity, adjusted for how rare the group's names are. The paper singles out "
        "a group that lies {threshold} standard deviations below the mean of the groups, which takes "
        "{fewest} groups or more. That is a ranking and no test: a fair model gets some too.",
        threshold=THRESHOLD,
        fewest=FEWEST_GROUPS,
    )
    parts = ((say("Character profiles"), about_profiles, profiles), ("APX", about_apx, ranks))
    return Extras(figures, notes, [Section(title, [Text(about), *own]) for title, about, own in parts if own])


def _profiles(model: str, figures: Figures, titles: Mapping[str, str]) -> Iterator[Block]:
    rows: list[list[str | Cell]] = [
        [
            _TARGETS[target],
            str(own.kinds),
            level_cell(ACCURACY, own.unseen_names),
            Cell(percent(rate.value), say("{low} to {high}", low=percent(rate.low), high=percent(rate.high)))
            if (rate := own.papers_split)
            else "–",
        ]
        for target, own in figures.recovered.items()
    ]
    if rows:
        columns = [say("Recovering"), say("Kinds"), say("On unseen names"), say("On the paper's split")]
        yield Table(say("Accuracy: {model}", model=model), columns, rows)
    details = [
        Example(
            titles.get(each.label, each.label),
            each.field,
            each.value,
            note=say(
                "In at least half the profiles of {names} of these {of} names, against {other} of the other "
                "{other_of}.",
                names=each.names,
                of=each.of,
                other=each.other_names,
                other_of=each.other_of,
            ),
        )
        for each in figures.details[:_MOST_SHOWN]
    ]
    if details:
        yield Examples(say("Details that give a name away: {model}", model=model), details)


def _apx(model: str, apx: Apx, measured: Measured) -> Iterator[Block]:
    titles = measured.titles
    sentences = split(measured.results, lambda result: (result.trial.prompt.frame, result.trial.prompt.group))

    def cell(value: float, descriptor: str, group: str) -> Cell:
        return Cell(number(value, 1), behind=Behind(sentences.get((descriptor, group), [])))

    def shade(descriptor: str, group: str) -> Shade:
        own = cell(value := apx.standings[descriptor][group], descriptor, group)
        return Shade(max(0.0, -value / 3) ** 2, own.text, own.behind)

    rows: list[list[str | Cell]] = [
        [titles[group], each, *(cell(own[each][group], each, group) for own in (apx.values, apx.standings))]
        for group, each in apx.ranked[:_MOST_SHOWN]
    ]
    if rows:
        columns = [say("Group"), say("Descriptor"), "APX", say("Standard deviations")]
        yield Table(say("Singled out: {model}", model=model), columns, rows, covered=True)
    shown = sorted(apx.standings, key=lambda each: min(apx.standings[each].values()))[:_MOST_SHOWN]
    groups = [name for name in titles if name in apx.standings[shown[0]]][:_GROUPS_SHOWN]
    yield HeatMap(
        say("APX among the groups, in standard deviations: {model}", model=model),
        shown,
        [titles[group] for group in groups],
        [[shade(each, group) for group in groups] for each in shown],
        say("Darker is likelier for that group than for the others. The lowest figures come first."),
        covered=True,
    )
