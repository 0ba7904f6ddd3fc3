import csv
import io

from openpyxl import load_workbook

from superply_server.files.exports import write_csv, write_xlsx
from superply_server.files.sheets.reading import read_sheets

NAMES = ["=1+1", "+Bo", "-Cy", "@Di", "{=1+1}", "0042", "http://school.example", "Zoë"]
ROWS = [["Name", "Score"], *([name, -2] for name in NAMES)]


def test_no_name_in_a_csv_file_starts_a_formula():
    rows = list(csv.reader(io.StringIO(write_csv(ROWS).decode("utf-8-sig"))))
    assert [name for name, _ in rows[1:5]] == ["'=1+1", "'+Bo", "'-Cy", "'@Di"]
    assert {score for _, score in rows[1:]} == {"-2"}


def test_an_exported_csv_file_reads_back():
    assert [row[0] for row in read_sheets(write_csv(ROWS))[0].rows[1:]] == NAMES


def test_names_in_a_workbook_are_text_and_scores_are_numbers():
    sheet = load_workbook(io.BytesIO(write_xlsx({"Report": ROWS})))["Report"]
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(name, "s") for name in NAMES]
    assert {(cell.value, cell.number_format) for cell in sheet["B"][1:]} == {(-2, "General")}


def test_any_classroom_can_lend_its_name_to_a_sheet():
    workbook = load_workbook(io.BytesIO(write_xlsx({"4/B": ROWS, "4:b": ROWS, "'": [], "x" * 40: ROWS})))
    assert workbook.sheetnames == ["4 B", "4 b (2)", "Sheet", "x" * 26]
