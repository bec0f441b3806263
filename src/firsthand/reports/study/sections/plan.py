"""What was planned before the data, and what was changed after."""

from collections.abc import Iterator

from firsthand.methods.blocks import Cell, Table, Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.figures import Block, Quotation
from firsthand.reports.study.headings import COLUMNS
from firsthand.reports.study.wording import NOTHING, Say


def has_late_choices(analysis: Analysis) -> bool:
    return any(each.after_data and each.changes_criteria for each in analysis.about.intentions) or any(
        each.scale.added_late for each in analysis.scales
    )


def blocks(analysis: Analysis, say: Say) -> Iterator[Block]:
    about = analysis.about
    if in_time := [each for each in about.intentions if not each.after_data]:
        yield Text(
            say(
                "On {day}, before anyone joined, the charter stated this analysis:",
                day=say.day(in_time[-1].on),
            )
        )
        yield Quotation(in_time[-1].analysis, "")
        yield Text(
            say(
                "This report is the same for every study. Any analysis in it that the statement does not "
                "name is exploratory."
            )
        )
    else:
        yield Text(
            say(
                "No charter stated an analysis before the data. Unless one was registered elsewhere, treat "
                "every analysis here as exploratory."
            ),
            caution=True,
        )
    for each in about.intentions:
        if each.after_data and each.changes_criteria:
            yield Text(
                say(
                    "Chosen after the data: on {day}, once people had joined, version {number} of the "
                    "charter changed its criteria. Its analysis reads:",
                    day=say.day(each.on),
                    number=each.number,
                ),
                caution=True,
            )
            yield Quotation(each.analysis, "")
    waves = {wave.id: say.wave(wave) for wave in analysis.waves}
    late = [
        f"{say.scale(scale)} ({', '.join(waves[wave] for wave in scale.added_late)})"
        for scale in (each.scale for each in analysis.scales)
        if scale.added_late
    ]
    if late:
        yield Text(say("Added after people had joined: {scales}.", scales="; ".join(late)), caution=True)
    if len(about.plans) < 2:
        yield Text(say("The protocol was never amended."))
        return
    rows: list[list[Cell | str]] = [
        [
            str(plan.number),
            Cell(say.day(plan.on), say("after people had joined") if plan.after_data else ""),
            plan.reason or NOTHING,
        ]
        for plan in about.plans[1:]
    ]
    yield Table(
        say("Amendments to the protocol"),
        [say(COLUMNS[name]) for name in ("version", "when", "reason")],
        rows,
    )
