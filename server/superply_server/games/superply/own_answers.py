"""Judging what a child types for a teacher's cell that is not one number: `puppy`, `5 cm`, `x² − 1`.

Such a cell is compared piece by piece. What may be the same thing written another way is sent back, and not
marked wrong, since the board may be about that very form.
"""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from superply_protocol.errors import Illegal
from superply_server.arithmetic.reading import read_expression, read_number
from superply_server.arithmetic.symbols import DECIMAL, WHOLE, tidy
from superply_server.arithmetic.units import Unit, unit_named
from superply_server.arithmetic.writing import MINUS
from superply_server.games.interface import Field
from superply_server.games.superply.answers import Answer

_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ARTICLE = re.compile("^(?:the|an?) ")
# After a word, as in "carbon-14", a dash is a hyphen and no part of the number.
_NUMBER = re.compile(rf"((?:(?<![a-z]{{2}})[-+] ?)?(?:(?:{WHOLE} )?{WHOLE} ?/ ?{WHOLE}|{DECIMAL}))")
_PIECE = re.compile(r"[^\W\d_]+|\S")
_MEASURE = re.compile(r"[^\w\s#]?#[^#]*")


def spelling(text: str) -> str:
    """The text without what does not change it: capitals, spacing, and a word's hyphens and end marks."""
    text = " ".join(text.replace("’", "'").casefold().split())
    if any(letter.isnumeric() or letter in "+−×÷=^<>" for letter in text):
        return re.sub(r" ?([^\w .]) ?", r"\1", text.replace("-", MINUS)).rstrip(".")
    return re.sub("[ -]+", " ", text).strip(' .!?"“”') or text


class _Parts(NamedTuple):
    numbers: list[Fraction]
    form: str
    """The rest, with # for each number."""

    @property
    def pieces(self) -> list[str | Unit]:
        """Beside a number, "meters" is "m" and "cups" is "cup"."""
        found: list[str] = _PIECE.findall(self.form)
        return [unit_named(piece) if self.numbers and piece.isalpha() else piece for piece in found]


def _parts(text: str) -> _Parts:
    split = _NUMBER.split(tidy(text).translate(_SUBSCRIPTS).replace("*", "x").rstrip("."))
    return _Parts([read_number(number) for number in split[1::2]], "#".join(split[::2]))


def _is_word_or_number(typed: str, value: str | Fraction) -> bool:
    if not isinstance(value, str):
        return read_number(typed) == value
    if _is_spelled(typed, value):
        return True
    said, cell = _parts(typed), _parts(value)
    if (said.numbers, said.pieces) == (cell.numbers, cell.pieces):
        return True
    if _may_mean(said, cell) or _works_out_the_same(typed, value):
        raise Illegal("Type the whole value as this board writes it, with any unit, sign or mark.")
    return False


def _is_spelled(typed: str, value: str) -> bool:
    word = spelling(typed)
    if value in (word, _ARTICLE.sub("", word)) or word == _ARTICLE.sub("", value):
        return True
    return value.isalpha() and value == spelling(typed.replace("-", ""))


def _may_mean(said: _Parts, cell: _Parts) -> bool:
    if said.form == "#":
        return True
    if not cell.numbers:
        return not said.numbers and _letters(said.form) == _letters(cell.form)
    another_unit = bool(_MEASURE.fullmatch(cell.form)) and said.pieces != cell.pieces
    return another_unit or sorted(said.numbers) == sorted(cell.numbers)


def _works_out_the_same(typed: str, value: str) -> bool:
    """As 2x + 2 does for 2(x + 1), or 6 × 5 for 2 × 3 × 5. Unknowns are tried at three sets of numbers."""
    if not re.search(r"[-+*/÷^0-9]", tidy(value)):
        return False  # in a word, the order of the letters matters
    with suppress(Illegal):
        letters = "".join(sorted(set(re.findall("[a-z]", tidy(value)))))
        said, cell = read_expression(typed, unknowns=letters), read_expression(value, unknowns=letters)
        tries = [{letter: start + 3 * n * n for n, letter in enumerate(letters)} for start in (2, 5, 11)]
        return all(said.value_at(numbers) == cell.value_at(numbers) for numbers in tries)
    return False


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


WORD = Answer(Field("value", "What belongs there", "text"), _is_word_or_number)
