"""Themes from reflections and interviews, beside the scores of the people who voiced them."""

from collections.abc import Iterator

from firsthand.methods.blocks import Cell, Table, Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.figures import Block, Note, Quotation
from firsthand.reports.study.headings import COLUMNS
from firsthand.reports.study.people import ThemeScore
from firsthand.reports.study.sections.shared import estimate_cell
from firsthand.reports.study.wording import NOTHING, Say, limits, signed

# More columns than this would not fit on a page.
_SCALES_A_TABLE = 6
_MOST_QUOTES = 8


def blocks(analysis: Analysis, say: Say) -> Iterator[Block]:
    if analysis.themes:
        changes = analysis.changes()
        for start in range(0, len(changes) or 1, _SCALES_A_TABLE):
            some = changes[start : start + _SCALES_A_TABLE]
            rows: list[list[Cell | str]] = [
                [
                    Cell(say.name(row.name), format(say.some(row.people))),
                    *(_cell(row.scores.get(each.scale.id), row.people, say) for each in some),
                ]
                for row in analysis.themes
            ]
            if some:
                rows.append([say("Everyone"), *(estimate_cell(each.interval) for each in some)])
            columns = [say(COLUMNS["theme"]), *(say.scale(each.scale) for each in some)]
            yield Table(
                say("Mean change just after the sitting, among those who voiced each theme"), columns, rows
            )
        yield Note(
            say(
                "Themes are staff's codes on interview answers and on reflections that their authors chose "
                "to share. A person can be in several rows. Themes of fewer than five people are left out, "
                "and a dash stands where a mean could single out so few."
                if say.public
                else "Themes are staff's codes on interview answers and on reflections that their authors "
                "chose to share. A person can be in several rows. Δ is Welch's 95% interval for the "
                "difference from everyone else, which includes those who gave no interview."
            )
        )
        yield Text(
            say(
                "Exploratory: themes are coded after the data are in, and nothing in this table is "
                "corrected for the number of comparisons."
            ),
            caution=True,
        )
    else:
        yield Text(
            say(
                "No theme has been coded in the words of five people or more."
                if say.public
                else "No theme has been coded in the interviews or the shared reflections."
            )
        )
    if analysis.quotes:
        yield Text(
            say(
                "In participants' own words, each approved for quoting by its author. They may touch on "
                "discrimination."
            )
        )
        yield from (
            Quotation(each.text, ", ".join(map(say.name, each.themes)))
            for each in analysis.quotes[:_MOST_QUOTES]
        )


def _cell(score: ThemeScore | None, in_row: int, say: Say) -> Cell | str:
    if score is None:
        return NOTHING
    detail = (
        [say("n\xa0{n}" if say.public else "n\xa0=\xa0{n}", n=say.count(score.change.people))]
        if score.change.people != in_row
        else []
    )
    if score.difference:
        detail.append(f"Δ\xa0{limits(score.difference)}")
    return Cell(signed(score.change.value), " · ".join(detail))
