"""The codebook: a row for each column of each table."""

from collections.abc import Iterator, Sequence

from firsthand.formats.sav_names import variable_names
from firsthand.formats.sheets import Sheet

HEADINGS = ("table", "column", "label", "type", "values", "missing", "note", "spss_name", "spss_values")


def codebook_rows(sheets: Sequence[Sheet]) -> Iterator[list[str]]:
    for sheet in sheets:
        names = variable_names(sheet.headings)
        for place, column in enumerate(sheet.columns):
            values, numbered = dict(column.values), ""
            if column.kind == "category":
                values = sheet.categories(place)
                numbered = "; ".join(f"{code} = {value}" for code, value in enumerate(values, 1))
            elif column.kind == "boolean":
                values, numbered = {"true": "", "false": ""}, "1 = true; 0 = false"
            listed = "; ".join(
                f"{value} = {label}" if label and label != value else str(value)
                for value, label in values.items()
            )
            described = [column.label, column.kind, listed, column.missing, column.note]
            yield [sheet.name, column.name, *described, names[place], numbered]
