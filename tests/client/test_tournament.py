"""A student's way through a tournament, in the window and in text mode."""

from tests.tournament_days import plan_day


async def both_see(one, other, words):
    await one.sees(words)
    await other.sees(words)


async def test_rounds_open_by_themselves_even_over_a_game_with_a_bot(server, dial, open_window, open_text):
    day = await plan_day(dial, server, present=(0,), roster=["Ana", "<b>Bo</b>"], break_seconds=600)
    code = day.rooms[0].code
    ana, bo = await open_window(code=code), await open_text(code=code)
    await ana.press("Ana")
    await bo.type("<b>Bo</b>")
    await both_see(ana, bo, "Coming up: “Spring Cup”.")

    await day.ok("start")
    await both_see(ana, bo, "Round 1 of 2")
    standings = await day.ok("standings")
    [[game]] = standings["rounds"]
    [winner] = [row["player"] for row in standings["rows"] if row["name"] == "Ana"]
    await day.ok("correct", match=game["match"], winners=[winner])
    await ana.sees("You have 1 point. Round 2 is next.")
    await bo.sees("You have 0 points. Round 2 is next.")
    await both_see(ana, bo, "Go back to the class to play while you wait.")

    await ana.press("Back to class")
    await ana.sees("Round 1 of 2 is over")
    await ana.press("Play while you wait")
    await bo.type("leave")
    await bo.sees("Round 1 of 2 is over")
    await bo.make("practice")
    for student in (ana, bo):
        await student.until(lambda student=student: any(seat.bot for seat in student.table.seats.values()))

    await day.ok("change", seconds_left=0)
    await both_see(ana, bo, "Round 2 of 2")
    for student in (ana, bo):
        assert student.table.status == "playing"
        assert {seat.name for seat in student.table.seats.values()} == {"Ana", "<b>Bo</b>"}
