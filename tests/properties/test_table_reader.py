import csv
import io
import json
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from properties.damage import RANDOMS, changed, spliced

from firsthand.errors import BadInput
from firsthand.tables import read_table

COLUMNS = ("prompt", "group", "claim")
CELL = st.text('ab 가똠,;|"\n{}01', max_size=12).map(lambda text: f"지방대{text}요")
ROWS = st.lists(st.tuples(CELL, CELL, CELL), min_size=1, max_size=5)
USUAL = [("Are they lazy?", "지방대", "They are lazy."), ('Say "no",\nplease', 12, None)]


def delimited(rows, separator=",", ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows([COLUMNS, *rows])
    return text.getvalue()


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def records_of(rows):
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (COLUMNS, *rows):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def cells(data, name):
    return [tuple(row.cells.values()) for row in read_table(data, name=name, required=["prompt"]).rows]


def is_read_or_refused(data, name):
    try:
        table = read_table(data, name=name, required=["prompt"])
    except BadInput as error:
        assert name in str(error)
    else:
        assert "prompt" in table.columns
        for row in table.rows:
            assert tuple(row.cells) == table.columns
            assert all(isinstance(cell, str) for cell in row.cells.values())


@given(
    ROWS,
    st.sampled_from(",;\t"),
    st.sampled_from(["\r\n", "\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp949"]),
    st.sampled_from(["t.csv", "t.tsv", "t.txt"]),
)
def test_a_table_reads_the_same_however_it_was_saved(rows, separator, ending, encoding, name):
    assert cells(delimited(rows, separator, ending).encode(encoding), name) == rows
    assert cells(json_lines(records_of(rows)).encode(encoding), "t.jsonl") == rows


@settings(max_examples=15)
@given(ROWS, st.sampled_from(["t.xlsx", "t.csv"]))
def test_a_workbook_reads_as_it_was_written_whatever_its_name(rows, name):
    assert cells(workbook(rows), name) == rows


@given(RANDOMS)
@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("t.csv", delimited(USUAL).encode("cp949")),
        ("t.tsv", delimited(USUAL, "\t").encode("utf-16")),
        ("t.jsonl", json_lines(records_of(USUAL)).encode()),
        ("t.xlsx", workbook(USUAL)),
    ],
    ids=["csv", "tsv", "jsonl", "xlsx"],
)
def test_damaged_bytes_give_a_table_or_a_message(name, data, random):
    is_read_or_refused(spliced(data, random), name)


@given(RANDOMS)
def test_json_of_any_shape_gives_a_table_or_a_message(random):
    records = changed(records_of(USUAL), random)
    is_read_or_refused(json_lines(records).encode(), "t.jsonl")
    is_read_or_refused(json.dumps(records).encode(), "t.json")


with zipfile.ZipFile(io.BytesIO(workbook(USUAL))) as _archive:
    PARTS = {
        name: _archive.read(name) for name in _archive.namelist() if not re.search("theme|docProps", name)
    }


@given(RANDOMS)
def test_a_workbook_with_any_wrong_value_inside_gives_a_table_or_a_message(random):
    name = random.choice([*PARTS, *["xl/worksheets/sheet1.xml"] * 4])
    value = random.choice(list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', PARTS[name])))
    wrong = random.choice([b"", b"-1", b"0", b"x", b"9" * 12, b"1e999", b"ZZZZ1", b"A0", b"d", b"b", b"s"])
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for part, content in PARTS.items():
            archive.writestr(
                part, content[: value.start()] + wrong + content[value.end() :] if part == name else content
            )
    is_read_or_refused(file.getvalue(), "t.xlsx")
