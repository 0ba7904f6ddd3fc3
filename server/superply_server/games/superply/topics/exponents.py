"""Powers and scientific notation."""

from superply_server.arithmetic.writing import scientific_parts, superscript, write_scientific
from superply_server.games.superply.answers import SCIENTIFIC
from superply_server.games.superply.hints import (
    EVEN,
    ODD,
    SQUARE,
    called,
    digit_count,
    digits_in,
    equals,
    exact,
    greater_than,
    less_than,
    sizes,
    whose,
)
from superply_server.games.superply.operations import power, worked
from superply_server.games.superply.topic import Cell, Hint, Topic
from superply_server.games.superply.topics.headers import numbers, span


def _power_of(base: int) -> Hint:
    powers = {base**exponent for exponent in range(16)}
    # Some teachers start the powers at the base itself, so the card says where they start.
    text, miss = f"Find a value that is a power of {base}, counting {base}⁰.", f"is not a power of {base}"
    return Hint("power-of", (str(base),), text, miss, lambda _, value: value in powers)


_CUBES = {number**3 for number in range(1, 30)}
_CUBE = Hint("cube", (), "Find a value that is a cube.", "is not a cube", lambda _, value: value in _CUBES)

POWERS = Topic(
    id="powers",
    title="Powers",
    grades=(6,),
    standards=("6.EE.A.1",),
    corner="^",
    ask="The row is the base. The column is the exponent.",
    rows=span(1, 12),
    cols=span(0, 4),
    size=5,
    cell=power,
    hints=[
        *map(_power_of, (2, 3, 4, 5)),
        *map(digit_count, (1, 2, 3, 4)),
        *digits_in("ones", (1, 4, 5, 6, 9)),
        *sizes(2, 10, 50, 100, 500, 1000),
        *(equals(1), SQUARE, _CUBE, EVEN, ODD),
    ],
    terms={
        "power": "The powers of 10 are 10⁰ = 1, 10¹ = 10, 10² = 100 and so on. 1 always counts.",
        "cube": "A whole number used as a factor three times, like 2 × 2 × 2 = 8. 1 is a cube too.",
    },
)


def _scaled(row: str, col: str) -> Cell:
    value = int(exact(row) * exact(col))
    factors = f"{write_scientific(exact(row))} × 10{superscript(len(str(exact(col))) - 1)}"
    return worked(f"{row} × {col}", factors, text=write_scientific(value), value=value)


_LARGE = numbers(24_000, 240_000, 7_000_000, 70_000, 9100)
_TENS = numbers(10, 100, 1000, 10_000, 100_000)

SCIENTIFIC_NOTATION = Topic(
    id="scientific-notation",
    title="Scientific notation",
    grades=(6,),
    standards=("8.EE.A.4",),
    corner="×",
    ask="Multiply, and write the product in scientific notation.",
    rows=_LARGE + numbers(5600, 38_000, 150_000, 402_000, 6_300_000),
    cols=_TENS,
    classic=(_LARGE, _TENS),
    size=6,
    largest=8,
    cell=_scaled,
    hints=called(
        "product",
        *whose(
            "exponent",
            lambda value: scientific_parts(value)[1],
            *map(equals, range(5, 11)),
            *map(less_than, (6, 7, 8)),
            *map(greater_than, (7, 8, 9)),
            *(EVEN, ODD),
        ),
        *whose("coefficient", lambda value: scientific_parts(value)[0], less_than(3), greater_than(6)),
        *sizes("1 × 10⁶", "5 × 10⁷", "2 × 10⁹"),
    ),
    answer=SCIENTIFIC,
    terms={
        "exponent": "The small raised number. In 2.4 × 10⁷ it is 7.",
        "coefficient": "The number in front, at least 1 and less than 10. In 2.4 × 10⁷ it is 2.4.",
    },
)
