"""Cost and gain, on average and person by person."""

from collections.abc import Iterator

from firsthand.methods.blocks import Cell, Forest, Point, Table, Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.figures import Bar, Bars, Block, Note, Side, SideBySide
from firsthand.reports.study.scales import Change
from firsthand.reports.study.sections.shared import later_waves, scale_cell
from firsthand.reports.study.wording import Say, fixed, limits, p_equals, percent, signed


def cost_and_gain(analysis: Analysis, say: Say) -> Iterator[Block]:
    changes = [each for each in analysis.changes() if each.toward_better and each.dz]
    if not changes:
        yield Text(say("balance.none"))
        return
    changes.sort(key=lambda each: each.toward_better * each.dz.value if each.dz else 0)

    def side(name: str, way: int) -> Side:
        own = [each for each in changes[::-way] if each.is_clear and way * each.mean * each.toward_better > 0]
        return Side(
            say(f"balance.{name}"), [_entry(each, way, say) for each in own], say(f"balance.no_{name}")
        )

    yield SideBySide(side("cost", -1), side("gain", 1))
    if unclear := [say.scale(each.scale) for each in changes if not each.is_clear]:
        yield Text(say("result.unclear", scales=say.named(unclear)))
    points = []
    for each in changes:
        if dz := each.dz:
            low, high = sorted(each.toward_better * end for end in (dz.low, dz.high))
            points.append(
                Point(say.scale(each.scale), "", each.toward_better * dz.value, low, high, each.is_clear)
            )
    yield Forest(say("balance.figure"), say("balance.axis"), points, say("balance.caption"))


def _entry(change: Change, way: int, say: Say) -> tuple[str, str]:
    assert change.interval and change.dz and change.p is not None
    size = f"dz = {signed(change.dz.value)}"
    heading = say("balance.rose" if change.mean > 0 else "balance.fell", scale=say.scale(change.scale))
    line = f"{signed(change.mean)} {limits(change.interval)}, {size}, {p_equals(change.p)}."
    if counts := change.worse_and_better:
        key = "balance.reliably_better" if way > 0 else "balance.reliably_worse"
        line += " " + say(key, count=say.some(counts[way > 0]), people=say.some(change.people))
    return heading, line


def balance_sentence(analysis: Analysis, say: Say) -> str:
    balance = analysis.balance
    if balance is None:
        return ""
    counts = {name: say.some(getattr(balance, name)) for name in ("people", "worse", "better", "both")}
    return say("reliable.balance", **counts)


def reliable(analysis: Analysis, say: Say) -> Iterator[Block]:
    after = [(each, counts) for each in analysis.changes() if (counts := each.worse_and_better)]
    if sentence := balance_sentence(analysis, say):
        yield Text(sentence)
    if after:
        bars = [
            Bar(say.scale(each.scale), *(_share(count, each, say) for count in counts))
            for each, counts in after
        ]
        sides = (say("column.worse"), say("column.better"))
        yield Bars(say("reliable.figure"), sides, bars, say("reliable.caption"))
    rows = [
        [scale_cell(each, say), say.wave(wave), *_counts(each, say)]
        for wave in later_waves(analysis)
        for each in analysis.changes(wave.id)
        if each.reliable and each.toward_better
    ]
    if rows:
        columns = ["scale", "when", "worse", "better", *([] if say.public else ["within", "threshold"])]
        yield Table(say("reliable.table"), [say(f"column.{name}") for name in columns], rows)
        yield Note(say("reliable.note"))
    else:
        yield Text(say("reliable.none"))
    left_out: dict[str, list[str]] = {}
    for each in analysis.changes():
        if not each.worse_and_better:
            why = "one_item" if each.scale.items == 1 else "no_direction" if each.reliable else "no_alpha"
            left_out.setdefault(why, []).append(say.scale(each.scale))
    for why, scales in left_out.items():
        yield Text(say(f"reliable.{why}", scales=say.named(scales)))


def _share(count: int, change: Change, say: Say) -> tuple[float, str]:
    share = count / change.people
    return share, say.count(count) if say.public else f"{count:,} ({percent(share)})"


def _counts(change: Change, say: Say) -> list[Cell | str]:
    assert change.worse_and_better and change.reliable
    worse, better = change.worse_and_better
    counts = (worse, better) if say.public else (worse, better, change.people - worse - better)
    threshold = [f"±{fixed(change.reliable.threshold)}"] if change.reliable.threshold else []
    return [*(_share(count, change, say)[1] for count in counts), *threshold]
