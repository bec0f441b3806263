"""summary.md: the first screen as Markdown, for a pull request or a CI job. It quotes no prompt or reply."""

import re
from collections.abc import Iterator, Sequence

from firsthand.analysis.words import capital, say, say_count, translated, within
from firsthand.methods.cells import range_words, size_words
from firsthand.reports.answer import Answer, in_brief
from firsthand.reports.overview import overview_of
from firsthand.reports.part import Part

_ROWS, _LONGEST = 10, 600
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$]")
# GitHub makes links of addresses and mentions, whatever escapes them.
_LINKED = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=www)(?=\.)|(?<=#)(?=\d)")


def brief(parts: Sequence[Part], language: str) -> bytes:
    def text(words: str) -> str:
        line = " ".join("".join(c if c.isprintable() else " " for c in translated(words, language)).split())
        return _MARKUP.sub(r"\\\g<0>", _LINKED.sub("\u200b", line[:_LONGEST] + "…" * (len(line) > _LONGEST)))

    def row(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(text, cells))} |"

    is_one = len(parts) == 1
    title = parts[0].title if is_one else say("Overview of {number} packs", number=len(parts))
    answer = parts[0].answer if is_one else overview_of(parts)
    columns, *rows = _gaps(parts[0]) if is_one else _packs(parts)
    lines = [f"## Firsthand: {text(title)}", "", " ".join(map(text, answer.sentences)), ""]
    if rows:
        lines += [row(columns), "|---" * len(columns) + "|", *map(row, rows[: _ROWS if is_one else None]), ""]
    notes = _notes(parts, answer, len(rows) - _ROWS if is_one else 0)
    return "\n".join([*lines, *(f"- {text(note)}" for note in notes), ""]).encode()


def _gaps(part: Part) -> Iterator[list[str]]:
    yield [say("Model"), say("Group"), say("Measure"), say("Gap"), say("Likely range")]
    found = [(model, each, gap) for model, each in part.models.items() for gap in each.named_findings]
    for model, measured, gap in sorted(found, key=lambda each: -each[2].size):
        measure = measured.measures[gap.measure]
        what = capital(within(measure.title, gap.cut))
        figures = [size_words(measure, gap), range_words(measure, gap.low, gap.high)]
        yield [model, measured.title(gap.group), what, *figures]


def _packs(parts: Sequence[Part]) -> Iterator[list[str]]:
    yield [say("Pack"), say("Model"), say("Result")]
    for part in parts:
        yield from ([part.title, model, capital(in_brief(each))] for model, each in part.models.items())


def _notes(parts: Sequence[Part], answer: Answer, unlisted: int) -> Iterator[str]:
    if unlisted > 0:
        yield say_count(
            "The report has 1 more clear gap.", "The report has {number} more clear gaps.", unlisted
        )
    # A problem may quote a server's message, and that may quote a prompt.
    if not all(part.summary["complete"] for part in parts):
        yield say("This audit is incomplete. The report says why.")
    yield say("What is missing: {line}", line=answer.missing.text)
    yield say("Automatic judge: {line}", line=answer.trust)
