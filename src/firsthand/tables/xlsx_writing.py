"""Writing a workbook.

The XML is written directly, row by row: openpyxl is several times slower, refuses control characters and
stores text that starts with = as a formula.
"""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from firsthand.errors import BadInput
from firsthand.tables.formulas import looks_like_formula
from firsthand.tables.values import Value, converted, writable, write_lines

# Excel's own limits. It counts a cell's length in UTF-16 units.
_ROWS = 1_048_576
_CELL_LENGTH = 32_767
_CUT = " [cut at Excel's limit for a cell; CSV and JSONL hold the whole text]"

_SHEET_NAME = re.compile(r"[\w -]{1,31}")
# One class at the start lets the search skip ahead.
_NEEDS_ESCAPE = re.compile(r"[_\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff](?:(?<!_)|(?=x[0-9A-Fa-f]{4}))")
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# Style 1 keeps text from turning into a formula when someone edits its cell. Style 2 is a heading.
_STYLES = (
    f'<styleSheet xmlns="{_MAIN}"><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders>'
    '<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3"><xf xfId="0"/>'
    '<xf xfId="0" quotePrefix="1"/><xf xfId="0" fontId="1" applyFont="1" quotePrefix="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)
_SHEET_START = (
    f'{_XML}<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
    '<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>'
)


# A sheet's name, its headings and its rows.
Worksheet = tuple[str, Sequence[str], Iterable[Sequence[object]]]


def write_xlsx(file: IO[bytes], sheets: Sequence[Worksheet]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # Parts that are opened by name carry a fixed date, so the same rows give the same bytes.
        for part, xml in _parts([name for name, _columns, _rows in sheets]).items():
            with archive.open(part, "w") as member:
                member.write((_XML + xml).encode())
        for number, (_name, columns, rows) in enumerate(sheets, 1):
            with archive.open(f"xl/worksheets/sheet{number}.xml", "w") as member:
                write_lines(member, _sheet(columns, rows))


def _parts(names: Sequence[str]) -> dict[str, str]:
    if len({name.lower() for name in names if _SHEET_NAME.fullmatch(name)}) < len(names):
        raise ValueError(f"Excel cannot have sheets named {', '.join(names)}.")
    numbers = range(1, len(names) + 1)
    types = "".join(
        f'<Override PartName="/xl/worksheets/sheet{number}.xml" ContentType="{_TYPE}.worksheet+xml"/>'
        for number in numbers
    )
    listed = "".join(
        f'<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>'
        for number, name in enumerate(names, 1)
    )
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_LINKS}/worksheet" Target="worksheets/sheet{number}.xml"/>'
        for number in numbers
    )
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            '<Default Extension="xml" ContentType="application/xml"/>'
            f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>{types}'
            f'<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>'
        ),
        "_rels/.rels": (
            f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
            f'<Relationship Id="rId1" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
            "</Relationships>"
        ),
        "xl/workbook.xml": (
            f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>'
        ),
        "xl/_rels/workbook.xml.rels": (
            f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}'
            f'<Relationship Id="rId{len(names) + 1}" Type="{_LINKS}/styles" Target="styles.xml"/>'
            "</Relationships>"
        ),
        "xl/styles.xml": _STYLES,
    }


def _sheet(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    starts = [f'<c r="{_letters(index)}' for index in range(len(columns))]
    headings = (
        f'{start}1" s="2"{_text(writable(name))}' for start, name in zip(starts, columns, strict=True) if name
    )
    yield f'{_SHEET_START}<row r="1">{"".join(headings)}</row>'
    for number, row in enumerate(converted(rows, len(columns), _cell), 2):
        if number > _ROWS:
            raise BadInput(f"An Excel sheet holds at most {_ROWS:,} rows. Write CSV or JSONL instead.")
        line = f'{number}"'
        cells = [f"{start}{line}{rest}" for start, rest in zip(starts, row, strict=True) if rest]
        yield f'<row r="{line}>{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _letters(index: int) -> str:
    rest, last = divmod(index, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def _cell(value: Value) -> str:
    """What follows the cell's place."""
    if value is None or value == "":
        return ""
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    # Excel would round a whole number of more than 15 digits.
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15):
        return f"><v>{value!r}</v></c>"
    return (' s="1"' if looks_like_formula(str(value)) else "") + _text(str(value))


def _text(text: str) -> str:
    text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", _fit(text))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


def _fit(text: str) -> str:
    """A longer cell makes Excel call the whole file damaged."""
    if len(text) <= _CELL_LENGTH // 2 or len(units := text.encode("utf-16-le")) <= 2 * _CELL_LENGTH:
        return text
    return units[: 2 * (_CELL_LENGTH - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
