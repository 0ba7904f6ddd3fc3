"""A lesson from the code to its end."""

from superply_protocol.table import Table
from tests.classes import open_room, signed_out, token_works
from tests.playing import claim, play_out


async def test_a_class_enters_is_paired_is_paused_and_plays_to_the_end(two_servers, dial):
    room = await open_room(dial, *two_servers, present=4)
    assert Table.model_validate(room.students[0].screens["lobby"]).title == "Room 4"
    seated = await room.pair(options={"size": 4, "first": 0})
    assert sorted(wire.name for pair in seated.values() for wire in pair) == ["Ann", "Bo", "Cy", "Di"]

    await room.ok("classroom.pause", paused=True)
    for match, (first, _) in seated.items():
        assert (await first.act(match, "claim", [0]))["code"] == "not-your-turn"
        await first.table(match, lambda table: table["status"] == "paused")
    await room.ok("classroom.pause", paused=False)
    for match, pair in seated.items():
        await play_out(match, *pair)


async def test_ending_the_lesson_signs_everyone_out_frees_the_names_and_retires_the_code(two_servers, dial):
    room = await open_room(dial, *two_servers, present=2)
    [(match, (first, _))] = (await room.pair(options={"first": 0})).items()
    await claim(first, match)
    ann, bo = room.students

    await room.ok("classroom.end")

    for wire in (ann, bo):
        assert await signed_out(wire) == "The lesson is over."
        assert not await token_works(dial, two_servers[0], wire.welcome["token"])
    assert (await room.teacher.table(match, lambda table: "result" in table))["status"] == "over"
    assert await (await dial(two_servers[1])).refused("lookup", code=room.code) == "not-found"
    old_code, room.code = room.code, (await room.ok("classroom.begin"))["code"]
    assert room.code != old_code
    assert (await room.enter("Ann")).player == ann.player
