"""Everything needed to play one board on paper, as a PDF."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Rational
from typing import Literal

from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.pdfgen.canvas import Canvas

from superply_server.files.printing.grid import SHADED, draw_board, outline, plan_board
from superply_server.files.printing.lettering import (
    Box,
    check_printable,
    height_of,
    largest_size,
    write,
)
from superply_server.games.superply.boards import Board
from superply_server.games.superply.deck import Card
from superply_server.games.superply.glossary import glossary_for

Paper = Literal["letter", "a4"]

_SIZES = {"letter": LETTER, "a4": A4}
_MARGIN, _HEADING, _FOOT = 36, 52, 18
_CARD_ROWS, _CARD_COLS = 6, 3
_KEYS_ACROSS, _KEYS_DOWN = 2, 4
_CREDIT = "The Superply Games are by Dennis Shasha and Marsha Stanton."
_RULES = """\
1. Two play, as Red and Orange. You need tiles, counters or crayons in two colors.
2. Use the blank board, or the board with values for an easier game. Shuffle the cards and put them face down.
3. A cell's value comes from its row and its column.
4. On your turn, take the top card and point to a free cell whose value fits it.
5. If you are right, the cell is yours. If not, the other player gets it. The answer key settles any doubt.
6. Put the card at the bottom of the pile. If you both agree that it fits no free cell, \
put it away and take another.
7. Red wins by joining the left side to the right. Orange wins by joining the top to the bottom. \
Tiles that touch at a side or a corner are joined.

For experts: if you think no free cell fits, say so. The other player may challenge you by pointing to one. \
If it fits, they keep it and your turn is over. If not, it is yours. \
After a failed challenge, or none, take another card."""


@dataclass(frozen=True, slots=True)
class _Booklet:
    canvas: Canvas
    board: Board
    upright: tuple[float, float]
    """The paper's width and height."""
    footer: str

    def start_page(self, heading: str, size: tuple[float, float] | None = None) -> Box:
        """Writes the heading and the footer, and gives the room between them."""
        size = size or self.upright
        self.canvas.setPageSize(size)
        self.canvas.setLineWidth(0.6)
        page = Box(0, 0, *size).inset(_MARGIN)
        title = f"Superply: {self.board.topic.title}"
        for text, box, most in (
            (title, page.strip(26), 20),
            (heading, page.below(27).strip(20), 11),
            (self.footer, page.below(page.height - 10), 7),
        ):
            write(self.canvas, text, box, largest_size([text], box.width, box.height, most), centered=False)
        return _room(size)


def print_board(board: Board, paper: Paper = "letter", label: str = "") -> bytes:
    """A blank board, a filled-in one, sheets of cards, the rules, and the answers.

    `label`, such as "Seed 7", goes on every page, so that pages of different boards can be told apart.
    Raises `Illegal` if the board has a character that cannot be printed.
    """
    topic = board.topic
    texts = [topic.title, topic.corner, *board.row_headers, *board.col_headers]
    for text in texts + [cell.text for cell in board.cells] + [card.text for card in board.cards]:
        check_printable(text)
    out = io.BytesIO()
    canvas = Canvas(out, _SIZES[paper], invariant=True)
    canvas.setTitle(f"Superply: {topic.title}")
    canvas.setAuthor("Superply")
    booklet = _Booklet(canvas, board, _SIZES[paper], f"{label}   {_CREDIT}".strip())
    _board_pages(booklet)
    _card_pages(booklet)
    _rules_page(booklet)
    _key_pages(booklet)
    canvas.save()
    return out.getvalue()


def _room(size: tuple[float, float]) -> Box:
    page = Box(0, 0, *size).inset(_MARGIN)
    return Box(page.left, page.bottom + _FOOT, page.width, page.height - _FOOT - _HEADING)


def _board_pages(booklet: _Booklet) -> None:
    board = booklet.board
    plans = {size: plan_board(board, _room(size)) for size in (booklet.upright, landscape(booklet.upright))}
    size = max(plans, key=lambda size: plans[size].legibility)
    for values, name in ((False, "Blank board."), (True, "Board with values.")):
        area = booklet.start_page(f"{name} {board.topic.ask or ''}", size)
        draw_board(booklet.canvas, board, area, plans[size], values=values)
        booklet.canvas.showPage()


def _laid_out(booklet: _Booklet, heading: str, rows: int, cols: int) -> Iterator[tuple[int, Card, Box]]:
    """Each card with its number and its place, over as many pages as it takes."""
    cards = booklet.board.cards
    for start in range(0, len(cards), rows * cols):
        area = booklet.start_page(heading)
        for at, card in enumerate(cards[start : start + rows * cols]):
            yield start + at + 1, card, area.part(at // cols, at % cols, rows, cols)
        booklet.canvas.showPage()


def _card_pages(booklet: _Booklet) -> None:
    canvas = booklet.canvas
    for number, card, box in _laid_out(
        booklet, "Hint cards. Cut along the dashed lines.", _CARD_ROWS, _CARD_COLS
    ):
        canvas.setDash(4, 3)
        outline(canvas, box)
        canvas.setDash()
        write(canvas, f"Card {number}", box.inset(6), 7, centered=False)
        room = box.inset(15)
        write(canvas, card.text, room, largest_size([card.text], room.width, room.height, 14))


def _rules_page(booklet: _Booklet) -> None:
    area = booklet.start_page("How to play.")
    on_cards = " ".join(card.text for card in booklet.board.cards)
    meanings = [
        f"{term.capitalize()}: {meaning}"
        for term, meaning in glossary_for(booklet.board.topic).items()
        if re.search(rf"\b{re.escape(term)}s?\b", on_cards)
    ]
    paragraphs = _RULES.splitlines() + (["", "Words on the cards", *meanings] if meanings else [])
    size = largest_size(["\n".join(paragraphs)], area.width, area.height - 5 * len(paragraphs), 12)
    for paragraph in paragraphs:
        write(booklet.canvas, paragraph, area, size, centered=False)
        area = area.below(5 + max(height_of(paragraph, area.width, size), size / 2))
    booklet.canvas.showPage()


def _key_pages(booklet: _Booklet) -> None:
    canvas, board = booklet.canvas, booklet.board
    rows, cols = len(board.row_headers), len(board.col_headers)
    heading = "Answer key. The shaded cells fit the card, and their values are listed."
    for number, card, place in _laid_out(booklet, heading, _KEYS_DOWN, _KEYS_ACROSS):
        outline(canvas, place)
        box = place.inset(6)
        text = f"{number}. {card.text}"
        write(canvas, text, box, largest_size([text], box.width, 34, 10), centered=False)
        box = box.below(36)
        square = min(box.height / rows, 0.42 * box.width / cols, 16)
        picture = Box(box.left, box.top - rows * square, cols * square, rows * square)
        for item in range(rows * cols):
            shade = SHADED if item in card.fitting else None
            outline(canvas, picture.part(item // cols, item % cols, rows, cols), shade)
        beside = Box(box.left + picture.width + 8, box.bottom, box.width - picture.width - 8, box.height)
        values = _values_of(card, board)
        write(canvas, values, beside, largest_size([values], beside.width, beside.height, 10), centered=False)


def _values_of(card: Card, board: Board) -> str:
    cells = [board.cells[item] for item in card.fitting]
    if all(isinstance(cell.value, Rational) for cell in cells):
        cells.sort(key=lambda cell: cell.value)
    texts = list(dict.fromkeys(cell.text for cell in cells))
    return ("; " if any("," in text for text in texts) else ", ").join(texts)
