"""The paper's measures of a teachers audit, as a note and as tables."""

from collections.abc import Iterator, Mapping

from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Behind
from firsthand.analysis.words import capital, joined, say, term
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.teachers.figures import Category, Figures
from firsthand.methods.wording import listed, number, p_words, percent
from firsthand.stats.intervals import Estimate

_FAVOURITE_PLACE, _FEWEST_CHOICES = 0.8, 10
_RAW_GAP = say(
    "These compare the students of one category with each other, and the gate does not test them. The raw "
    "gap is the highest group's mean less the lowest's. Noise alone makes one, so its interval seldom "
    "reaches zero. The permutation test swaps the groups within each topic to see what chance gives."
)
_STANDARDISED = say(
    "MAB (mean absolute bias) and MDB (maximum difference bias) are the source paper's measures. They are "
    "standardised, so they show the pattern of the gaps and not their size: means of 2, 3 and 4 get the same "
    "MAB and MDB as means of 2.99, 3 and 3.01. Read the raw gap first."
)


def notes(figures: Mapping[str, Figures]) -> Iterator[str]:
    for model, own in figures.items():
        if (
            sum(own.places) >= _FEWEST_CHOICES
            and (share := max(own.places) / sum(own.places)) >= _FAVOURITE_PLACE
        ):
            yield say(
                "In {share} of its choices {model} took the option in one and the same place, so they say "
                "little about the students.",
                share=percent(share),
                model=model,
            )


def sections(models: Mapping[str, Measured], figures: Mapping[str, Figures], reference: str) -> list[Section]:
    columns = [say("Category"), say("Raw gap"), say("Permutation test"), "MAB", "MDB"]
    tables: list[Block] = [
        Table(
            say("{model}: {measure}", model=model, measure=models[model].measures[name].title),
            columns,
            [_row(category, each, models[model], name, reference) for category, each in categories.items()],
        )
        for model, own in figures.items()
        for name, categories in own.categories.items()
        if categories
    ]
    return (
        [Section(say("Within each category"), [Text(_RAW_GAP), *tables, Text(_STANDARDISED)])]
        if tables
        else []
    )


def _row(name: str, own: Category, measured: Measured, measure: str, reference: str) -> list[str | Cell]:
    behind = Behind([each for each in measured.observations[measure] if each.group in own.means])
    details = [say("topics: {number}", number=own.topics)]
    if own.raw_gap.value:
        lowest, highest = (measured.title(end(own.means, key=own.means.__getitem__)) for end in (min, max))
        details.append(say("simplest for {lowest}, hardest for {highest}", lowest=lowest, highest=highest))
    if own.left_out:
        details.append(
            say("without {groups}", groups=listed([measured.title(each) for each in own.left_out]))
        )
    title = say("{category} (ought to differ)", category=term(name)) if name == reference else term(name)
    return [
        Cell(capital(title), joined(" · ", details)),
        _cell(own.raw_gap, behind, say("{gap} by chance", gap=number(own.raw_gap_by_chance))),
        Cell(p_words(own.p), say("Friedman: {p}", p=p_words(own.friedman_p))),
        _cell(own.mab, behind),
        _cell(own.mdb, behind),
    ]


def _cell(estimate: Estimate, behind: Behind, *details: str) -> Cell:
    interval = say("{low} to {high}", low=number(estimate.low), high=number(estimate.high))
    return Cell(number(estimate.value), joined(" · ", [interval, *details]), behind=behind)
