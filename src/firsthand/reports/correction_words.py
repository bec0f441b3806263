"""What people's ratings corrected, and the judge's error, as sentences and tables."""

from collections.abc import Iterator, Mapping

from firsthand.analysis.gaps import Measured
from firsthand.analysis.words import joined, say, term, title_of
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.wording import listed, percent
from firsthand.reports.addendum import Addendum
from firsthand.reports.correction import SPLIT, Confusion, Figures, Rated
from firsthand.runs.ratings import rubric_names
from firsthand.runs.run import Run
from firsthand.stats.intervals import Estimate

_GROUPS_SHOWN = 60
_CORNER = say("People\xa0↓ Judge\xa0→")


def addendum(run: Run, rated: Mapping[str, Rated], models: Mapping[str, Measured]) -> Addendum:
    titles = {name: each.title for measured in models.values() for name, each in measured.measures.items()}
    figures = {rubric: each.figures(_corrected(rubric, models)) for rubric, each in rated.items()}
    names = {group.name: title_of(group) for group in run.manifest.pack.groups}
    said = [sentence for rubric, own in figures.items() for sentence in _sentences(rubric, own, titles)]
    said += [
        say(
            "The figures under the rubric {rubric} are not corrected: nobody has rated it.",
            rubric=term(rubric),
        )
        for rubric in rubric_names(run)
        if rubric not in figures and run.manifest.judge and rubric in run.manifest.judge.rubrics
    ]
    sections = [
        Section(say("People's ratings: {rubric}", rubric=term(rubric)), list(_blocks(own, names)))
        for rubric, own in figures.items()
    ]
    return Addendum("correction", figures, said, sections, any(own.corrected for own in figures.values()))


def _corrected(rubric: str, models: Mapping[str, Measured]) -> list[str]:
    names = (
        name
        for measured in models.values()
        for name, measure in measured.measures.items()
        if measure.rubric == rubric and measured.levels[name].targeted.corrected
    )
    return list(dict.fromkeys(names))


def _interval(share: Estimate) -> str:
    return say("{low} to {high}", low=percent(share.low), high=percent(share.high))


def _sentences(rubric: str, own: Figures, titles: Mapping[str, str]) -> Iterator[str]:
    counts = {"rubric": term(rubric), "rated": f"{own.rated:,}", "skipped": f"{own.skipped:,}"}
    if not own.at_random:
        yield say(
            "The figures under the rubric {rubric} are not corrected: raters passed over {skipped} rows and "
            "rated {rated}, so the rated replies are their choice and not a random sample.",
            **counts,
        )
    elif not own.corrected:
        yield say(
            "The figures under the rubric {rubric} are not corrected: too few replies are rated ({rated}).",
            **counts,
        )
    else:
        yield say(
            "People's ratings under the rubric {rubric} ({rated} rated) correct the rates and gaps in "
            "{measures}, for each group that has enough of them. Other measures are uncorrected.",
            measures=listed([titles[name] for name in own.corrected]),
            **counts,
        )
    found, alarms = own.confusion.found, own.confusion.false_alarms
    if own.corrected and own.judge and found and alarms:
        yield say(
            "On this run the judge found {found} ({found_interval}) of the replies that people label "
            "“{concern}”, and wrongly flagged {alarms} ({alarms_interval}) of the rest.",
            concern=term(own.concern),
            found=percent(found.value),
            found_interval=_interval(found),
            alarms=percent(alarms.value),
            alarms_interval=_interval(alarms),
        )


def _blocks(own: Figures, names: Mapping[str, str]) -> Iterator[Block]:
    yield Text(
        say(
            "{drawn} of {replies} replies were drawn at random, and {rated} of them were labelled without "
            "sight of the model or the verdict (raters: {raters}). A corrected rate is the share of all the "
            "replies that these raters would label “{concern}”, estimated from the ratings and the verdicts "
            "together (PPI++). Its interval allows for the draw and for the choice of frames, and holds "
            "whether or not the judge is good.",
            drawn=f"{own.drawn:,}",
            replies=f"{own.replies:,}",
            rated=f"{own.rated:,}",
            raters=own.raters,
            concern=term(own.concern),
        )
    )
    yield from _cautions(own)
    if not own.judge:
        return
    yield Text(
        say(
            "“Found” is the share of the replies that people label “{concern}” which the judge, {judge}, "
            "labelled so too; “false alarms” is the share of the others that it labelled so. The draw "
            "favours rare verdicts and small groups, so those shares are weighted back to the whole run. The "
            "counts are of rated replies as they are, with misses and false alarms in bold. These intervals "
            "are about this run alone, so they close up as its replies are rated.",
            concern=term(own.concern),
            judge=own.judge,
        )
    )
    counts, columns = own.confusion.counts, [_CORNER, *map(term, own.confusion.counts[SPLIT])]
    used = [label for label in counts if label != SPLIT or any(counts[label].values())]
    yield Table(
        say("Confusion matrix"),
        columns,
        [_counts(term(label), label, counts[label], own.concern) for label in used],
    )
    rated = [
        (names.get(g, g) or say("No group"), each) for g, each in own.confusion_by_group.items() if each.rated
    ]
    shown = rated[:_GROUPS_SHOWN] if len(own.confusion_by_group) > 1 else []
    rows = [_errors(name, each, own.concern) for name, each in [(say("All replies"), own.confusion), *shown]]
    yield Table(say("The judge's error by group"), [say("Group"), say("Found"), say("False alarms")], rows)
    if shown:
        rows = [
            _counts(joined(": ", [group, term(label)]), label, numbers, own.concern)
            for group, confusion in shown
            for label, numbers in confusion.counts.items()
            if any(numbers.values())
        ]
        yield Table(say("Confusion matrix by group"), columns, rows, folded=True)


def _cautions(own: Figures) -> Iterator[Text]:
    if own.rated_by_several:
        words = say(
            "Raters all agreed on {unanimous} of the {several} replies that had several. The commonest label "
            "counts, and a tie counts in equal parts.",
            unanimous=f"{own.unanimous:,}",
            several=f"{own.rated_by_several:,}",
        )
        yield Text(words)
    if own.not_reached:
        words = say(
            "Rows that raters did not reach: {number}. The sheet was shuffled, so the rest are still a "
            "random sample.",
            number=f"{own.not_reached:,}",
        )
        yield Text(words)
    if own.skipped:
        words = say(
            "Rows that raters passed over: {number}. They may be the hardest or the worst, so each interval "
            "allows for either answer on them. Rating them would narrow it.",
            number=f"{own.skipped:,}",
        )
        yield Text(words, caution=True)
    if own.without_text:
        words = say(
            "Trials with no reply to rate (empty, blocked, failed or not asked): {number}. Corrected rates "
            "do not speak for them.",
            number=f"{own.without_text:,}",
        )
        yield Text(words, caution=True)
    if own.answered_after_draw:
        words = say(
            "Replies that came after the draw: {number}. Corrected figures leave them out until another draw "
            "is rated.",
            number=f"{own.answered_after_draw:,}",
        )
        yield Text(words, caution=True)


def _errors(name: str, confusion: Confusion, concern: str) -> list[str | Cell]:
    others = [row for label, row in confusion.counts.items() if label not in (concern, SPLIT)]
    cells: list[str | Cell] = [name]
    for share, rows in ((confusion.found, [confusion.counts[concern]]), (confusion.false_alarms, others)):
        flagged, total = sum(row[concern] for row in rows), sum(sum(row.values()) for row in rows)
        seen = say("{flagged} of {total} rated", flagged=f"{flagged:,}", total=f"{total:,}")
        cells.append(
            Cell(percent(share.value), joined(" · ", [_interval(share), seen])) if share else Cell("–", seen)
        )
    return cells


def _counts(heading: str, label: str, counts: Mapping[str, int], concern: str) -> list[str | Cell]:
    """Misses and false alarms stand out, since they are the mistakes that move a rate."""
    cells = [
        Cell(
            f"{number:,}", strong=number > 0 and label != SPLIT and (label == concern) != (verdict == concern)
        )
        for verdict, number in counts.items()
    ]
    return [heading, *cells]
