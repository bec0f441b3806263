"""From a file or an upload to text."""

import re
import unicodedata
from pathlib import Path

from firsthand.documents import limits
from firsthand.documents.decoding import decode
from firsthand.errors import BadInput

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_PILE_OF_MARKS = re.compile(r"([^\x00-\u02ff\w\s][^\x00-\u02ff\w\s]{127})")
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Office file",
    b"\xd0\xcf\x11\xe0": "an old Office file",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text (RTF)",
}


def name_of(source: Path | bytes, name: str = "") -> str:
    """What messages call the file."""
    return name or ("The file" if isinstance(source, bytes) else str(source))


def read_bytes(source: Path | bytes, *, name: str = "", limit: int = limits.FILE_BYTES) -> bytes:
    name = name_of(source, name)
    too_large = BadInput(f"{name} is larger than the limit of {limit // limits.MEGABYTE} MB.")
    if isinstance(source, bytes):
        data = source
    else:
        path = Path(source)
        try:
            if path.is_dir():
                raise BadInput(f"{name} is a folder. Name a file in it.")
            size = path.stat().st_size
            if size > limit:
                raise too_large
            with path.open("rb") as file:
                # A pipe reports no size.
                data = file.read((size or limit) + 1)
        except FileNotFoundError:
            raise BadInput(f"{name} does not exist.") from None
        except OSError as error:
            raise BadInput(f"{name} cannot be read: {error.strerror}.") from error
    if len(data) > limit:
        raise too_large
    return data


def read_text(source: Path | bytes, *, name: str = "") -> str:
    """The file's text in NFC, whatever its encoding. Line endings stay as they are."""
    name = name_of(source, name)
    data = read_bytes(source, name=name)
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise BadInput(f"{name} is {kind}, not plain text.")
    return _composed(decode(data, name))


def tidy(text: str) -> str:
    """Text that came out of escapes (JSON, XML), made as `read_text` would give it."""
    if text.isascii():
        return text
    return _composed(_LONE_SURROGATE.sub("\ufffd", text))


def plain_line_breaks(text: str) -> str:
    """Each line break as "\\n". A CRLF that was converted twice has two carriage returns."""
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text


def unfenced(text: str) -> str:
    """Text without the Markdown code fence that it was pasted in. Its lines keep their numbers."""
    opening = re.match(r"```\w*(?=\r?\n)", text)
    if opening and text.rstrip().endswith("\n```"):
        return text.rstrip()[opening.end() : -3]
    return text


def _composed(text: str) -> str:
    if text.isascii():
        return text
    # Composing a pile of accents takes quadratic time, so a long one is done in pieces.
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PILE_OF_MARKS.split(text))
