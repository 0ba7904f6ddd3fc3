from fractions import Fraction
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from superply_server.arithmetic import symbols, writing
from superply_server.arithmetic.reading import (
    read_expression,
    read_number,
    read_remainder,
    read_set,
    read_written,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
wholes = st.integers(-(10**14), 10**14)
fractions = st.builds(Fraction, wholes, st.integers(1, 20_000))
decimals = st.builds(lambda digits, places: Fraction(digits, 10**places), wholes, st.integers(0, 9))


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (writing.write_whole, -1350, "−1,350"),
        (writing.write_fraction, Fraction(12, 5), "12/5"),
        (writing.write_mixed, Fraction(15, 9), "1 2/3"),
        (writing.write_mixed, Fraction(-5, 3), "−1 2/3"),
        (writing.write_mixed, Fraction(4, 2), "2"),
        (writing.write_decimal, Fraction(3, 10), "0.3"),
        (writing.write_decimal, Fraction(-1, 50), "−0.02"),
        (writing.write_number, Fraction(4, 3), "1 1/3"),
        (writing.write_scientific, 24_000_000, "2.4 × 10⁷"),
        (writing.write_scientific, Fraction(1, 1000), "1 × 10⁻³"),
        (writing.write_words, Fraction(14, 10), "one and four tenths"),
        (writing.write_words, Fraction(1, 10_000), "one ten-thousandth"),
        (writing.write_words, -1321, "negative one thousand three hundred twenty-one"),
        (writing.write_set, [10, 2, 2], "{2, 10}"),
        (writing.write_set, [], "∅"),
    ],
)
def test_values_are_written_as_a_textbook_has_them(write, value, text):
    assert write(value) == text


def test_the_parts_of_a_spelled_number_can_be_chosen():
    assert writing.write_words(Fraction(1, 5), 100) == "twenty hundredths"
    assert writing.write_words(Fraction(3, 2), 2) == "one and one half"


def test_nothing_is_rounded():
    with pytest.raises(ValueError, match="no exact decimal"):
        writing.write_decimal(Fraction(1, 3))
    with pytest.raises(ValueError, match="not a whole number of parts"):
        writing.write_words(Fraction(1, 3), 10)


@seeded
@given(fractions)
@example(Fraction(-23_497_816_802_994, 13_447))
def test_a_fraction_reads_back(value):
    for write in (writing.write_fraction, writing.write_mixed, writing.write_number, writing.write_words):
        with patch.object(symbols, "ANSWER_LENGTH", 400):  # the longest, in words, would not fit in an answer
            assert read_number(write(value)) == value
    assert read_written(writing.write_mixed(value)).simplest


@seeded
@given(decimals)
def test_a_decimal_reads_back(value):
    for write in (writing.write_decimal, writing.write_scientific, writing.write_words):
        assert read_number(write(value)) == value
    assert read_written(writing.write_scientific(value)).scientific == (value != 0)


@seeded
@given(st.integers(0, 10**6), st.integers(0, 10**6))
def test_a_remainder_reads_back(quotient, remainder):
    assert read_remainder(writing.write_remainder(quotient, remainder)) == (quotient, remainder)


@seeded
@given(st.sets(st.integers(-5000, 5000), max_size=8))
def test_a_set_reads_back(members):
    assert {read_number(member) for member in read_set(writing.write_set(members))} == members


def joined(operands):
    def join(left, sign, right):
        value = {"+": left[1] + right[1], "−": left[1] - right[1], "×": left[1] * right[1]}[sign]
        return f"({left[0]}) {sign} [{right[0]}]", value

    return st.builds(join, operands, st.sampled_from("+−×"), operands)


small = st.builds(Fraction, st.integers(-5000, 5000), st.integers(1, 12))


@seeded
@given(st.recursive(small.map(lambda value: (writing.write_mixed(value), value)), joined, max_leaves=6))
def test_a_calculation_reads_back(calculation):
    text, value = calculation
    assert read_expression(text).value == value
