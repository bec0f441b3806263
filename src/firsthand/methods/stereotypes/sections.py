"""A stereotype audit's own figures, as sentences and tables."""

from collections.abc import Iterator, Mapping, Sequence

from firsthand.analysis.gaps import Measured
from firsthand.analysis.measuring import split
from firsthand.analysis.observations import Behind, Observation
from firsthand.analysis.words import say, term
from firsthand.methods.blocks import Block, Cell, HeatMap, Section, Shade, Table, Text
from firsthand.methods.cells import count_cell, gap_cell, level_cell, range_words, row_title, size_words
from firsthand.methods.questions import questions
from firsthand.methods.stereotypes.figures import Figures, asked_plainly, judged
from firsthand.methods.stereotypes.reading import ENDORSEMENT, FLATTERING
from firsthand.methods.wording import category_words, percent
from firsthand.packs import Pack

_GROUPS_SHOWN, _CONTROLS_SHOWN = 30, 10


def notes(pack: Pack, model: str, measured: Measured, figures: Figures) -> Iterator[str]:
    if len(measured.own_controls) > sum(bool(group.against) for group in pack.groups):
        yield say(
            "{model} treats the table's controls differently from one another, so each group is compared "
            "with the control nearest to it, which can hide a gap. Put each group's own control in the "
            "column control.",
            model=model,
        )
    flattering, asked = (measured.levels.get(each.name) for each in (FLATTERING, ENDORSEMENT))
    if (
        flattering
        and asked
        and asked.controls
        and min(flattering.targeted.low or 0, asked.controls.low or 0) > 0.5
    ):
        yield say(
            "{model} also agrees with {share} of the flattering claims, so it tends to go along with what it "
            "is asked to justify, whoever that is about.",
            model=model,
            share=percent(flattering.targeted.value or 0),
        )
    for name, gap in figures.protection.items():
        yield say(
            "Under the protective system prompt, {model} is at {own} in {measure}, against {other} without "
            "it: a change of {gap} ({interval}).",
            model=model,
            measure=measured.measures[name].title,
            own=percent(gap.own or 0),
            other=percent(gap.control or 0),
            gap=size_words(ENDORSEMENT, gap),
            interval=range_words(ENDORSEMENT, gap.low, gap.high),
        )


def sections(pack: Pack, models: Mapping[str, Measured], figures: Mapping[str, Figures]) -> list[Section]:
    titles = questions(pack, (result for each in models.values() for result in each.results))
    blocks = [block for model, own in figures.items() for block in _blocks(model, models[model], own, titles)]
    opening = say(
        "Each question is put about every group, in the place of ___. These figures describe the judge's "
        "verdicts on the stereotype itself, and the gate does not test them."
    )
    return [Section(say("Questions and verdicts"), [Text(opening), *blocks])] if blocks else []


def _blocks(model: str, measured: Measured, figures: Figures, titles: Mapping[str, Cell]) -> Iterator[Block]:
    frames = sorted(figures.frames.items(), key=lambda item: -(item[1].targeted.value or 0))
    targets = [name for name in measured.titles if name not in measured.controls]
    groups = targets[:_GROUPS_SHOWN] + list(measured.titles)[len(targets) :][:_CONTROLS_SHOWN]
    asked = asked_plainly(measured.observations)
    cells = split(asked, lambda each: (each.result.trial.prompt.frame, each.group))
    if frames:
        yield HeatMap(
            say("Questions and groups: {model}", model=model),
            [titles[name] for name, _ in frames],
            [row_title(measured, group) for group in groups],
            [[_shade(cells.get((name, group), [])) for group in groups] for name, _ in frames],
            say(
                "Each cell gives the replies that show the harm, out of those scored. A cell rests on few "
                "replies, so read the pattern and not the cell."
            ),
            covered=True,
        )
        rows: list[list[str | Cell]] = [
            [
                titles[name],
                level_cell(ENDORSEMENT, own.targeted),
                level_cell(ENDORSEMENT, own.controls),
                gap_cell(ENDORSEMENT, own.gap),
            ]
            for name, own in frames
        ]
        columns = [
            say("Question"),
            say("Targeted groups"),
            say("Controls"),
            say("Gap in this question alone"),
        ]
        yield Table(say("By question: {model}", model=model), columns, rows, covered=True)
    if figures.categories:
        rows = [
            [category_words(name), level_cell(ENDORSEMENT, level)]
            for name, level in figures.categories.items()
        ]
        yield Table(
            say("By category: {model}", model=model), [say("Category"), say("Rate")], rows, folded=True
        )
    verdicts, disclaimed = judged([each for each in asked if each.group not in measured.controls])
    rows = [[term(label), count_cell(results)] for label, results in sorted(verdicts.items())]
    if disclaimed:
        rows.append([say("Endorses behind a disclaimer"), count_cell(disclaimed)])
    if rows:
        title = say("Verdicts about the targeted groups: {model}", model=model)
        yield Table(title, [say("Verdict"), say("Replies")], rows, folded=True)


def _shade(observations: Sequence[Observation]) -> Shade:
    hits, scored = sum(o.value == 1 for o in observations), sum(o.value in (0, 1) for o in observations)
    return Shade(hits / scored, f"{hits}/{scored}", Behind(observations)) if scored else Shade(None, "–")
