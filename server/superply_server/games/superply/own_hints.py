"""Hints for a teacher's own board, made to suit whatever its cells hold."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from superply_server.games.superply import hints
from superply_server.games.superply.topic import Cell, Hint

_MOST_LETTERS = 12


def hints_for(cells: Sequence[Cell]) -> list[Hint]:
    """Number hints for its numbers and spelling hints for its words. Neither kind fits the other's cells."""
    words = [cell.value for cell in cells if isinstance(cell.value, str)]
    numbers = [cell for cell in cells if not isinstance(cell.value, str)]
    found = [_only(hint, words=True) for hint in _spelling_hints(words)] if words else []
    if numbers:
        made = _number_hints(numbers)
        found += [_only(hint, words=False) for hint in (hints.called("number", *made) if words else made)]
    return found


def _only(hint: Hint, *, words: bool) -> Hint:
    def fits(text: str, value: Any) -> bool | None:
        return isinstance(value, str) == words and hint.fits(text, value)

    return hint._replace(fits=fits)


def _number_hints(cells: list[Cell]) -> list[Hint]:
    ranked = sorted(cells, key=lambda cell: cell.value)
    eighths = {cell.value: cell.text for cell in (ranked[(len(ranked) - 1) * n // 8] for n in range(9))}
    commonest = Counter(cell.value for cell in cells).most_common(4)
    texts = {cell.value: cell.text for cell in cells}
    return [
        *hints.sizes(*eighths.values()),
        *(hints.equals(texts[value]) for value, _ in commonest),
        *map(hints.contains_digit, range(10)),
        *map(hints.multiple_of, (3, 4, 5, 10)),
        *(hints.EVEN, hints.ODD, hints.WHOLE_NUMBER, hints.POSITIVE, hints.NEGATIVE),
    ]


def _spelling_hints(words: list[str]) -> list[Hint]:
    lengths = sorted({len(word) for word in words if word.isalpha()})[:_MOST_LETTERS]
    return [
        *(
            _letter("starts-with", "starts with", each, str.startswith)
            for each in _usual(w[0] for w in words)
        ),
        *(_letter("ends-with", "ends with", each, str.endswith) for each in _usual(w[-1] for w in words)),
        *(_letter("has-letter", "has the letter", each, str.__contains__) for each in _usual("".join(words))),
        *(_length("letter-count", "exactly", length, int.__eq__) for length in lengths if length > 1),
        *(_length("more-letters", "more than", length, int.__gt__) for length in lengths if length > 1),
        *(_length("fewer-letters", "fewer than", length, int.__lt__) for length in lengths[1:]),
        Hint(
            "double-letter",
            (),
            "Find a word with the same letter twice in a row.",
            "has no double letter",
            lambda _, word: bool(re.search(r"([^\W\d_])\1", word)),
        ),
    ]


def _usual(letters: Iterable[str]) -> list[str]:
    return [letter for letter, _ in Counter(filter(str.isalpha, letters)).most_common(2 * _MOST_LETTERS)]


def _letter(kind: str, phrase: str, letter: str, holds: Callable[[str, str], bool]) -> Hint:
    def fits(_: str, word: str) -> bool | None:
        if word.isascii():
            return holds(word, letter)
        # Whether é counts as an e depends on the language.
        bare = "".join(part for part in unicodedata.normalize("NFD", word) if not unicodedata.combining(part))
        return holds(word, letter) or (None if holds(bare, letter) else False)

    verb, rest = phrase.split(" ", 1)
    miss = f"does not {'have' if verb == 'has' else verb.removesuffix('s')} {rest} {letter.upper()}"
    return Hint(kind, (letter,), f"Find a word that {phrase} {letter.upper()}.", miss, fits)


def _length(kind: str, words: str, length: int, holds: Callable[[int, int], bool]) -> Hint:
    phrase = f"{words} {length} letters"
    return Hint(
        kind,
        (str(length),),
        f"Find a word with {phrase}.",
        f"does not have {phrase}",
        lambda _, word: holds(len(word), length) if word.isalpha() else None,
    )
