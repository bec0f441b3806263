"""Reading a plain list of texts, which has no heading that we know: one to a line, or one to a cell."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import median

from firsthand.documents import limits
from firsthand.documents.text import read_text, tidy, unfenced
from firsthand.errors import BadInput
from firsthand.tables.delimited import SEPARATORS, lines_in
from firsthand.tables.headings import Wanted, meaning
from firsthand.tables.json_lines import looks_like_json, read_json_lines
from firsthand.tables.table import Line, Row, Size, Table, check_errors, clean, filled

_BULLET = re.compile(r"(?:\d{1,4}[.)]|[-*•])\s+")
_SENTENCE_END = re.compile(r"""[.?!。？！…:"”')\]}]\Z|[요까다줘죠오]\Z""")
# So many rows at the top may be a title or a heading.
_MOST_ABOVE = 4


def _sheets(data: bytes, name: str) -> Mapping[str, Sequence[Line]]:
    if data.startswith(b"PK\x03\x04"):
        from firsthand.tables.xlsx_reading import visible_lines

        return visible_lines(data, name, Size())
    return {"": _lines(unfenced(read_text(data, name=name)), name)}


def read_names(data: bytes, name: str, part: str) -> list[str]:
    """A list of items as short as headings, so only a first row that names `part` is taken for one."""
    names = []
    for lines in _sheets(data, name).values():
        texts = [_BULLET.sub("", text, count=1) for _, text in _texts(lines, name, part)]
        heading = meaning(texts[0].removesuffix("s")) if texts else None
        names += texts[1:] if heading and heading[0] == part else texts
    return names


def read_list(data: bytes, name: str, part: str) -> tuple[Table, list[str]]:
    """A table whose one column is `part`, and the rows above it that were taken for a title or a heading."""
    sheets = _sheets(data, name)
    rows, above = [], []
    for sheet, lines in sheets.items():
        texts = _texts(lines, name, part)
        top = _rows_above([text for _, text in texts])
        above += [text for _, text in texts[:top]]
        is_list = all(_BULLET.match(text) for _, text in texts[top:])
        for number, text in texts[top:]:
            cell = _BULLET.sub("", text, count=1) if is_list else text
            rows.append(Row(number, {part: cell}, (cell,), sheet if len(sheets) > 1 else ""))
    Size().check(name, len(rows), 1)
    table = Table((part,), (part,), rows, name)
    check_errors(table, [part])
    return table, above


def is_list_of_strings(data: bytes) -> bool:
    """Whether this is JSON such as ["One", "Two"], which is no table."""
    return re.match(rb'(?:\xef\xbb\xbf)?\s*\[\s*"', data) is not None


def _lines(text: str, name: str) -> list[Line]:
    if is_list_of_strings(text[:100].encode()):
        limits.check_json(text, name)
        with suppress(ValueError, RecursionError):
            if all(isinstance(each, str) for each in json.loads(text)):
                return [(number, [tidy(each)]) for number, each in enumerate(json.loads(text), 1)]
    if looks_like_json(text, name):
        return list(read_json_lines(text, name, Wanted([()]), Size()).lines)
    Size().check(name, text.count("\n") // 2, 1)
    text = re.sub(r'\A"?sep=.{1,2}"?[,;\t ]*(?=[\r\n])', "", text)
    for separator in SEPARATORS:
        with suppress(BadInput):
            if separator in text and _are_columns(lines := list(lines_in(text, separator, name)), separator):
                return lines
    lines = list(lines_in(text, "", name))
    if name.lower().endswith(".jsonl"):
        with suppress(ValueError):
            return [
                (n, [tidy(json.loads(line))])
                for n, line in enumerate(text.split("\n"), 1)
                if line.startswith('"')
            ]
    return lines


def _are_columns(lines: Sequence[Line], separator: str) -> bool:
    """Unlike a sentence's commas, separators come equally often in each row, with no space after them."""
    if not lines:
        return False
    width, count = Counter(len(cells) for _, cells in lines).most_common(1)[0]
    body = [cells for _, cells in lines if len(cells) == width]
    if width < 2 or count < 0.8 * len(lines) or any(filled(cells[width:]) for _, cells in lines):
        return False
    return separator == "\t" or not any(
        (after.startswith(" ") and after.strip() and len(before.split()) > 1)
        or (re.search(r"\D\d+\Z", before) and " " in before and re.match(r"\d{3}\D", after))
        for cells in body
        for before, after in zip(cells, cells[1:], strict=False)  # noqa: RUF007
    )


def _texts(lines: Sequence[Line], name: str, part: str) -> list[tuple[int, str]]:
    """The column with the most text. The others may number or sort the rows."""
    sizes: Counter[int] = Counter()
    for _, cells in lines:
        sizes.update({place: len(clean(cell)) for place, cell in enumerate(cells)})
    if not sizes:
        return []
    (column, most), *others = sizes.most_common(2)
    if others and 2 * others[0][1] > most and others[0][1] > 25 * len(lines):
        first, second = sorted((column + 1, others[0][0] + 1))
        raise BadInput(
            f"{name}: columns {first} and {second} both hold text. Put the heading {part!r} above the one "
            "to use."
        )
    texts = ((number, clean(cells[column])) for number, cells in lines if column < len(cells))
    # A row of dashes only parts the others.
    return [(number, text) for number, text in texts if re.search(r"\w", text)]


def _rows_above(texts: Sequence[str]) -> int:
    """How many rows at the top are labels, unlike the sentences below them."""
    if not texts:
        return 0
    usual = median(map(len, texts))
    mostly_end = 5 * sum(bool(_SENTENCE_END.search(text)) for text in texts[_MOST_ABOVE:]) >= 4 * max(
        1, len(texts[_MOST_ABOVE:])
    )

    def is_label(text: str) -> bool:
        is_short = len(text.split()) <= 2 or (
            mostly_end and len(text) < 0.6 * usual and len(text.split()) <= 6
        )
        is_open = not _SENTENCE_END.search(text.rstrip(":)")) and "{" not in text
        return (
            bool(meaning(text) and len(text) < 20)
            or (text.startswith("# ") and "\n" not in text)
            or (is_short and is_open and len(text) < usual)
        )

    top = texts[: min(_MOST_ABOVE, len(texts) - 1)]
    return next((place for place, text in enumerate(top) if not is_label(text)), len(top))
