"""Cost and gain, on average and person by person."""

from collections.abc import Iterator

from firsthand.analysis.words import message
from firsthand.methods.blocks import Cell, Forest, Point, Table, Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.figures import Bar, Bars, Block, Note, Side, SideBySide
from firsthand.reports.study.headings import COLUMNS
from firsthand.reports.study.scales import Change
from firsthand.reports.study.sections.shared import later_waves, scale_cell
from firsthand.reports.study.wording import Say, fixed, limits, p_equals, percent, signed

_SIDES = {
    "cost": message("What got worse"),
    "gain": message("What got better"),
}
_IF_EMPTY = {
    "cost": message("No scale got clearly worse on average."),
    "gain": message("No scale got clearly better on average."),
}
_LEFT_OUT = {
    "one_item": message("Not judged, because a single item has no α: {scales}."),
    "no_direction": message("Not judged, because neither end is better: {scales}."),
    "no_alpha": message(
        "Not judged, because there is no α between 0 and 1 from before the sitting: {scales}."
    ),
}


def cost_and_gain(analysis: Analysis, say: Say) -> Iterator[Block]:
    changes = [each for each in analysis.changes() if each.toward_better and each.dz]
    if not changes:
        yield Text(
            say(
                "No scale with a better and a worse end has enough answers from before and after the sitting."
            )
        )
        return
    changes.sort(key=lambda each: each.toward_better * each.dz.value if each.dz else 0)

    def side(name: str, way: int) -> Side:
        own = [each for each in changes[::-way] if each.is_clear and way * each.mean * each.toward_better > 0]
        return Side(say(_SIDES[name]), [_entry(each, way, say) for each in own], say(_IF_EMPTY[name]))

    yield SideBySide(side("cost", -1), side("gain", 1))
    if unclear := [say.scale(each.scale) for each in changes if not each.is_clear]:
        yield Text(
            say(
                "No clear change showed on {scales}, which does not show that there was none.",
                scales=say.named(unclear),
            )
        )
    points = []
    for each in changes:
        if dz := each.dz:
            low, high = sorted(each.toward_better * end for end in (dz.low, dz.high))
            points.append(
                Point(say.scale(each.scale), "", each.toward_better * dz.value, low, high, each.is_clear)
            )
    yield Forest(
        say("Each scale just after the sitting, on one axis"),
        say("dz (← worse, better →)"),
        points,
        say(
            "Effect sizes with 95% intervals, signed so that right is better. A point is filled where the "
            "corrected p is under .05. A gain on one scale does not cancel a cost on another."
        ),
    )


def _entry(change: Change, way: int, say: Say) -> tuple[str, str]:
    assert change.interval and change.dz and change.p is not None
    size = f"dz = {signed(change.dz.value)}"
    heading = say("“{scale}” rose" if change.mean > 0 else "“{scale}” fell", scale=say.scale(change.scale))
    line = f"{signed(change.mean)} {limits(change.interval)}, {size}, {p_equals(change.p)}."
    if counts := change.worse_and_better:
        line += " " + say(
            "Reliably better for {count:bare} of {people}."
            if way > 0
            else "Reliably worse for {count:bare} of {people}.",
            count=say.some(counts[way > 0]),
            people=say.some(change.people),
        )
    return heading, line


def balance_sentence(analysis: Analysis, say: Say) -> str:
    balance = analysis.balance
    if balance is None:
        return ""
    counts = {name: say.some(getattr(balance, name)) for name in ("people", "worse", "better", "both")}
    return say(
        "Of {people}, {worse:bare} got reliably worse on at least one scale just after the sitting, and "
        "{better:bare} got reliably better; {both:bare} did both.",
        **counts,
    )


def reliable(analysis: Analysis, say: Say) -> Iterator[Block]:
    after = [(each, counts) for each in analysis.changes() if (counts := each.worse_and_better)]
    if sentence := balance_sentence(analysis, say):
        yield Text(sentence)
    if after:
        bars = [
            Bar(say.scale(each.scale), *(_share(count, each, say) for count in counts))
            for each, counts in after
        ]
        sides = (say(COLUMNS["worse"]), say(COLUMNS["better"]))
        yield Bars(
            say("People who changed reliably, just after the sitting"),
            sides,
            bars,
            say(
                "Bars are drawn from the rounded counts, and there is none for under five."
                if say.public
                else "A bar's length is the share of those with both scores."
            ),
        )
    rows = [
        [scale_cell(each, say), say.wave(wave), *_counts(each, say)]
        for wave in later_waves(analysis)
        for each in analysis.changes(wave.id)
        if each.reliable and each.toward_better
    ]
    if rows:
        columns = ["scale", "when", "worse", "better", *([] if say.public else ["within", "threshold"])]
        yield Table(
            say("Reliable change from before the sitting"), [say(COLUMNS[name]) for name in columns], rows
        )
        yield Note(
            say(
                "A change is reliable if change / (SD × √(2(1 − α))) is beyond ±1.96, with this study's SD "
                "and α from before the sitting. Error alone would put about 1 person in 40 on each side of "
                "each row, and more than that on “at least one scale”. Reliable does not mean clinically "
                "important."
            )
        )
    else:
        yield Text(
            say(
                "Reliable change cannot be judged: it needs a scale with a reliability, and scores from "
                "before and after the sitting."
            )
        )
    left_out: dict[str, list[str]] = {}
    for each in analysis.changes():
        if not each.worse_and_better:
            why = "one_item" if each.scale.items == 1 else "no_direction" if each.reliable else "no_alpha"
            left_out.setdefault(why, []).append(say.scale(each.scale))
    for why, scales in left_out.items():
        yield Text(say(_LEFT_OUT[why], scales=say.named(scales)))


def _share(count: int, change: Change, say: Say) -> tuple[float, str]:
    share = count / change.people
    return share, say.count(count) if say.public else f"{count:,} ({percent(share)})"


def _counts(change: Change, say: Say) -> list[Cell | str]:
    assert change.worse_and_better and change.reliable
    worse, better = change.worse_and_better
    counts = (worse, better) if say.public else (worse, better, change.people - worse - better)
    threshold = [f"±{fixed(change.reliable.threshold)}"] if change.reliable.threshold else []
    return [*(_share(count, change, say)[1] for count in counts), *threshold]
