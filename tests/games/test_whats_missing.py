import pytest

from superply_protocol.errors import Refusal
from tests.games.driver import Sitting


def faces(game, widget, seat=0):
    return list(game.table(seat).widgets[widget].text.values())


def until_guessing(game):
    while "pack" not in game.table().widgets:
        game.wait()
    return game


def guess(game, seat, right):
    """Name the missing card, or one that is there, going only by the table."""
    shown, pack = faces(game, "table", seat), faces(game, "pack", seat)
    among = game.table(seat).offer("guess").pick.among
    return game.act("guess", next(item for item in among if (pack[item] not in shown) == right), seat=seat)


def test_the_twos_and_threes_are_studied_then_hidden_then_shown_less_one():
    game = Sitting("whats-missing", seats=2)
    studied = faces(game, "table")
    assert sorted(studied) == sorted(rank + suit for rank in "23" for suit in "♠♥♦♣")
    game.act("ready", seat=0)
    assert faces(game, "table") == studied
    game.act("ready", seat=1)
    assert faces(game, "table") == []
    game.wait()
    shown = faces(game, "table")
    assert len(shown) == 7
    assert set(shown) < set(studied)
    assert shown != [face for face in studied if face in shown], "the cards are scattered anew"


def test_more_ranks_add_the_fours_and_fives():
    assert {face[0] for face in faces(Sitting("whats-missing", {"ranks": 4}), "table")} == set("2345")


def test_the_first_to_win_five_rounds_wins():
    game = Sitting("whats-missing", seats=3)
    for finder in (1, 0, 1, 1, 2, 1, 1):
        assert guess(until_guessing(game), finder, right=True)
    assert game.winners == (1,)
    assert [seat.score for seat in game.table().seats.values()] == [1, 5, 1]


def test_a_wrong_guess_puts_a_player_out_of_the_round():
    game = until_guessing(Sitting("whats-missing", seats=2))
    assert guess(game, 0, right=False) is False
    assert "was still on the table" in game.table(0).feedback
    with pytest.raises(Refusal):
        game.act("guess", 0, seat=0)
    assert guess(game, 1, right=True)


def test_by_option_a_player_may_guess_again():
    game = until_guessing(Sitting("whats-missing", {"one_guess": False}))
    assert [guess(game, 0, right) for right in (False, False, True)] == [False, False, True]


def test_players_can_take_turns_to_remove_the_card_unseen():
    game = Sitting("whats-missing", {"remover": "players", "first": 1}, seats=3)
    game.wait()
    assert (game.turn, faces(game, "table", 0), faces(game, "table", None)) == ([1], [], [])
    taken = faces(game, "table", 1)[3]
    game.act("remove", 3)
    assert game.turn == [0, 2]
    assert game.act("guess", faces(game, "pack").index(taken), seat=2)
    game.wait()
    assert game.turn == [2]


def test_ten_rounds_that_nobody_wins_end_the_game():
    game = Sitting("whats-missing")
    for _ in range(10):
        guess(until_guessing(game), 0, right=False)
    assert game.winners == ()
