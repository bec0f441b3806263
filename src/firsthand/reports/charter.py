"""What an audit's report says of its charter, and of whatever was chosen after the data."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from firsthand.analysis.words import joined, say, term
from firsthand.charters import PARTS, Charter, changes
from firsthand.charters.labels import label, statements
from firsthand.methods.advice import hinted
from firsthand.methods.blocks import Block, Section, Table, Text
from firsthand.methods.wording import listed
from firsthand.runs.manifest import CharterUse
from firsthand.runs.run import Run


def charter_cautions(run: Run) -> list[str]:
    return list(_cautions(run, use)) if (use := run.manifest.charter) else []


def _cautions(run: Run, use: CharterUse) -> Iterator[str]:
    if use.versions[0].after_data:
        yield say("The charter was adopted after the data had been seen.")
    for before, after in pairwise(use.versions):
        if after.after_data:
            changed = dict.fromkeys(term(label(c.where)) for c in changes(before.charter, after.charter))
            yield say(
                "The charter was amended after the data had been seen, in: {parts}. The reason given: "
                "{reason}",
                parts=listed(list(changed)),
                reason=after.reason,
            )
    agreed = [version.charter.criteria for version in use.versions if not version.after_data]
    judge, named = run.manifest.judge, agreed[-1].judge if agreed else ""
    if judge and named not in (judge.asked, judge.name):
        if judge.asked != use.first_judge:
            yield say("The judge, {judge}, was chosen after the data had been seen.", judge=judge.asked)
        elif named:
            yield say(
                "The judge, {judge}, is not the one that the charter names, {named}.",
                judge=judge.asked,
                named=named,
            )
    yield from _threshold_cautions(use, agreed[-1].fail_above if agreed else None)


def _threshold_cautions(use: CharterUse, agreed: float | None) -> Iterator[str]:
    def differing(thresholds: Sequence[float]) -> list[str]:
        return [f"{each * 100:g}%" for each in thresholds if agreed is None or abs(each - agreed) > 1e-9]

    own = (
        say("The charter set none.")
        if agreed is None
        else say("The charter set {share}.", share=f"{agreed * 100:g}%")
    )
    for share in differing(use.thresholds):
        yield joined(" ", [say("The threshold of {share} is not the charter's.", share=share), own])
    for share in differing(use.later_thresholds):
        late = say("The threshold of {share} was chosen after the data had been seen.", share=share)
        yield joined(" ", [late, own])


def charter_summary(run: Run) -> dict[str, Any] | None:
    if (use := run.manifest.charter) is None:
        return None
    return {
        "title": use.versions[-1].charter.title,
        "versions": len(use.versions),
        "before_data": not use.versions[0].after_data,
        "departures": charter_cautions(run),
    }


def charter_section(runs: Sequence[Run]) -> Section:
    return Section(say("The charter"), [block for run in runs for block in _blocks(run, len(runs) > 1)])


def _blocks(run: Run, by_name: bool) -> Iterator[Block]:
    subject = run.name if by_name else say("This audit")
    if (use := run.manifest.charter) is None:
        said = say(
            "{audit} has no charter. Nothing records who chose its targets, team and criteria, or that they "
            "were chosen before the data.",
            audit=subject,
        )
        yield Text(hinted(said, say("To start one, use firsthand charter new.")))
        return
    first, charter = use.versions[0], use.versions[-1].charter
    facts = {"audit": subject, "title": charter.title, "day": first.frozen[:10], "reason": first.reason}
    yield Text(
        say("{audit} has the charter “{title}”, frozen on {day}, after the data ({reason}).", **facts)
        if first.after_data
        else say("{audit} has the charter “{title}”, frozen on {day}, before any request was sent.", **facts)
    )
    yield from (Text(caution, caution=True) for caution in charter_cautions(run))
    yield from _parts(charter)
    for number, (before, after) in enumerate(pairwise(use.versions), start=2):
        rows = [[term(label(c.where)), c.before, c.after] for c in changes(before.charter, after.charter)]
        facts = {"number": str(number), "day": after.frozen[:10], "reason": after.reason}
        title = (
            say("Version {number}, of {day}, made after the data: {reason}", **facts)
            if after.after_data
            else say("Version {number}, of {day}, made before the data: {reason}", **facts)
        )
        yield Table(title, [say("What"), say("Before"), say("After")], rows)


def _parts(charter: Charter) -> Iterator[Block]:
    for part in PARTS:
        rows = [[term(name), "; ".join(said)] for name, said in statements(charter, part)]
        yield Table(term(label(part)), [], rows, folded=True)
    if charter.dissent:
        yield Table(term(label("dissent")), [], [[each.by, each.text] for each in charter.dissent])
