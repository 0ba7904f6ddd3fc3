"""The text of a file that does not say how it is encoded."""

import codecs
import re
from contextlib import suppress

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LATIN = ("cp1252", "mac_roman", "cp1250", "cp850")
"""What Excel writes as plain CSV where the alphabet is Latin, likeliest first."""
_OTHER_ALPHABETS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp950", "cp949")
_USUAL_LETTERS = "áàâãäåæçéèêëíîïñóôõöøúüßąćčďęěłńňőřśšşţůűýźżž"
_SAMPLE_BYTES = 20_000


def decode(data: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding had to be guessed."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace"), False
    if data[:200].count(0) > len(data[:200]) // 4:
        little_end_first = data[1:200:2].count(0) > data[0:200:2].count(0)
        return data.decode("utf-16-le" if little_end_first else "utf-16-be", errors="replace"), False
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return _unscrambled(data.decode()), False
    # Line by line, since lists get pasted together from files of different kinds.
    lines = data.splitlines(keepends=True)
    older = _likeliest(b"".join(line for line in lines if not _is_utf8(line))[:_SAMPLE_BYTES])
    if older not in _LATIN:
        return data.decode(older, errors="replace"), True
    return "".join(
        line.decode("utf-8" if _is_utf8(line) else older, errors="replace") for line in lines
    ), True


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True


def _unscrambled(text: str) -> str:
    """Undoes "ZoÃ«", which is what Excel saves after opening UTF-8 as if it were Windows-1252."""
    with suppress(UnicodeError):
        return text.encode("cp1252").decode().removeprefix("\ufeff")
    return text


def _likeliest(sample: bytes) -> str:
    if len(re.findall(rb"[\x80-\xff]", sample)) > len(re.findall(rb"[A-Za-z]", sample)) and re.search(
        rb"[\x80-\xff]{3}", sample
    ):
        from charset_normalizer import from_bytes

        if best := from_bytes(sample, cp_isolation=list(_OTHER_ALPHABETS)).best():
            return best.encoding
    # A class list has too few accents for a detector's statistics, so each one is judged where it stands.
    return max(_LATIN, key=lambda encoding: _likelihood(f" {sample.decode(encoding, errors='replace')} "))


def _likelihood(text: str) -> int:
    return sum(_fits(*text[at - 1 : at + 2]) for at, letter in enumerate(text) if not letter.isascii())


def _fits(before: str, letter: str, after: str) -> int:
    in_word = before.isalpha() or after.isalpha()
    if before + letter in ("O’", "D’"):
        return 2
    if not letter.isalpha():
        if in_word:
            return 1 if letter in "’“”°\xa0" or (letter == "‘" and not before.isalpha()) else -2
        return 1 if letter in "×÷–—°½¼¾²³·•\xa0" else 0
    if (letter.isupper() and before.islower()) or (letter.islower() and after.isupper()):
        return -2
    if letter.isupper() and before.isupper() and after.islower():
        return -2
    return 1 if in_word and letter.lower() in _USUAL_LETTERS else 0
