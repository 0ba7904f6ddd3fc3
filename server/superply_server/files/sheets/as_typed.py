"""What the teacher typed, from the value and the number format that a spreadsheet made of it."""

import math
import re
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction


def as_typed(value: object, number_format: str = "") -> str:
    """A date comes back as 2026-01-02, unless the sheet shows it as it was typed, like 1/2."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return str(value).upper()
    shape = re.sub(r'\[[^]]*]|["\\]', "", number_format.lower()).partition(";")[0]
    if isinstance(value, int | float) and math.isfinite(value):
        return _number(value, shape)
    if isinstance(value, date):
        return _date(value, shape)
    return str(value)


def _number(value: float, shape: str) -> str:
    # Spreadsheets keep 15 digits. Beyond them is only the noise that makes 0.3 into 0.30000000000000004.
    digits = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if "%" in shape:
        return f"{(digits * 100).normalize():f}%"
    if digits == digits.to_integral_value():
        width = len(shape) if set(shape) == {"0"} else 1
        return f"{int(digits):0{width}}"
    fraction = Fraction(value).limit_denominator(10_000)
    if math.isclose(fraction, value, rel_tol=1e-14) and ("/" in shape or len(digits.as_tuple().digits) >= 14):
        return _fraction(fraction, shape)
    return f"{digits:f}"


def _fraction(value: Fraction, shape: str) -> str:
    fixed = re.search("/([1-9][0-9]*)", shape)
    bottom = int(fixed[1]) if fixed and int(fixed[1]) % value.denominator == 0 else value.denominator
    top = int(abs(value) * bottom)
    sign = "-" if value < 0 else ""
    if top > bottom and " " in shape.strip():
        return f"{sign}{top // bottom} {top % bottom}/{bottom}"
    return f"{sign}{top}/{bottom}"


def _date(value: date, shape: str) -> str:
    if re.fullmatch("mm?/dd?", shape):
        return f"{value.month}/{value.day}"
    if re.fullmatch("dd?/mm?", shape):
        return f"{value.day}/{value.month}"
    return (value.date() if isinstance(value, datetime) else value).isoformat()
