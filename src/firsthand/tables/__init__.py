"""Reading tables as people save them, and writing tables that are safe to open."""

from firsthand.tables.reading import read_table
from firsthand.tables.table import Row, Table, column_name
from firsthand.tables.writing import SUFFIXES, check_suffix, json_line, write_stream, write_table
from firsthand.tables.xlsx_writing import write_xlsx

__all__ = [
    "SUFFIXES",
    "Row",
    "Table",
    "check_suffix",
    "column_name",
    "json_line",
    "read_table",
    "write_stream",
    "write_table",
    "write_xlsx",
]
