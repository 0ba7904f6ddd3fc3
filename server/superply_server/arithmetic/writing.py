"""How values are written: as Unicode text that needs no typesetting, and that `reading` reads back."""

from collections.abc import Iterable
from fractions import Fraction

from superply_server.arithmetic.number_words import ONES, SCALES, TENS, ordinal

MINUS = "−"

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def write_whole(value: int) -> str:
    """1,350 or −6."""
    return f"{_sign(value)}{abs(value):,}"


def write_fraction(value: Fraction | int) -> str:
    """In lowest terms, and improper if need be: 12/5, −1/2, 3."""
    if value.denominator == 1:
        return write_whole(value.numerator)
    return f"{write_whole(value.numerator)}/{write_whole(value.denominator)}"


def write_mixed(value: Fraction | int) -> str:
    """In simplest form: 2 2/5, −1/2, 3."""
    whole, part = divmod(abs(Fraction(value)), 1)
    if not whole or not part:
        return write_fraction(value)
    return f"{_sign(value)}{write_whole(whole)} {write_fraction(part)}"


def decimal_places(value: Fraction | int) -> int | None:
    """How many digits `value` has after the point, or None if they never end."""
    for places in range(value.denominator.bit_length()):
        if 10**places % value.denominator == 0:
            return places
    return None


def write_decimal(value: Fraction | int) -> str:
    """With a leading zero and no trailing ones: 0.3, 1,200.25, 4. Raises ValueError for 1/3."""
    places = decimal_places(value)
    if places is None:
        raise ValueError(f"{value} has no exact decimal")
    whole, part = divmod(int(abs(value) * 10**places), 10**places)
    return f"{_sign(value)}{whole:,}" + (f".{part:0{places}}" if places else "")


def write_number(value: Fraction | int) -> str:
    """For a value of no particular topic: a decimal if that is short, or else a mixed number."""
    places = decimal_places(value)
    return write_mixed(value) if places is None or places > 6 else write_decimal(value)


def superscript(exponent: int) -> str:
    """⁷ or ⁻¹²."""
    return str(exponent).translate(_RAISED)


def scientific_parts(value: Fraction | int) -> tuple[Fraction, int]:
    """2.4 and 7 for 24,000,000. Zero is 0 × 10⁰."""
    if value == 0:
        return Fraction(0), 0
    exponent = len(str(abs(value.numerator))) - len(str(value.denominator))
    digits = value / Fraction(10) ** exponent
    return (digits, exponent) if abs(digits) >= 1 else (digits * 10, exponent - 1)


def write_scientific(value: Fraction | int) -> str:
    """2.4 × 10⁷."""
    digits, exponent = scientific_parts(value)
    return f"{write_decimal(digits)} × 10{superscript(exponent)}"


def write_remainder(quotient: int, remainder: int) -> str:
    """817 R 2, and 817 R 0 when nothing is left."""
    return f"{write_whole(quotient)} R {write_whole(remainder)}"


def write_set(members: Iterable[int | str]) -> str:
    """{1, 2, 3}, with numbers in order and then words, or ∅."""
    distinct = set(members)
    numbers = sorted(member for member in distinct if isinstance(member, int))
    words = sorted(member for member in distinct if isinstance(member, str))
    # No thousands' commas here: they would look like more members.
    listed = [f"{_sign(number)}{abs(number)}" for number in numbers] + words
    return "{" + ", ".join(listed) + "}" if listed else "∅"


def write_words(value: Fraction | int, denominator: int | None = None) -> str:
    """Spelled out: "one and four tenths", "negative twenty-one", "two thirds".

    `denominator` names the parts: 1/5 with 100 is "twenty hundredths". Without it they are those of the
    decimal, if there is one. Raises ValueError if `value` is no whole number of such parts.
    """
    if value < 0:
        return f"negative {write_words(-value, denominator)}"
    whole, part = divmod(Fraction(value), 1)
    if not part:
        return _whole_words(whole)
    places = decimal_places(part)
    size = denominator or (10**places if places else part.denominator)
    count = part * size
    if count.denominator != 1:
        raise ValueError(f"{value} is not a whole number of parts of size 1/{size}")
    parts = f"{_whole_words(count.numerator)} {_part_name(size, plural=count != 1)}"
    return f"{_whole_words(whole)} and {parts}" if whole else parts


def _whole_words(value: int) -> str:
    for scale, name in SCALES.items():
        if value >= scale:
            count, rest = divmod(value, scale)
            return f"{_whole_words(count)} {name}" + (f" {_whole_words(rest)}" if rest else "")
    if value < len(ONES):
        return ONES[value]
    ones = value % 10
    return TENS[value - ones] + (f"-{ONES[ones]}" if ones else "")


def _part_name(size: int, *, plural: bool) -> str:
    if size == 2:
        return "halves" if plural else "half"
    *leading, last = _whole_words(size).removeprefix("one ").replace("-", " ").split()
    return "-".join([*leading, ordinal(last)]) + ("s" if plural else "")


def _sign(value: Fraction | int) -> str:
    return MINUS if value < 0 else ""
