import pytest

from tests.games.driver import Sitting


@pytest.mark.parametrize(
    "game",
    [
        "whats-missing",
        "count-to-50",
        "face-value",
        "make-the-equation",
        "addition-solitaire",
        "advanced-addition-solitaire",
    ],
)
def test_hard_clearly_beats_easy(game):
    winners = [Sitting(game, {"first": seed % 2}, ["hard", "easy"], seed).play_out() for seed in range(10)]
    assert winners.count((0,)) >= 8


def test_in_a_race_a_child_has_time_to_beat_the_easy_bot():
    game = Sitting("count-to-50", seats=[None, "easy", "hard"])
    game.play_out()
    easy, hard = (game.table().seats[seat].score for seat in (1, 2))
    assert 5 <= easy <= 15
    assert hard == 50
