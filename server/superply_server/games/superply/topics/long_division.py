"""Long division, with remainders."""

from operator import itemgetter

from superply_server.arithmetic.writing import write_remainder
from superply_server.games.superply.answers import REMAINDER
from superply_server.games.superply.hints import (
    EVEN,
    ODD,
    called,
    equals,
    exact,
    greater_than,
    less_than,
    whose,
)
from superply_server.games.superply.topic import Cell, Topic
from superply_server.games.superply.topics.headers import numbers


def _with_remainder(row: str, col: str) -> Cell:
    dividend = int(exact(row))
    quotient, remainder = divmod(dividend, int(col))
    fact, text = f"{row} ÷ {col}", write_remainder(quotient, remainder)
    why = f"{row} = {col} × {quotient:,} + {remainder}"
    return Cell(text, (quotient, remainder), fact, f"{why}, so {fact} = {text}")


LONG_DIVISION = Topic(
    id="long-division",
    title="Long division",
    grades=(6,),
    standards=("6.NS.B.2",),
    corner="÷",
    rows=numbers(426, 5629, 872, 7871, 1344, 2075, 3600, 959, 4318),
    cols=numbers(151, 32, 14, 901, 25, 48, 17, 60, 112),
    classic=(numbers(426, 5629, 872, 7871), numbers(151, 32, 14, 901)),
    size=5,
    cell=_with_remainder,
    hints=called(
        "answer",
        *whose(
            "remainder",
            itemgetter(1),
            *map(less_than, (3, 5, 10, 15, 20)),
            *map(greater_than, (20, 30, 50, 100, 200)),
            *(equals(0), EVEN, ODD),
        ),
        *whose(
            "quotient",
            itemgetter(0),
            *map(less_than, (5, 10, 20, 30)),
            *map(greater_than, (50, 100, 150, 200, 300)),
            *(equals(0), EVEN, ODD),
        ),
    ),
    answer=REMAINDER,
)
