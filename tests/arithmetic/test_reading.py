import json
from fractions import Fraction
from pathlib import Path

import pytest

from superply_protocol.errors import Illegal
from superply_server.arithmetic.expressions import NoValue, Number, Operation, Unknown
from superply_server.arithmetic.reading import (
    read_equation,
    read_expression,
    read_measure,
    read_number,
    read_remainder,
    read_set,
    read_whole,
    read_written,
)

CASES = json.loads(Path(__file__).with_name("typed-math.json").read_text(encoding="utf-8"))


def listed(kind, answer):
    return [(case["typed"], case[answer]) for case in CASES[kind]]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *listed("values", "value"),
        ("٤٢", "42"),
        ("\u200e12\u00a0", "12"),
        ("1, 350", "1350"),
        ("1¹⁄₂", "3/2"),
        ("-½", "-1/2"),
        ("-(1/2)", "-1/2"),
        ("1and1/2", "3/2"),
        ("1 whole and 2/3", "5/3"),
        ("two and 2/5", "12/5"),
        ("4/10ths", "2/5"),
        ("3 over 4", "3/4"),
        ("2.4E7", "24000000"),
        ("5 X 10^(-2)", "1/20"),
        ("5·10⁻²", "1/20"),
        ("-3 = x", "-3"),
        ("?=5", "5"),
        ("12.5%", "1/8"),
        ("One and Four Tenths.", "7/5"),
        ("one and 4 tenths", "7/5"),
        ("fourteen tenths", "7/5"),
        ("fourty-two hundreths", "21/50"),
        ("two hundred thousandths", "1/5"),
        ("two hundred-thousandths", "1/50000"),
        ("three ten thousandths", "3/10000"),
        ("three-fourths", "3/4"),
        ("one and a half", "3/2"),
        ("one point oh four", "26/25"),
        ("negative six", "-6"),
        ("one thousand, three hundred and fifty", "1350"),
    ],
)
def test_a_number_is_read_in_any_form(typed, value):
    assert read_number(typed) == Fraction(value)


@pytest.mark.parametrize(
    "typed", ["7x8", "7 × 10", "50+6", "60-4", "2^3", "2³", "7(8)", "8÷2", "1-1/2", "1/2/3"]
)
def test_a_calculation_is_not_an_answer(typed):
    with pytest.raises(Illegal, match="Work it out"):
        read_number(typed)


@pytest.mark.parametrize(
    "typed",
    ["1 2", "0,500", "1,2345", "10₂", "--3", "4 tens", "one two", "1 350/2", "1 2/-3", "tenths", "9" * 201],
)
def test_a_doubtful_number_is_never_guessed_at(typed):
    with pytest.raises(Illegal):
        read_number(typed)


@pytest.mark.parametrize("reader", [read_number, read_expression, read_remainder])
@pytest.mark.parametrize(("typed", "why"), listed("refused", "why"))
def test_every_reader_refuses(reader, typed, why):
    with pytest.raises(Illegal):
        reader(typed)


@pytest.mark.parametrize(
    ("typed", "form", "simplest", "scientific"),
    [
        ("2", "whole", True, False),
        ("2/3", "fraction", True, False),
        ("-1 2/3", "mixed", True, False),
        ("5/3", "fraction", False, False),
        ("4/2", "fraction", False, False),
        ("2/1", "fraction", False, False),
        ("1 4/6", "mixed", False, False),
        ("0 1/2", "mixed", False, False),
        ("0.5", "decimal", False, False),
        ("2.4 × 10⁷", "scientific", False, True),
        ("24 × 10⁶", "scientific", False, False),
        ("eight tenths", "words", False, False),
    ],
)
def test_the_form_of_an_answer_is_known(typed, form, simplest, scientific):
    written = read_written(typed)
    assert (written.form, written.simplest, written.scientific) == (form, simplest, scientific)


def test_a_whole_number_is_asked_for_by_name():
    assert read_whole("−12.0") == -12
    with pytest.raises(Illegal, match="whole number"):
        read_whole("2.5")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [*listed("remainders", "quotient_and_remainder"), ("1,817 rem 2", [1817, 2]), ("0 R 426", [0, 426])],
)
def test_a_quotient_is_read_with_its_remainder(typed, answer):
    assert list(read_remainder(typed)) == answer


@pytest.mark.parametrize("typed", ["817 R", "R 2", "817.5", "8 R -2", "8 R 2 R 1", "64/32"])
def test_an_unclear_remainder_gets_an_example(typed):
    with pytest.raises(Illegal, match="like 12 R 3"):
        read_remainder(typed)


@pytest.mark.parametrize(
    ("typed", "members"),
    [
        ("{1, 2, 3}", "1 2 3"),
        ("3,2,1", "1 2 3"),
        ("1 2 and 3", "1 2 3"),
        ("[B; a]", "a b"),
        ("{-1,100, 2}.", "−1 100 2"),
        *((empty, "") for empty in ["{}", "{ }", "∅", "Ø", "the empty set", "none"]),
    ],
)
def test_a_set_is_read_in_any_order(typed, members):
    assert read_set(typed) == set(members.split())


@pytest.mark.parametrize("typed", ["{1, 2", "{1} ∪ {2}", "1,000", ","])
def test_an_unclear_set_gets_an_example(typed):
    with pytest.raises(Illegal, match="like"):
        read_set(typed)


@pytest.mark.parametrize(
    ("typed", "unit", "value"),
    [
        ("120", "miles", "120"),
        ("120mi.", "miles", "120"),
        ("120 m", "miles", "120"),
        ("1 1/2 Miles", "miles", "3/2"),
        ("one mile", "feet", "5280"),
        ("1,500 m", "km", "3/2"),
        ("90 minutes", "hours", "3/2"),
        ("30 miles an hour", "mph", "30"),
        ("36 km/h", "meters per second", "10"),
        ("1 lap", "laps", "1"),
    ],
)
def test_a_measure_is_read_with_or_without_its_unit(typed, unit, value):
    assert read_measure(typed, unit) == Fraction(value)


@pytest.mark.parametrize("typed", ["2 hours", "60 x 2 miles", "60 mph", "miles"])
def test_a_measure_of_something_else_is_told_the_unit(typed):
    with pytest.raises(Illegal, match="number of miles"):
        read_measure(typed, "miles")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *listed("expressions", "value"),
        ("(5+1)8", "48"),
        ("8/2x(2+2)", "16"),
        ("8/4/2", "1"),
        ("5 - -3", "8"),
        ("2²(3)", "12"),
        ("1 1/2 + 1½", "3"),
        ("6 ÷ ½", "12"),
        ("½^2", "1/4"),
        ("1,000 + 1", "1001"),
        ("1^(9^99)", "1"),
        ("(" * 99 + "1" + ")" * 99, "1"),
        ("-" * 199 + "1", "-1"),
    ],
)
def test_a_calculation_has_its_exact_value(typed, value):
    assert read_expression(typed).value == Fraction(value)


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        ("8/2(2+2)", "two ways"),
        ("8÷(1+1)(4)", "two ways"),
        ("1+(8/2^2[3])", "two ways"),
        ("6 ÷ 1/2", "fraction in brackets"),
        ("1/2 1/2", "sign between"),
        ("2 1", "sign between"),
        ("2²3", "sign between"),
        ("5?", "sign between"),
        ("(2+3]", "no partner"),
        ("(2+3", "not closed"),
        ("()", "missing"),
        ("2+", "missing"),
        ("2+*3", "both sides"),
        ("5××2", "both sides"),
        ("5x2=10", "Leave out the ="),
        ("1,5+1", "point for decimals"),
        ("__import__('os')", "Use only numbers"),
    ],
)
def test_an_unclear_calculation_is_told_its_remedy(typed, remedy):
    with pytest.raises(Illegal, match=remedy):
        read_expression(typed, "?")


@pytest.mark.parametrize("typed", ["5/0", "0^-1", "0^0", "9^9^9", "(1/9)^9^9", "2^0.5", "9^300*9^300"])
def test_a_calculation_can_have_no_value(typed):
    with pytest.raises(NoValue):
        read_expression(typed)


def test_the_numbers_are_kept_as_they_were_typed():
    assert read_expression("２１ - 08 + 5²(2.0)").numbers == ("21", "08", "5", "2", "2.0")


def test_x_is_an_unknown_only_where_it_is_one():
    formula = read_expression("3x+2y+4z", "xyz")
    assert formula.value_at({"x": 2, "y": 4, "z": -2}) == 6
    assert read_expression("3x", "x").tree == Operation("×", Number(3, "3"), Unknown("x"))
    assert read_expression("3x?", "?").value_at({"?": 4}) == 12


def test_an_equation_holds_for_each_of_its_answers():
    equation = read_equation("4 × ?² + 8 − 6 = 102", "?")
    assert [guess for guess in range(-9, 10) if equation.holds({"?": guess})] == [-5, 5]


@pytest.mark.parametrize("typed", ["5 + 2", "1 = 1 = 1", "5 =", "="])
def test_an_equation_has_two_sides(typed):
    with pytest.raises(Illegal, match="one = sign"):
        read_equation(typed)
