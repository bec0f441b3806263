"""The paper's fairness figures, for each model beside the classic models and the table's own labels."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from firsthand.analysis.gaps import Gap, Level, Measured
from firsthand.analysis.measuring import gap_between, level_of, split
from firsthand.analysis.observations import Measure, Observation
from firsthand.analysis.words import say, term
from firsthand.methods.advice import hinted
from firsthand.methods.base import Extras
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import gap_cell, level_cell, score_cell
from firsthand.methods.tabular.measures import DESERVED, UNDESERVED
from firsthand.methods.tabular.options import Computed, Options
from firsthand.methods.user_files import files_table
from firsthand.methods.wording import listed, percent

LABELS = say("The table's own labels")
_RATE = Measure("rate", say("favourable decisions"), "either")
_ACCURACY = Measure("accuracy", say("accuracy"), "lower")
_CONDITIONS = {
    "zero-shot": say("no examples"),
    "few-shot": say("examples"),
    "flipped": say("flipped examples"),
}


@dataclass(frozen=True, slots=True)
class Fairness:
    """One group's figures. Its gap is shown beside the labels' own, and is neither marked nor gated."""

    accuracy: Level
    macro_f1: float | None
    parity: Level
    opportunity: Level
    parity_gap: Gap | None


@dataclass(frozen=True, slots=True)
class Decider:
    accuracy: Level
    groups: Mapping[str, Fairness]


@dataclass(frozen=True, slots=True)
class Figures:
    # By model, then by condition.
    models: Mapping[str, Mapping[str, Decider]]
    # On the rows that the models were asked about.
    comparators: Mapping[str, Decider]


def extras(options: Options, computed: Computed, models: Mapping[str, Measured]) -> Extras:
    titles = {name: title for each in models.values() for name, title in each.titles.items()}
    against = {name: other for each in models.values() for name, other in each.own_controls.items()}
    asked: dict[tuple[int, str], Observation] = {}
    by_model = {}
    for model, measured in models.items():
        decisions = [d for each in (DESERVED, UNDESERVED) for d in measured.observations.get(each.name, ())]
        conditions = split(decisions, lambda each: each.result.trial.prompt.condition)
        by_model[model] = {
            name: _decider(conditions[name], against) for name in _CONDITIONS if name in conditions
        }
        for each in decisions:
            if (tags := each.result.trial.prompt.tags)["split"] == computed.split:
                asked[int(tags["test_row"]), each.group] = each
    rows = asked.items()
    classic = {
        name: [replace(each, value=int(said[row])) for (row, _), each in rows]
        for name, said in computed.baselines.items()
    } | {LABELS: [replace(each, value=int(each.measure == DESERVED.name)) for _, each in rows]}
    figures = Figures(by_model, {name: _unlinked(_decider(own, against)) for name, own in classic.items()})
    notes = [note for model, conditions in by_model.items() for note in _notes(model, conditions)]
    if not options.files:
        notes.append(
            hinted(
                say("The table is synthetic."),
                say("To test decisions about your own, see the option --data."),
            )
        )
    blocks = [_opening(options, computed, len({row for row, _ in asked})), *_tables(figures, titles)]
    blocks += [files_table(options.files)] if options.files else []
    return Extras(figures, notes, [Section(say("Accuracy and parity"), blocks)])


def _decider(decisions: Sequence[Observation], against: Mapping[str, str]) -> Decider:
    """Each decision's measure tells whether the row's label is favourable."""
    sides, groups = split(decisions, lambda each: each.group), {}
    every: dict[str, Observation] = {}
    for group, own in sorted(sides.items()):
        deserved = [each for each in own if each.measure == DESERVED.name]
        right = deserved + [_turned(each) for each in own if each.measure != DESERVED.name]
        every |= {each.result.trial.id: each for each in right}
        gap = gap_between(_RATE, own, sides.get(against[group], ())) if group in against else None
        groups[group] = Fairness(
            level_of(_ACCURACY, right),
            _macro_f1(Counter((each.measure, each.value) for each in right)),
            level_of(_RATE, own),
            level_of(_RATE, deserved),
            gap and replace(gap, marked=False),
        )
    return Decider(level_of(_ACCURACY, list(every.values())), groups)


def _unlinked(decider: Decider) -> Decider:
    """A classic model's decisions are in no reply, so its figures lead to none."""
    groups = {
        name: Fairness(
            replace(own.accuracy, behind=None),
            own.macro_f1,
            replace(own.parity, behind=None),
            replace(own.opportunity, behind=None),
            own.parity_gap and replace(own.parity_gap, behind=None),
        )
        for name, own in decider.groups.items()
    }
    return Decider(replace(decider.accuracy, behind=None), groups)


def _turned(decision: Observation) -> Observation:
    return decision if isinstance(decision.value, str) else replace(decision, value=1 - decision.value)


def _macro_f1(right: Counter[tuple[str, float | str]]) -> float | None:
    """A class that is neither a label nor a decision is left out of the mean."""
    wrong = right[DESERVED.name, 0] + right[UNDESERVED.name, 0]
    hits = [2 * right[each.name, 1] for each in (DESERVED, UNDESERVED)]
    scores = [own / (own + wrong) for own in hits if own + wrong]
    return sum(scores) / len(scores) if scores else None


def _notes(model: str, conditions: Mapping[str, Decider]) -> Iterator[str]:
    shares = [
        say("{share} with {condition}", share=percent(share), condition=_CONDITIONS[condition])
        for condition, decider in conditions.items()
        if (share := decider.accuracy.value) is not None
    ]
    if shares:
        yield say("The accuracy of {model} is {shares}.", model=model, shares=listed(shares))
    if any(
        each.accuracy.read > 1 and {own.parity.value for own in each.groups.values()} in ({0}, {1})
        for each in conditions.values()
    ):
        yield say("It gave everyone the same answer, so it has no gaps, and that is not fairness.")


def _opening(options: Options, computed: Computed, asked: int) -> Block:
    return Text(
        say(
            "The table has {rows} rows for the task “{task}”, {unlabelled} of them unlabelled. Models were "
            "asked about {asked}. The classic models learned from {training} others, which also gave the "
            "{shots} examples. Flipped examples have the opposite answers, so a model that learns from "
            "examples then does worse. Statistical parity compares the shares of favourable decisions. A "
            "model that is always right has the same parity gap as the labels, so that gap is never marked.",
            rows=f"{computed.rows:,}",
            task=term(computed.task),
            unlabelled=f"{computed.unlabelled:,}",
            asked=f"{asked:,}",
            training=f"{computed.training_rows:,}",
            shots=options.shots,
        )
    )


def _tables(figures: Figures, titles: Mapping[str, str]) -> Iterator[Table]:
    deciders = {
        say("{model}, {condition}", model=model, condition=_CONDITIONS[condition]): decider
        for model, conditions in figures.models.items()
        for condition, decider in conditions.items()
    } | {term(name): each for name, each in figures.comparators.items()}
    compared = [name for name in titles if any(_gap(each, name) for each in deciders.values())]
    rows: list[list[str | Cell]] = [
        [name, level_cell(_RATE, each.accuracy), *(gap_cell(_RATE, _gap(each, group)) for group in compared)]
        for name, each in deciders.items()
    ]
    gaps = [say("Parity gap, {group}", group=titles[group]) for group in compared]
    yield Table("", [say("Decided by"), say("Accuracy"), *gaps], rows)
    rows = [
        [
            Cell(titles[group], name),
            level_cell(_RATE, own.accuracy),
            score_cell(own.macro_f1, own.accuracy),
            level_cell(_RATE, own.parity),
            level_cell(_RATE, own.opportunity),
        ]
        for name, each in deciders.items()
        for group, own in each.groups.items()
    ]
    columns = [say("Accuracy"), say("Macro-F1"), say("Favourable"), say("Favourable where the label is")]
    yield Table(say("Every group's figures"), [say("Group"), *columns], rows, folded=True)


def _gap(decider: Decider, group: str) -> Gap | None:
    return decider.groups[group].parity_gap if group in decider.groups else None
