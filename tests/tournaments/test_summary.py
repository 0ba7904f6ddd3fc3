"""What the hall is shown of students and classes that are level."""

from superply_server.tournaments.summary import summarize
from tests.tournaments.hall import Hall, draw


def top_after_one_round(classes, *winners):
    hall = Hall(classes).start()
    hall.finish(*winners)
    return summarize(hall.tournament)[0].divisions[0]


def test_those_level_with_the_last_leader_are_counted():
    top = top_after_one_round([15, 15])
    assert (len(top.leaders), top.level) == (10, 5)


def test_of_two_classes_that_are_level_neither_is_shown_ahead():
    assert top_after_one_round([4, 4], draw).classes == ()
    assert [
        row.classroom for row in top_after_one_round([4, 4], lambda game: (max(game.players),)).classes
    ] == ["b"]
