"""Who joined, and how far they came."""

from collections.abc import Iterator, Sequence

from firsthand.methods.blocks import Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import NOT_BEGUN, NOT_COMPLETED, NOT_INCLUDED
from firsthand.reports.study.figures import Block, FlowChart, Stage
from firsthand.reports.study.sections.shared import later_waves
from firsthand.reports.study.wording import Say


def blocks(analysis: Analysis, say: Say) -> Iterator[Block]:
    flow = analysis.flow

    def stage(name: str, count: int, reasons: Sequence[str] = ()) -> Stage:
        leaving = [
            (say(f"status.{each}"), say.count(flow.statuses[each]))
            for each in reasons
            if each in flow.statuses
        ]
        return Stage(say(f"flow.{name}"), say.count(count), leaving)

    if not flow.joined:
        yield Text(say("result.nobody"))
        return
    stages = [
        stage("joined", flow.joined, NOT_INCLUDED),
        stage("included", flow.included, NOT_BEGUN),
        stage("began", flow.began, NOT_COMPLETED),
        stage("completed", flow.completed),
    ]
    branches = [Stage(say.wave(wave), say.count(flow.answered[wave.id])) for wave in later_waves(analysis)]
    yield FlowChart(say("flow.figure"), stages, say("flow.answered"), branches, say("flow.caption"))
    if flow.without_sensitive:
        yield Text(say("flow.without_sensitive", people=say.some(flow.without_sensitive)))
    if flow.only_rated:
        yield Text(say("flow.only_rated", people=say.some(flow.only_rated)))
