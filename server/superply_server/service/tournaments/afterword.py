"""What a finished game's table says of its tournament, so that a student who clicks nothing still knows."""

from superply_server.service.feeds import Look
from superply_server.service.players import PLAYER
from superply_server.service.tournaments.records import NOTICE, may_practice
from superply_server.tournaments import wording

MEANWHILE = "Go back to the class to play while you wait."


def afterword(look: Look, tournament: str, player: str) -> str | None:
    student = look(PLAYER, player)
    notice = look(NOTICE, student.classroom) if student and student.classroom else None
    if notice is None or notice.tournament != tournament or player not in notice.cards:
        return None
    card = notice.cards[player]
    if card.playing:
        return "Counting the points…"  # or a winner would be told their old score for a moment
    words = f"You have {wording.points(card.halves)}. {wording.to_student(notice.progress, card)}"
    return f"{words} {MEANWHILE}" if may_practice(notice, card) else words
