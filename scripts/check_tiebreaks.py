"""Check the tie-breaks against a published crosstable.

    python scripts/check_tiebreaks.py CROSSTABLE.csv EXPECTED.csv

The crosstable has a row for each player and a column for each round. A cell is a result (`+`, `=` or `-`)
followed by `W` or `B` and the opponent, by `F` and the opponent for a forfeit, or by `BYE`; `--` is a round
in which the player was not paired. The expected values have the columns `player`, `points`, `buchholz`,
`buchholz_cut1` and `sonneborn_berger`.
"""

import csv
import sys
from fractions import Fraction
from pathlib import Path

from superply_server.tournaments.tiebreaks import Mark, opposition, scores


def mark(cell: str) -> Mark:
    halves = "-=+".index(cell[0])
    if cell[1] in "WB" and cell[1:] != "BYE":
        return Mark(halves, cell[2:])
    return Mark(halves, absent=halves < 2)


def cut_one(card: list[Mark], faced: list[int]) -> Fraction:
    """We do not rank by this, but it checks the single rounds that Buchholz adds up."""
    missed = [halves for each, halves in zip(card, faced, strict=True) if each.absent]
    return Fraction(sum(faced) - min(missed or faced), 2)


def main(crosstable: str, expected: str) -> int:
    _, *rows = csv.reader(Path(crosstable).read_text().splitlines())
    cards = {player: [mark(cell) for cell in cells] for player, *cells in rows}
    totals, faced = scores(cards), opposition(cards)
    checked = wrong = 0
    for row in csv.DictReader(Path(expected).read_text().splitlines()):
        player = row["player"]
        ours = {
            "points": totals[player].points,
            "buchholz": totals[player].buchholz,
            "buchholz_cut1": cut_one(cards[player], faced[player]),
            "sonneborn_berger": totals[player].sonneborn_berger,
        }
        for name, value in ours.items():
            checked += 1
            if value != Fraction(row[name]):
                wrong += 1
                print(f"Player {player}, {name}: {value}, but expected {row[name]}")
    print(f"{checked - wrong} of {checked} values agree.")
    return 0 if checked and not wrong else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
