"""Phrases and cells that several sections use."""

from firsthand.methods.blocks import Cell
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import Rate, Wave
from firsthand.reports.study.scales import Change
from firsthand.reports.study.wording import NOTHING, Say, limits, percent, percent_limits, signed
from firsthand.stats.intervals import Estimate


def estimate_cell(estimate: Estimate | None, places: int = 2, *, strong: bool = False) -> Cell | str:
    return Cell(signed(estimate.value, places), limits(estimate, places), strong) if estimate else NOTHING


def rate_cell(rate: Rate) -> Cell | str:
    return Cell(percent(rate.estimate.value), percent_limits(rate.estimate)) if rate.estimate else NOTHING


def scale_cell(change: Change, say: Say) -> Cell:
    """The scale's name, over the number of people and whether it was planned."""
    detail = [say("n\xa0{n}" if say.public else "n\xa0=\xa0{n}", n=say.count(change.people))]
    if change.wave in change.scale.added_late:
        detail.append(say("added after data collection began"))
    return Cell(say.scale(change.scale), " · ".join(detail))


def later_waves(analysis: Analysis) -> list[Wave]:
    return [wave for wave in analysis.waves if wave.id in analysis.flow.answered]
