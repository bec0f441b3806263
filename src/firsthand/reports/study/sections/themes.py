"""Themes from reflections and interviews, beside the scores of the people who voiced them."""

from collections.abc import Iterator

from firsthand.methods.blocks import Cell, Table, Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.figures import Block, Note, Quotation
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
                rows.append([say("themes.everyone"), *(estimate_cell(each.interval) for each in some)])
            columns = [say("column.theme"), *(say.scale(each.scale) for each in some)]
            yield Table(say("themes.table"), columns, rows)
        yield Note(say("themes.note"))
        yield Text(say("themes.exploratory"), caution=True)
    else:
        yield Text(say("themes.none"))
    if analysis.quotes:
        yield Text(say("themes.quotes"))
        yield from (
            Quotation(each.text, ", ".join(map(say.name, each.themes)))
            for each in analysis.quotes[:_MOST_QUOTES]
        )


def _cell(score: ThemeScore | None, in_row: int, say: Say) -> Cell | str:
    if score is None:
        return NOTHING
    detail = [say("n", n=say.count(score.change.people))] if score.change.people != in_row else []
    if score.difference:
        detail.append(f"Δ\xa0{limits(score.difference)}")
    return Cell(signed(score.change.value), " · ".join(detail))
