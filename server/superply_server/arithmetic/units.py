"""The units of distance, time and speed that word problems use."""

import re
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Unit:
    measures: str
    size: Fraction
    """In meters, seconds, or meters a second."""


_INCH = Fraction(254, 10_000)
_DISTANCES = {
    "millimeter millimetre mm": Fraction(1, 1000),
    "centimeter centimetre cm": Fraction(1, 100),
    "meter metre m": Fraction(1),
    "kilometer kilometre km": Fraction(1000),
    "inch inches in": _INCH,
    "foot feet ft": 12 * _INCH,
    "yard yd": 36 * _INCH,
    "mile mi": 63_360 * _INCH,
}
_TIMES = {"second sec s": 1, "minute min": 60, "hour hr h": 3600, "day": 86_400, "week": 604_800}
_UNITS = {
    name: Unit(measures, Fraction(size))
    for measures, sizes in (("distance", _DISTANCES), ("time", _TIMES))
    for names, size in sizes.items()
    for name in names.split()
}
_SHORT_SPEEDS = {"mph": "mi/h", "kph": "km/h", "kmh": "km/h", "kmph": "km/h"}


def unit_named(name: str) -> Unit:
    """The unit with this tidy name. One that is not listed, such as "laps", measures only itself."""
    name = name.replace(".", "").strip()
    match re.split(r" ?/ ?| (?:per|an|a|each) ", _SHORT_SPEEDS.get(name, name), maxsplit=1):
        case [above, below]:
            top, bottom = _simple_unit(above), _simple_unit(below)
            return Unit(f"{top.measures} per {bottom.measures}", top.size / bottom.size)
    return _simple_unit(name)


def _simple_unit(name: str) -> Unit:
    singular = name.removesuffix("s")
    return _UNITS.get(name) or _UNITS.get(singular) or Unit(singular, Fraction(1))
