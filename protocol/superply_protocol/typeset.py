"""Plain math text, split into the runs that a graphical client or a PDF draws.

Everything else in a table's text (`10⁷`, `−6`, `Q♥`) is drawn as it is written.
"""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Stacked:
    """A fraction to draw with its top over its bottom. A mixed number has a `whole` to their left."""

    top: str
    bottom: str
    whole: str = ""

    def __str__(self) -> str:
        return f"{self.whole} {self.top}/{self.bottom}".lstrip()


Run = str | Stacked

# Only a slash between two whole numbers (or a `?`) stacks: not a date, `km/h`, `1.5/3`, `2^1/2` or `1/2²`.
_FRACTION = re.compile(
    r"""(?<![\w.,/^])
        (?:(?P<whole>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)[ \u00a0](?=[0-9]))?
        (?P<top>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+|\?) / (?P<bottom>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+|\?)
        (?![\w/^]|[.,][0-9])""",
    re.VERBOSE,
)


def runs(text: str) -> list[Run]:
    """`text` as plain runs and stacked fractions, in order. Joined as strings, they read as `text` does.

    >>> runs("5/6 + 1/4 = 1 1/12")[1:]
    [' + ', Stacked(top='1', bottom='4', whole=''), ' = ', Stacked(top='1', bottom='12', whole='1')]
    """
    found: list[Run] = []
    end = 0
    for fraction in _FRACTION.finditer(text):
        found += [text[end : fraction.start()], Stacked(**fraction.groupdict(default=""))]
        end = fraction.end()
    return [run for run in (*found, text[end:]) if run]


@dataclass(frozen=True, slots=True)
class Pies:
    """Pies cut into `slices` each. `shaded` has one entry a pie: how many of its slices are colored."""

    slices: int
    shaded: tuple[int, ...]


def pies(text: str) -> Pies | None:
    """The picture of a fraction, unreduced; None for other text, or where a picture would be unreadable.

    >>> pies("4/3")
    Pies(slices=3, shaded=(3, 1))
    """
    fraction = re.fullmatch(r"(?:([0-9]) )?([0-9]{1,3})/([0-9]{1,2})", text)
    if fraction is None:
        return None
    whole, top, slices = map(int, fraction.groups(default="0"))
    if not 1 <= slices <= 24:
        return None
    full, rest = divmod(whole * slices + top, slices)
    shaded = (slices,) * full + ((rest,) if rest or not full else ())
    return Pies(slices, shaded) if len(shaded) <= 9 else None
