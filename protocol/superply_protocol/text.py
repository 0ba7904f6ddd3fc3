"""Text for people to read: what others typed, made safe, and counts in words."""

import re
import unicodedata

# Controls, private-use marks and direction overrides can rewrite a terminal or the text around them.
# Joiners stay, since Persian and Indic names need them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\uf8ff\ufeff\ufffe\uffff]")
_COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def plain(text: str) -> str:
    """`text` on one line, with single spaces and nothing that a screen would obey."""
    visible = _UNSAFE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def count_word(count: int) -> str:
    """Among cells and cards that show numbers, "Pick 2" reads as the number 2, and "Pick two" does not."""
    return _COUNTS[count] if 0 <= count < len(_COUNTS) else str(count)
