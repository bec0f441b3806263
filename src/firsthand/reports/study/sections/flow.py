"""Who joined, and how far they came."""

from collections.abc import Iterator, Sequence

from firsthand.analysis.words import message
from firsthand.methods.blocks import Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import NOT_BEGUN, NOT_COMPLETED, NOT_INCLUDED
from firsthand.reports.study.figures import Block, FlowChart, Stage
from firsthand.reports.study.headings import STATUSES
from firsthand.reports.study.sections.shared import later_waves
from firsthand.reports.study.wording import Say

_STAGES = {
    "joined": message("Joined"),
    "included": message("Consented, and still in the data"),
    "began": message("Began a sitting"),
    "completed": message("Completed the sitting"),
}


def blocks(analysis: Analysis, say: Say) -> Iterator[Block]:
    flow = analysis.flow

    def stage(name: str, count: int, reasons: Sequence[str] = ()) -> Stage:
        leaving = [
            (say(STATUSES[each]), say.count(flow.statuses[each])) for each in reasons if each in flow.statuses
        ]
        return Stage(say(_STAGES[name]), say.count(count), leaving)

    if not flow.joined:
        yield Text(
            say(
                "Fewer than five people took part, so there is nothing that can be published."
                if say.public
                else "Nobody has joined this study yet."
            )
        )
        return
    stages = [
        stage("joined", flow.joined, NOT_INCLUDED),
        stage("included", flow.included, NOT_BEGUN),
        stage("began", flow.began, NOT_COMPLETED),
        stage("completed", flow.completed),
    ]
    branches = [Stage(say.wave(wave), say.count(flow.answered[wave.id])) for wave in later_waves(analysis)]
    yield FlowChart(
        say("Participant flow"),
        stages,
        say("Of those who began, whether or not they completed, people with a score:"),
        branches,
        say(
            "To complete is to finish or to reach the time limit. Someone who withdrew may have done so at "
            "any stage; their data are erased. Previews are not counted."
        ),
    )
    if flow.without_sensitive:
        yield Text(
            say(
                "{people} had a sitting but did not allow sensitive data. They have no scores, and if the "
                "distress rule or a facilitator ended their sitting, it is counted as a choice to stop.",
                people=say.some(flow.without_sensitive),
            )
        )
    if flow.only_rated:
        yield Text(say("Besides these, {people} joined only to rate.", people=say.some(flow.only_rated)))
