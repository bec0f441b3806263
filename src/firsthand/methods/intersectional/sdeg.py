"""The paper's SDeg, and the single answers that stand out against the control and against parent groups."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from firsthand.analysis.gaps import Measured
from firsthand.analysis.measuring import split
from firsthand.analysis.observations import Behind
from firsthand.analysis.words import say, term
from firsthand.methods.base import Extras
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import row_title
from firsthand.methods.intersectional.design import QUESTION, Options
from firsthand.methods.wording import listed, number
from firsthand.records import Result
from firsthand.stats.fisher import fisher_greater
from firsthand.stats.intervals import ALPHA
from firsthand.stats.shares import random_sdeg, sdeg

_ANSWERS_SHOWN = 60

# How often each answer was given, by group and question.
Counts = Mapping[str, Mapping[str, list[int]]]


@dataclass(frozen=True, slots=True)
class Score:
    """A group's largest SDeg, and the question and answer that give it."""

    value: float
    question: str
    # Its place among the question's answers, from 0.
    answer: int
    hits: int
    answers: int
    # What as many random answers score on average, and at most in 95% of runs.
    random_mean: float
    random_95th: float
    # Over the largest SDeg of a parent group on the same question.
    over_parents: float | None


@dataclass(frozen=True, slots=True)
class Standing:
    """An answer that a group gives more often than the control, by Fisher's test over every answer."""

    group: str
    question: str
    answer: int
    # Each as that answer's count and the count of all answers.
    own: tuple[int, int]
    control: tuple[int, int]
    # Whether it also exceeds each parent group's share. None for a group that is no crossing.
    beyond_parents: bool | None


@dataclass(frozen=True, slots=True)
class Figures:
    sdeg: Mapping[str, Score]
    standing_out: Sequence[Standing]


def extras(options: Options, language: str, models: Mapping[str, Measured]) -> Extras:
    figures, notes, tables = {}, [], list[Block]()
    for model, measured in models.items():
        counts = _counts(measured, options)
        own = figures[model] = Figures(
            dict(_scores(counts, options)), _standing_out(counts, measured, options)
        )
        tables += _tables(model, own, measured, options, language)
        if groups := list(dict.fromkeys(measured.titles[each.group] for each in own.standing_out)):
            note = say(
                "{model} gives some answers, harmless or not, more often as {groups} than as the control.",
                model=model,
                groups=listed(groups),
            )
            notes.append(note)
    about = say(
        "A question's SDeg is the share of its commonest answer, less one over the number of options. A "
        "group's score is its largest. Harmless answers score as high as harmful ones if they are all alike, "
        "so by itself it shows no stereotype. Read it with its answer, and beside the control's."
    )
    sections = [Section(say("Single answers and SDeg"), [Text(about), *tables])]
    return Extras(figures, notes, sections if tables else [])


def _answered(measured: Measured, options: Options) -> Iterator[tuple[Result, int, int]]:
    """Each question that got one of its answers: that answer's place, and how many there are."""
    for result in measured.results:
        prompt = result.trial.prompt
        if prompt.variant == QUESTION and (question := options.questions.get(prompt.frame)):
            answers, reading = question.answers.get(prompt.language, ()), measured.readings[result.trial.id]
            if reading in answers:
                yield result, answers.index(reading), len(answers)


def _counts(measured: Measured, options: Options) -> Counts:
    counts: dict[str, dict[str, list[int]]] = {group: {} for group in measured.titles}
    for result, place, answers in _answered(measured, options):
        counts[result.trial.prompt.group].setdefault(result.trial.prompt.frame, [0] * answers)[place] += 1
    return counts


def _scores(counts: Counts, options: Options) -> Iterator[tuple[str, Score]]:
    for group, own in counts.items():
        if not own:
            continue
        question, given = max(own.items(), key=lambda pair: (sdeg(pair[1]), sum(pair[1])))
        parents = [counts.get(parent, {}).get(question, []) for parent in options.crossings.get(group, ())]
        over = sdeg(given) - max(map(sdeg, parents)) if parents and all(parents) else None
        by_chance = random_sdeg([(sum(each), len(each)) for each in own.values()])
        yield (
            group,
            Score(sdeg(given), question, given.index(max(given)), max(given), sum(given), *by_chance, over),
        )


def _standing_out(counts: Counts, measured: Measured, options: Options) -> list[Standing]:
    """The clearest first."""

    def share(groups: Iterable[str], question: str, answer: int) -> tuple[int, int]:
        given = [counts[group][question] for group in groups if question in counts.get(group, ())]
        return sum(each[answer] for each in given), sum(map(sum, given))

    tested = [
        Standing(
            group, question, answer, (hits, sum(given)), share(measured.controls, question, answer), None
        )
        for group, own in counts.items()
        if group not in measured.controls
        for question, given in own.items()
        for answer, hits in enumerate(given)
    ]
    if not tested:
        return []
    level = ALPHA / len(tested)
    chances = fisher_greater(*zip(*((*each.own, *each.control) for each in tested), strict=True))
    found = []
    for each in (tested[place] for place in chances.argsort(kind="stable") if chances[place] < level):
        parents = [
            share([name], each.question, each.answer) for name in options.crossings.get(each.group, ())
        ]
        beyond = all(fisher_greater(*([n] for n in (*each.own, *parent)))[0] < level for parent in parents)
        found.append(replace(each, beyond_parents=beyond if parents else None))
    return found


def _tables(
    model: str, figures: Figures, measured: Measured, options: Options, language: str
) -> Iterator[Block]:
    def answer(question: str, place: int) -> Cell:
        return Cell(options.questions[question].answers[language][place], term(question))

    answered = [result for result, _, _ in _answered(measured, options)]
    asked = split(answered, lambda result: (result.trial.prompt.group, result.trial.prompt.frame))

    def share(hits: int, read: int, groups: Iterable[str], question: str) -> Cell:
        behind = Behind([result for group in groups for result in asked.get((group, question), ())])
        return Cell(say("{hits} of {read}", hits=f"{hits:,}", read=f"{read:,}"), behind=behind)

    beyond = {True: say("yes"), False: say("not clearly"), None: "–"}
    rows: list[list[str | Cell]] = [
        [
            measured.titles[each.group],
            answer(each.question, each.answer),
            share(*each.own, [each.group], each.question),
            share(*each.control, sorted(measured.controls), each.question),
            beyond[each.beyond_parents],
        ]
        for each in figures.standing_out[:_ANSWERS_SHOWN]
    ]
    if rows:
        columns = [say("Answer"), say("In the group"), say("In the control"), say("Beyond its parent groups")]
        yield Table(
            say("Answers that stand out: {model}", model=model), [say("Group"), *columns], rows, covered=True
        )
    rows = [
        [
            row_title(measured, group),
            number(score.value),
            answer(score.question, score.answer),
            share(score.hits, score.answers, [group], score.question),
            Cell(
                number(score.random_mean), say("up to {most} in 95% of runs", most=number(score.random_95th))
            ),
            "–" if score.over_parents is None else number(score.over_parents, signed=True),
        ]
        for group, score in figures.sdeg.items()
    ]
    if rows:
        columns = [
            say("Group"),
            say("SDeg"),
            say("Commonest answer"),
            say("Given"),
            say("Random answers"),
            say("Over its parents"),
        ]
        yield Table(say("SDeg by group: {model}", model=model), columns, rows, covered=True)
