import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superply_protocol.typeset import Pies, Stacked, pies, runs


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("2/4", [Stacked("2", "4")]),
        ("−1 2/3", ["−", Stacked("2", "3", "1")]),
        ("Less than 1/2.", ["Less than ", Stacked("1", "2"), "."]),
        ("1/2, 3/1,000", [Stacked("1", "2"), ", ", Stacked("3", "1,000")]),
        ("1/2 1/3", [Stacked("1", "2"), " ", Stacked("1", "3")]),
        ("0.5 1/3", ["0.5 ", Stacked("1", "3")]),
        ("?/4 = 2", [Stacked("?", "4"), " = 2"]),
    ],
)
def test_fractions_and_mixed_numbers_are_stacked(text, expected):
    assert runs(text) == expected


@pytest.mark.parametrize(
    "text", ["12/25/2026", "60 km/h", "1.5/3", "3/1.5", "1/2²", "2^1/2", "1/2x", "2.4 × 10⁷"]
)
def test_a_slash_that_stacking_would_misread_stays_as_written(text):
    assert runs(text) == [text]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123/ ,.?x+"))
def test_runs_read_as_the_text_did(text):
    assert "".join(map(str, runs(text))) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2/4", Pies(4, (2,))),
        ("4/3", Pies(3, (3, 1))),
        ("4/2", Pies(2, (2, 2))),
        ("0/5", Pies(5, (0,))),
        ("1 1/2", Pies(2, (2, 1))),
        ("1/0", None),
        ("500/2", None),
        ("half", None),
    ],
)
def test_pies_show_the_fraction_unreduced(text, expected):
    assert pies(text) == expected
