from functools import cache, reduce
from itertools import combinations, combinations_with_replacement
from operator import xor

import pytest

from superply_protocol.errors import Illegal
from tests.games.driver import Sitting


def nim(level, piles=None, seed=1, **options):
    return Sitting(f"nim-{level}", {"piles": piles, "first": 0, **options}, seed=seed)


def cards_shown(game):
    """Each card's item number, with its pile, suit and rank as the table shows them."""
    piles = game.table().widgets["piles"]
    return {
        item: (pile, piles.text.get(item, "")[-1:], piles.text.get(item, "")[:-1])
        for item, pile in piles.group.items()
        if item not in piles.holes
    }


def belong_together(level, shown):
    return any(len({card[trait] for card in shown}) == 1 for trait in range(level))


@pytest.mark.parametrize("level", [1, 2, 3])
def test_cards_can_be_taken_together_just_if_they_share_a_pile_or_what_the_level_adds(level):
    shown = cards_shown(nim(level, "4 4 4"))
    verdicts = set()
    for picks in [*combinations(shown, 2), *combinations(shown, 3)]:
        game = nim(level, "4 4 4")
        verdicts.add(tuple(len({shown[item][trait] for item in picks}) == 1 for trait in range(level)))
        if belong_together(level, [shown[item] for item in picks]):
            game.act("take", *picks)
            assert cards_shown(game).keys() == shown.keys() - set(picks)
        else:
            with pytest.raises(Illegal, match="must all be from one pile"):
                game.act("take", *picks)
    assert (False,) * (level - 1) + (True,) in verdicts, "the deal tries what this level adds"


def test_whoever_takes_the_last_card_loses():
    game = nim(1, [2, 1])
    game.act("take", 0, 1)
    assert game.table().note == "Ana takes 2 cards from pile 1."
    game.act("take", 2)
    assert game.winners == (0,)


def test_a_deal_has_10_to_20_cards_in_3_to_5_piles_face_down_only_at_level_1():
    for seed in range(60):
        level = 1 + seed % 3
        piles = nim(level, seed=seed).table().widgets["piles"]
        assert 10 <= piles.count <= 20
        assert 3 <= len(set(piles.group.values())) <= 5
        assert len(set(piles.text.values())) == (0 if level == 1 else piles.count)


def test_counters_have_colors_in_place_of_suits():
    game = nim(2, "1 1 1 1 1", pieces="counters")
    piles = game.table().widgets["piles"]
    assert piles.look == "counter"
    pairs = {piles.color[one] == piles.color[other]: (one, other) for one, other in combinations(range(5), 2)}
    with pytest.raises(Illegal, match="of one color"):
        game.act("take", *pairs[False])
    game.act("take", *pairs[True])
    assert game.turn == [1]


@pytest.mark.parametrize(
    ("level", "options"),
    [
        (1, {"piles": []}),
        (1, {"piles": "3 0"}),
        (1, {"piles": "3 -1"}),
        (1, {"piles": "3 four"}),
        (1, {"piles": [1] * 11}),
        (1, {"piles": [53]}),
        (2, {"piles": "7 7 7"}),
        (3, {"pieces": "counters"}),
    ],
)
def test_piles_that_cannot_be_played_are_refused(level, options):
    with pytest.raises(Illegal):
        nim(level, **options)


@cache
def mover_wins_piles(sizes):
    moves = ((*sizes[:at], less, *sizes[at + 1 :]) for at, size in enumerate(sizes) for less in range(size))
    return not any(sizes) or any(not mover_wins_piles(tuple(sorted(after))) for after in moves)


def test_boutons_rule_holds_and_hard_keeps_every_win_at_level_1():
    for sizes in list(combinations_with_replacement(range(8), 5))[1:]:
        only_singles = max(sizes) == 1
        lost = sum(sizes) % 2 == 1 if only_singles else reduce(xor, sizes) == 0
        assert mover_wins_piles(sizes) != lost
        if not lost:
            game = nim(1, [size for size in sizes if size])
            game.let_bot_move("hard")
            piles = [pile for pile, _, _ in cards_shown(game).values()]
            assert not mover_wins_piles(tuple(sorted(piles.count(pile) for pile in range(5))))


@pytest.mark.parametrize("level", [2, 3])
def test_hard_keeps_every_win_with_suits_and_ranks_too(level):
    @cache
    def mover_wins(left):
        takes = (take for size in range(1, len(left) + 1) for take in combinations(left, size))
        return not left or any(belong_together(level, t) and not mover_wins(left - set(t)) for t in takes)

    checked = 0
    for seed in range(12):
        game = nim(level, "1 3 4", seed=seed)
        while not game.over:
            won = mover_wins(frozenset(cards_shown(game).values()))
            game.let_bot_move("hard")
            if won:
                checked += 1
                assert not mover_wins(frozenset(cards_shown(game).values()))
    assert checked > 20
