"""Marked spans. Offsets count code points in the stored reply, which is NFC with line feeds only."""

import re
import unicodedata
from collections.abc import Iterable

Span = tuple[int, int]

_SENTENCE = re.compile(r"\S.*?(?:(?<!\d)[.!?…]+[\"'”’)\]*]*(?=\s)|[。！？]+|$)", re.MULTILINE)
_UNSHOWABLE = re.compile("[\x00\ud800-\udfff]")


def tidy(text: str) -> str:
    """The form in which text is stored. A browser rewrites CR and NUL, which would shift every offset."""
    text = _UNSHOWABLE.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


def pieces(text: str) -> list[tuple[Span | None, str]]:
    """The whole text in order: each sentence with its span, and the space between with none."""
    found: list[tuple[Span | None, str]] = []
    position = 0
    for match in _SENTENCE.finditer(text):
        sentence = match[0].rstrip()
        if match.start() > position:
            found.append((None, text[position : match.start()]))
        position = match.start() + len(sentence)
        found.append(((match.start(), position), sentence))
    if position < len(text):
        found.append((None, text[position:]))
    return found


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sorted, with overlapping spans joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
