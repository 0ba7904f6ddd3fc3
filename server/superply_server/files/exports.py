"""Tables as CSV and XLSX files, in which text stays text: a child named =1+1 is never a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

Cell = str | int | float | None
Rows = Sequence[Sequence[Cell]]
"""The first row holds the headers."""

_WIDEST_COLUMN = 60


def write_csv(rows: Rows) -> bytes:
    """UTF-8 with the mark that makes Excel show accents. Text that could be a formula gets a ' in front."""
    out = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot find a formula inside a name.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([_defused(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def write_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook with one sheet for each name. Text cells are formatted as text, so editing keeps them so."""
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as workbook:
        text = workbook.add_format({"num_format": "@"})
        number = workbook.add_format({"num_format": "General"})
        header = workbook.add_format({"num_format": "@", "bold": True})
        for name, rows in zip(_sheet_names(list(sheets)), sheets.values(), strict=True):
            sheet = workbook.add_worksheet(name)
            widths: dict[int, int] = {}
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        sheet.write_string(row, column, cell, text if row else header)
                    elif cell is not None:
                        sheet.write_number(row, column, cell, number)
                    widths[column] = max(widths.get(column, 8), len(str(cell)) + 2)
            for column, width in widths.items():
                sheet.set_column(column, column, min(width, _WIDEST_COLUMN), text)
            sheet.freeze_panes(1, 0)
    return out.getvalue()


def _defused(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[-=+@＝＋－＠]|[\t\r]", cell) else cell


def _sheet_names(wanted: list[str]) -> list[str]:
    """Names that Excel accepts: short, different from each other, and without its special characters."""
    names: list[str] = []
    for number, name in enumerate(wanted, start=1):
        name = re.sub(r"[][:*?/\\]", " ", name)[:26].strip("' ") or "Sheet"
        taken = name.lower() in (other.lower() for other in names)
        names.append(f"{name} ({number})" if taken else name)
    return names
