"""English number words, and the value of a number that is spelled out."""

import re
from fractions import Fraction

from superply_server.arithmetic.symbols import WHOLE

ONES = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = {
    20: "twenty",
    30: "thirty",
    40: "forty",
    50: "fifty",
    60: "sixty",
    70: "seventy",
    80: "eighty",
    90: "ninety",
}
SCALES = {10**12: "trillion", 10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}

_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def ordinal(word: str) -> str:
    """One number word as the name of a part: "ten" gives "tenth"."""
    return _IRREGULAR_ORDINALS.get(word) or re.sub("y$", "ie", word) + "th"


_SMALL = {word: value for value, word in (dict(enumerate(ONES)) | TENS).items()}
_PARTS = {ordinal(word): word for word in [*_SMALL, *SCALES.values()]}
_NAMED_PARTS = {"half": 2, "halve": 2, "quarter": 4}

# The skill is the math, not the spelling.
_RESPELLINGS = {
    "a": "one",
    "an": "one",
    "fourty": "forty",
    "ninty": "ninety",
    "ninteen": "nineteen",
    "forteen": "fourteen",
    "fiveteen": "fifteen",
    "eightteen": "eighteen",
    "forth": "fourth",
    "eigth": "eighth",
    "nineth": "ninth",
    "twelth": "twelfth",
    "twelveth": "twelfth",
    "hundreth": "hundredth",
    "hundreths": "hundredths",
    "thousanth": "thousandth",
    "thousanths": "thousandths",
}


def spelled_value(text: str) -> Fraction | None:
    """The value of tidy, unsigned `text` such as "one and 4 tenths", or None if it is not a number."""
    text = text.rstrip(". ").replace(", ", " ").replace("&", " and ")
    text = re.sub(r"(?<=[0-9])(?=[a-z])", " ", text)
    text = re.sub("[a-z]+", lambda word: _RESPELLINGS.get(word[0], word[0]), text)
    if " point " in f" {text}":
        return _with_point(text)
    if (whole := _whole(_split(text))) is not None:
        return Fraction(whole)
    # As schools teach it, the last "and" stands for the decimal point.
    before, joined, after = text.rpartition(" and ")
    whole = _whole(_split(before)) if joined else 0
    parts = _fraction(after)
    return None if whole is None or parts is None else whole + parts


def _split(text: str) -> list[str]:
    return text.replace("-", " ").split()


def _whole(words: list[str]) -> int | None:
    for scale, name in SCALES.items():
        if name in words:
            at = words.index(name)
            count, rest = _whole(words[:at]), words[at + 1 :]
            remainder = _whole(rest[1:] if rest[0] == "and" else rest) if rest else 0
            if not count or count >= 1000 or remainder is None or remainder >= scale:
                return None
            return count * scale + remainder
    match words:
        case [digits] if re.fullmatch(WHOLE, digits):
            return int(digits.replace(",", ""))
        case [word]:
            return _SMALL.get(word)
        case [tens, ones] if tens in TENS.values() and ones in ONES[1:10]:
            return _SMALL[tens] + _SMALL[ones]
    return None


def _fraction(text: str) -> Fraction | None:
    words = _split(text)
    if words == ["half"]:
        return Fraction(1, 2)
    if digits := re.fullmatch("([0-9]+)/([1-9][0-9]*)(?: ths?)?", text):
        return Fraction(int(digits[1]), int(digits[2]))
    if not words:
        return None
    # A hyphen tells "two hundred-thousandths" from "two hundred thousandths", so it is tried first.
    hyphenated = len(_split(text.split()[-1]))
    for length in (hyphenated, *range(1, len(words))):
        count, size = _whole(words[:-length]), _denominator(words[-length:])
        if count is not None and size is not None:
            return Fraction(count, size)
    return None


def _denominator(words: list[str]) -> int | None:
    if not words:
        return None
    *leading, last = words
    last = last.removesuffix("s")
    if last in _NAMED_PARTS and not leading:
        return _NAMED_PARTS[last]
    if last not in _PARTS:
        return None
    counted = [*leading, _PARTS[last]]
    size = _whole(["one", *counted] if counted[0] in SCALES.values() else counted)
    return size if size and size > 2 else None


def _with_point(text: str) -> Fraction | None:
    before, _, after = text.partition("point ")
    whole = _whole(_split(before)) if before else 0
    words = ["zero" if word == "oh" else word for word in _split(after)]
    places = "".join(str(ONES.index(word)) if word in ONES[:10] else word for word in words)
    if whole is None or not re.fullmatch("[0-9]+", places):
        return None
    return whole + Fraction(int(places), 10 ** len(places))
