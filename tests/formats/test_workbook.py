import io
import re
from zipfile import ZipFile

import openpyxl
import pytest
from xlsxwriter.exceptions import XlsxInputError

from firsthand.errors import BadInput
from firsthand.formats.codebook import codebook_rows
from firsthand.formats.sheets import SKIPPED, Column, Sheet
from firsthand.tables import write_xlsx
from firsthand.tables.xlsx_writing import new_workbook


def test_each_sheet_keeps_its_name_and_equal_values_keep_their_types():
    file = io.BytesIO()
    write_xlsx(file, [("첫째", ["=a", "b"], [[1, True], [SKIPPED, "1"]]), ("second", ["c"], [["=1+1"]])])
    book = openpyxl.load_workbook(file)
    assert book.sheetnames == ["첫째", "second"]
    assert repr(list(book["첫째"].values)) == repr([("=a", "b"), (1, True), (None, "1")])
    assert book["첫째"]["A1"].data_type == book["second"]["A2"].data_type == "s"


def test_the_rows_are_the_xml_that_xlsxwriter_would_write():
    texts = ["a & <b>", " 가\r\n", "\x1b\uffff", "_x0041_", "=1+1", "a & <b>"]
    ours, theirs = io.BytesIO(), io.BytesIO()
    write_xlsx(ours, [("one", ["text", "n", "yes"], [[text, 1 / 3, True] for text in texts])])
    with new_workbook(theirs) as book:
        bold, guarded = (book.add_format({"quote_prefix": True, "bold": each}) for each in (True, False))
        sheet = book.add_worksheet("one")
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 2, 20)
        sheet.write_row(0, 0, ["text", "n", "yes"], bold)
        for number, text in enumerate(texts, 1):
            sheet.write_string(number, 0, text, guarded if text == "=1+1" else None)
            sheet.write_row(number, 1, [1 / 3, True])

    def parts(file):
        # These three attributes are optional hints.
        hints, archive = re.compile(r' (spans|count|uniqueCount)="[\d:]+"'), ZipFile(file)
        return {name: hints.sub("", archive.read(name).decode()) for name in archive.namelist()}

    assert parts(ours) == parts(theirs)


@pytest.mark.parametrize(
    ("width", "height", "limit"), [(1, 2**20, "1,048,576 rows"), (2**14 + 1, 1, "columns")]
)
def test_a_table_that_excel_cannot_hold_is_refused_and_not_cut(width, height, limit):
    with pytest.raises(BadInput, match=limit):
        write_xlsx(io.BytesIO(), [("one", ["a"] * width, [[1] * width] * height)])


@pytest.mark.parametrize("names", [["a", "A"], ["a/b"], ["x" * 32]])
def test_names_that_would_damage_the_workbook_are_refused(names):
    with pytest.raises(XlsxInputError):
        write_xlsx(io.BytesIO(), [(name, ["a"], []) for name in names])


def test_the_codebook_lists_undeclared_values_and_the_numbers_that_spss_gives_them():
    column = Column("by", "Whose", "category", {"own": "Their own"}, missing="Unknown")
    [row] = codebook_rows([Sheet("ratings", "", [column], [["peer"], [None]])])
    assert row[3:] == ["category", "own = Their own; peer", "Unknown", "", "v_by", "1 = own; 2 = peer"]
