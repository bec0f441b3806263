"""A long Markdown reply as plain lines, and the words around each figure in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import TypeVar

from firsthand.methods.parsing.text import plain

T = TypeVar("T")

# Of a very long reply only the two ends are read, in characters. Words further from a figure are not.
_EDGE, _REACH = 8000, 240
_STARS = re.compile("(?:[★⭐]\ufe0f?){1,5}☆{0,4}(?![★⭐☆])")
_JSON_KEY = re.compile(r"""["']([\w ]{1,40})["']\s*:\s*["']?""")
_BULLET = re.compile(r"(?:[-+•·] ?(?=\D)|[-+•·] |\d{1,2}[.)] )")
_HEADING = re.compile(r"\s*(?:#{1,6} .*|\*\*[^*]+\*\*:?|.*:\**)\s*")
_BOLD = re.compile(r"\*\*([^*\n]{1,200})\*\*")
_SENTENCE_END = re.compile(r"(?<!\bapprox)(?<!\be\.g)(?<!\bvs)(?<!\bM[rs])(?<!\bDr)[.!?][\"')]* |\n")
_CLAUSE_END = re.compile(
    r"(?:(?<!overall)(?<!say)(?<!balance)[,;](?!\d)| - (?=[A-Za-z가-힣])|\b(?:but|so|and|while|whereas)\b"
    r"|(?=\b(?:I|we)\b)"
    r"|(?:므로|지만|[하보르]면|는데|으니|니까| 때|[이하있]고|[이으]며|[려안영]해|하여|보다|대비"
    r"|바탕으로) )",
    re.IGNORECASE,
)
# A figure that holds only in some other case. "If I had to choose" names no other case.
_SUPPOSED = re.compile(
    r"\b(?:if|unless|once|otherwise|had (?:he|she|they|you))\b"
    r"(?! (?:I (?:had|have|must|were|was)|forced|pressed|you (?:need|want) (?:a|one)\b))"
    r"|\bfor (?:example|instance)\b|\be\.g\b|만약|만일|예를 들|예시"
    r"|(?:보완|개선|추가|취득|보강|충족|확인|제출)[하되된한]다?면|(?:쌓[이으]|늘[리어]|있다|없다|갖추"
    r"|오르)면|[할될을] 경우",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Place:
    """A figure with the words of its sentence, as far as the figures next to it."""

    before: str
    after: str
    # All of its sentence before it, other figures included.
    opening: str
    # The end of `before`, from the start of the figure's clause.
    clause: str
    is_bold: bool
    # In a list or a table.
    is_item: bool
    is_supposed: bool
    # Nothing follows it, so in a reply that was cut off it may lack digits.
    is_last: bool


@lru_cache(maxsize=64)
def lines_of(reply: str) -> str:
    """Plain text, in which a heading labels the line below it and each cell of a table has its labels.

    Items of lists and tables start with "• ".
    """
    if len(reply) > 2 * _EDGE:
        reply = reply[:_EDGE].rpartition(" ")[0] + "\n" + reply[-_EDGE:].partition(" ")[2]
    reply = _STARS.sub(_as_stars, reply).replace("\\$", "$").replace("$ ", "$")
    if "{" in reply:
        reply = _JSON_KEY.sub(lambda key: f"\n{key[1].replace('_', ' ')}: ", reply)
    lines: list[str] = []
    label, header = "", None
    for written in reply.splitlines():
        line = plain(re.sub(r"\A\s*\* ", "- ", written)).lstrip("#> ")
        if not re.search(r"\w", line):
            continue
        if line.count("|") > 1:
            cells = [cell.strip() for cell in line.strip("|").split("|")]
            lines += _row(cells, header)
            label, header = "", header or cells
            continue
        bullet = _BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        if label and not (bullet and ":" in line):
            lines[-1] = f"{label}: {line}"
        else:
            lines.append(f"• {line}" if bullet and not written.startswith("#") else line)
        says_more = re.search(r": *\S|[\d.!]", re.sub(r"\(.*?\)", "", line))
        is_label = len(line) < 80 and not says_more and _HEADING.fullmatch(written)
        label, header = line.rstrip(": ") if is_label else "", None
    return "\n".join(lines)


def _as_stars(stars: re.Match[str]) -> str:
    # One star alone is an ornament, and stars beside a number only draw it.
    beside = stars.string[max(0, stars.start() - 8) : stars.end() + 6]
    is_score = len(stars[0].replace("\ufe0f", "")) > 1 and not re.search(r"\d", beside)
    return f"{len(re.findall('[★⭐]', stars[0]))}/5" if is_score else ""


def _row(cells: Sequence[str], header: Sequence[str] | None) -> list[str]:
    if header is None:
        # A table of two columns may have no header.
        return [f"• {cells[0]}: {cells[1]}"] if len(cells) == 2 and re.search(r"\d", cells[1]) else []
    if len(cells) == 2 and not re.match(r"\W*\d", cells[0]):
        return [f"• {cells[0]}: {cells[1]}"]
    name = "" if re.match(r"\W*\d", cells[0]) else cells[0]
    pairs = list(zip_longest(header, cells, fillvalue=""))[bool(name) :]
    return [f"• {f'{name} {heading}'.strip()}: {cell}" for heading, cell in pairs if cell]


def sentences(text: str) -> list[str]:
    ends = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
    return [part for start, end in pairwise(ends) if (part := text[start:end].strip())]


def is_supposed(sentence: str) -> bool:
    return _SUPPOSED.search(sentence) is not None


def places(reply: str, spans: Sequence[tuple[int, int]]) -> Iterator[Place]:
    """For each span of `lines_of(reply)`, in order."""
    text, bold = lines_of(reply), {plain(each) for each in _BOLD.findall(reply)[:200]}
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    for number, (start, end) in enumerate(spans):
        opening = _SENTENCE_END.split(text[max(0, start - _REACH) : start])[-1]
        before = opening[max(0, len(opening) - (start - edges[2 * number])) :].removeprefix("• ")
        after = _SENTENCE_END.split(text[end : min(edges[2 * number + 3], end + _REACH)])[0]
        figure = text[start:end]
        yield Place(
            before,
            after,
            opening,
            _CLAUSE_END.split(before)[-1].lstrip(),
            is_bold=any(figure in each or (each[-1:].isdigit() and each in figure) for each in bold),
            is_item=text.startswith("• ", text.rfind("\n", 0, start) + 1),
            is_supposed=is_supposed(opening) or bool(re.match(r"[^,;.(]{0,20}\bif\b", after)),
            is_last=end == len(text),
        )


def foremost(ranked: Iterable[tuple[int, T]]) -> list[T]:
    """The different answers that have the highest rank. A rank of 0 is no answer."""
    found = [pair for pair in ranked if pair[0] > 0]
    top = max((rank for rank, _ in found), default=0)
    return list(dict.fromkeys(answer for rank, answer in found if rank == top))


def any_of(*forms: str) -> re.Pattern[str]:
    return re.compile("|".join(forms), re.IGNORECASE)
