"""Where a board's parts lie in a sheet: below a title, among empty rows, above its cards."""

import re
from dataclasses import dataclass
from statistics import median_low

from superply_server.files.board_cells import Place, check_cells
from superply_server.files.sheets.sheet import Sheet, cell_name
from superply_server.games.superply.own_boards import Operation

_SPELLINGS: dict[Operation, str] = {
    "+": "+ add addition plus sum",
    "−": "− - – — subtract subtraction minus difference",
    "×": "× x * · ✕ multiply multiplication times product",
    "÷": "÷ / : divide division quotient",
    "^": "^ ** power powers exponent",
    "LCM": "lcm",
    "GCF": "gcf gcd hcf",
}
OPERATIONS = {word: operation for operation, words in _SPELLINGS.items() for word in words.split()}
_CARDS = re.compile(r"(?i)(?:hint )?(?:cards?|hints?):?(?: answers?(?: [0-9]+)?)*")


@dataclass(frozen=True, slots=True)
class Layout:
    """Where the parts of a board lie in its sheet."""

    corner: Place
    rows: list[int]
    cols: list[int]
    title: str
    notes: list[int]
    """Rows of text below the board, which are no part of it."""


@dataclass(frozen=True, slots=True)
class CardRow:
    where: str
    text: str
    answers: list[str]


def is_for_cards(sheet: Sheet) -> bool:
    return bool(_CARDS.fullmatch(sheet.name))


def has_grid(sheet: Sheet) -> bool:
    return not is_for_cards(sheet) and bool(_wide_rows(sheet))


def card_rows(sheet: Sheet) -> list[CardRow]:
    start = _cards_start(sheet) + 1
    own_sheet = is_for_cards(sheet)
    cards = []
    for row in range(0 if own_sheet and start > len(sheet.rows) else start, len(sheet.rows)):
        if filled := _filled(sheet, row):
            check_cells({(row, column): sheet.rows[row][column] for column in filled[1:]})
            text, *answers = (sheet.rows[row][column] for column in filled)
            where = cell_name(row, filled[0]) + (f" of the sheet {sheet.name}" if own_sheet else "")
            cards.append(CardRow(where, text, answers))
    return cards


def _cards_start(sheet: Sheet) -> int:
    """The row that says "Cards", or the end of the sheet."""
    lines = (" ".join(filter(None, cells)) for cells in sheet.rows)
    return next((row for row, line in enumerate(lines) if _CARDS.fullmatch(line)), len(sheet.rows))


def _filled(sheet: Sheet, row: int) -> list[int]:
    """The columns that have text. A comment has none."""
    columns = [column for column, text in enumerate(sheet.rows[row]) if text]
    return [] if columns and sheet.rows[row][columns[0]].startswith("# ") else columns


def _wide_rows(sheet: Sheet) -> list[int]:
    return [row for row in range(_cards_start(sheet)) if len(_filled(sheet, row)) > 1]


def find_layout(sheet: Sheet) -> Layout:
    top = _header_row(sheet)
    rows = [row for row in range(top + 1, _cards_start(sheet)) if _filled(sheet, row)]
    notes: list[int] = []
    while rows and _is_note(sheet, rows[-1], top):
        notes.insert(0, rows.pop())
    left = min(_filled(sheet, row)[0] for row in (top, *rows))
    cols = sorted({column for row in (top, *rows) for column in _filled(sheet, row)} - {left})
    titles = (sheet.rows[row][filled[0]] for row in range(top) if (filled := _filled(sheet, row)))
    return Layout((top, left), rows, cols, next(titles, ""), notes)


def _header_row(sheet: Sheet) -> int:
    """The first row of several cells that is not a title, as "Teacher:, Ms. Park" is."""
    wide = _wide_rows(sheet)
    if _is_lone_header(sheet, wide[0] - 1, wide):
        return wide[0] - 1
    for at, row in enumerate(wide[:-1]):
        filled = _filled(sheet, row)
        first = sheet.rows[row][filled[0]]
        usual = median_low(len(_filled(sheet, below)) for below in wide[at + 1 : at + 21])
        # Headers whose empty corner was left out are one cell short too, and must not pass for a title.
        heads_the_rest = len(filled) == usual - 1 and not _has_a_corner(sheet, wide[at + 1])
        stands_apart = (not sheet.rows[row + 1] and not heads_the_rest) or first.endswith(":")
        narrow = 2 * len(filled) <= usual or (stands_apart and len(sheet.rows[row]) < usual)
        empty_corner = filled[0] == _filled(sheet, wide[at + 1])[0] + 1
        if first.lower() in OPERATIONS or empty_corner or not narrow:
            return row
    return wide[-1]


def _is_lone_header(sheet: Sheet, row: int, wide: list[int]) -> bool:
    """One text beside an empty corner, over a sheet that is two cells wide."""
    columns = _filled(sheet, wide[0])
    two_wide = len(columns) == 2 and all(_filled(sheet, below) == columns for below in wide)
    return row >= 0 and two_wide and _filled(sheet, row) == columns[1:]


def _has_a_corner(sheet: Sheet, row: int) -> bool:
    """The row starts as only a header row does: with an empty cell, or with an operation."""
    first = sheet.rows[row][0]
    return not first or first.lower() in OPERATIONS


def _is_note(sheet: Sheet, row: int, top: int) -> bool:
    """A lone text at the foot: a sentence, or any words set apart from the board by an empty row."""
    texts = [text for text in sheet.rows[row] if text]
    if len(texts) > 1 or not re.search(r"[^\W\d_]{4}", texts[0]):
        return False
    return len(texts[0].split()) > 3 or (not sheet.rows[row - 1] and bool(sheet.rows[top + 1]))
