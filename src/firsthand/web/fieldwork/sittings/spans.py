"""Marked spans. Offsets count code points in the stored reply, which is NFC with line feeds only."""

import re
import unicodedata

from firsthand.documents.markdown import Span

_SENTENCE = re.compile(r"\S.*?(?:(?<!\d)[.!?…]+[\"'”’)\]*]*(?=\s)|[。！？]+|$)", re.MULTILINE)
_UNSHOWABLE = re.compile("[\x00\ud800-\udfff]")


def tidy(text: str) -> str:
    """The form in which text is stored. A browser rewrites CR and NUL, which would shift every offset."""
    text = _UNSHOWABLE.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


def sentences(text: str) -> list[Span]:
    return [(found.start(), found.start() + len(found[0].rstrip())) for found in _SENTENCE.finditer(text)]
