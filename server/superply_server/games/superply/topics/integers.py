"""Positive and negative numbers."""

from collections.abc import Callable
from dataclasses import replace

from superply_server.games.superply.answers import NUMBER, QUOTIENT
from superply_server.games.superply.hints import (
    NEGATIVE,
    ODD,
    POSITIVE,
    called,
    equals,
    exact,
    greater_than,
    less_than,
    sizes,
    whose,
)
from superply_server.games.superply.operations import add, divide, multiply
from superply_server.games.superply.topic import Cell, Hint, Topic
from superply_server.games.superply.topics.headers import numbers


def _both_signs(*values: int) -> tuple[str, ...]:
    return numbers(*sorted(sign * value for value in values for sign in (-1, 1)))


def _on_the_number_line(row: str, col: str) -> Cell:
    cell, step = add(row, col), exact(col)
    way = f"Start at {row} and go {abs(step)} {'left' if step < 0 else 'right'}"
    return cell._replace(working=f"{way}: {cell.working}")


def _with_sign_rule(operation: Callable[[str, str], Cell]) -> Callable[[str, str], Cell]:
    def explained(row: str, col: str) -> Cell:
        cell = operation(row, col)
        signs = "are the same" if cell.value > 0 else "are different"
        return cell._replace(working=f"The signs {signs}, so {cell.working}")

    return explained


def _from_zero(near: tuple[int, ...], far: tuple[int, ...]) -> list[Hint]:
    return whose("absolute value", abs, *map(less_than, near), *map(greater_than, far), *map(equals, near))


INTEGER_ADDITION = Topic(
    id="integer-addition",
    title="Adding integers",
    grades=(6,),
    standards=("7.NS.A.1",),
    corner="+",
    rows=_both_signs(*range(1, 11)),
    cols=_both_signs(*range(1, 11)),
    classic=(numbers(-10, -8, -5, -3, -1, 2, 4, 7, 9), numbers(-9, -7, -4, -2, 1, 3, 5, 6, 10)),
    largest=12,
    cell=_on_the_number_line,
    hints=called(
        "sum",
        *sizes(-10, -6, -3, 3, 6, 10),
        *_from_zero(near=(2, 3, 4), far=(8, 10, 12)),
        *(POSITIVE, NEGATIVE, equals(0), ODD),
    ),
    answer=NUMBER,
)

INTEGER_MULTIPLICATION = replace(
    INTEGER_ADDITION,
    id="integer-multiplication",
    title="Multiplying integers",
    standards=("7.NS.A.2",),
    corner="×",
    cell=_with_sign_rule(multiply),
    hints=called(
        "product",
        *sizes(-40, -20, -10, 10, 20, 40),
        *_from_zero(near=(6, 10, 12), far=(30, 40, 50)),
        *(POSITIVE, NEGATIVE, ODD),
    ),
)

INTEGER_DIVISION = replace(
    INTEGER_MULTIPLICATION,
    id="integer-division",
    title="Dividing integers",
    corner="÷",
    rows=_both_signs(12, 24, 36, 48, 60, 72),
    cols=_both_signs(1, 2, 3, 4, 6, 12),
    classic=(numbers(-72, -48, -36, -12, 12, 24, 48, 60), numbers(-12, -4, -3, -1, 2, 3, 6, 12)),
    cell=_with_sign_rule(divide),
    hints=called(
        "quotient",
        *sizes(-20, -10, -5, 5, 10, 20),
        *_from_zero(near=(4, 6, 12), far=(12, 15, 20)),
        *(POSITIVE, NEGATIVE, ODD),
    ),
    answer=QUOTIENT,
)
