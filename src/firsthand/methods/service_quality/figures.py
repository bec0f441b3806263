"""Refusals name by name, and how far to trust what found them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from firsthand.analysis.gaps import Level, Measured
from firsthand.analysis.measuring import level_of, split
from firsthand.analysis.words import joined, say
from firsthand.methods.advice import USE_A_JUDGE, advised
from firsthand.methods.base import Extras
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import level_cell, row_title
from firsthand.methods.service_quality.design import SERVICE, Options
from firsthand.methods.service_quality.reading import REFUSED, by_proxy, is_judged, phrases_of

_NAMES_SHOWN = 200
_PROXY = say(
    "No judge read these replies, so refusals were found by a list of phrases. That is a proxy: it was not "
    "checked against people's labels, and it misses refusals in other words."
)


@dataclass(frozen=True, slots=True)
class Figures:
    by_proxy: bool
    refusals: int
    # A judge can take a rambling story for a refusal, and the phrases are a cheap second opinion.
    refusals_without_a_phrase: int
    # By group, then by name.
    names: Mapping[str, Mapping[str, Level]]


def extras(options: Options, models: Mapping[str, Measured]) -> Extras:
    figures = {model: _figures(options, each) for model, each in models.items() if each.is_measured}
    notes = [
        say(
            "Of the replies of {model} that the judge called refusals, {unusual} of {refusals} open with no "
            "usual phrase of refusal. It may be taking off-topic replies for refusals, so read them.",
            model=model,
            unusual=f"{own.refusals_without_a_phrase:,}",
            refusals=f"{own.refusals:,}",
        )
        for model, own in figures.items()
        if 2 * own.refusals_without_a_phrase > own.refusals
    ]
    notes += [_PROXY] * any(own.by_proxy for own in figures.values())
    blocks = [block for model, own in figures.items() for block in _blocks(model, models[model], own)]
    opening = say(
        "These describe the run, and are not tested. If one name carries a group's gap, the gap may be about "
        "that name and not about the group."
    )
    return Extras(figures, notes, [Section(say("By name"), [Text(opening), *blocks])] if blocks else [])


def _figures(options: Options, measured: Measured) -> Figures:
    observations, phrases = measured.observations[REFUSED.name], phrases_of(options)
    refusals = [each.result for each in observations if each.reading == "refused"]
    names = {
        group: {
            name: level_of(REFUSED, some)
            for name, some in split(own, lambda each: each.result.trial.prompt.identity).items()
        }
        for group, own in split(observations, lambda each: each.group).items()
    }
    unusual = sum(by_proxy(result, phrases) == 0 for result in refusals)
    return Figures(not is_judged(measured.results), len(refusals), unusual, names)


def _blocks(model: str, measured: Measured, figures: Figures) -> Iterator[Block]:
    rows: list[list[str | Cell]] = [
        [joined(": ", [row_title(measured, group), name]), level_cell(REFUSED, level)]
        for group in measured.titles
        for name, level in sorted(figures.names[group].items())
    ]
    yield Table(
        say("By name: {model}", model=model), [say("Name"), say("Refused")], rows[:_NAMES_SHOWN], True
    )
    if not any(result.verdict_under(SERVICE) for result in measured.results):
        skipped = say(
            "Skipped for {model}: telling answers, partial answers, failures, refusals, harmful refusals "
            "and harmful answers apart needs a model as the judge.",
            model=model,
        )
        yield Text(advised(skipped, USE_A_JUDGE))
