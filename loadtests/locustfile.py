"""Pairs of guests play Superply to the end, again and again. Each locust user is one pair.

    .venv/bin/locust -f loadtests/locustfile.py --headless -H http://127.0.0.1:8765 -u 200 -r 50 -t 65s

The row "move seen by opponent" is the time from sending a move to the other player having its patch.
"""

import random
from contextlib import ExitStack, closing, suppress

import gevent
from locust import User, constant, events, task

from loadtests.wire import Wire, check, measured, socket_url


@events.init_command_line_parser.add_listener
def add_options(parser):
    parser.add_argument("--think", type=float, default=1.0, help="Mean seconds between moves")
    parser.add_argument("--size", type=int, default=9, help="Of the board")


class Pair(User):
    wait_time = constant(0.1)

    @task
    def play_a_match(self):
        options = self.environment.parsed_options
        with suppress(Exception), ExitStack() as stack:  # `measured` has reported the failure
            with measured("start a match"):
                url = socket_url(self.host)
                players = [stack.enter_context(closing(Wire(url, name=name))) for name in ("Red", "Orange")]
                made = players[0].ask("create", game="superply", options={"size": options.size})
                players[1].ask("join", code=made["code"])
                match = made["match"]
                for player in players:
                    player.until(lambda p=player: p.tables.get(match, {}).get("status") == "playing")
            with measured("whole match"):
                while players[0].tables[match]["status"] == "playing":
                    gevent.sleep(random.uniform(0.5, 1.5) * options.think)
                    move(players, match)
                check_ending(players, match, made["code"])


def move(players, match):
    [seat] = players[0].tables[match]["turn"]
    mover, opponent = players[seat], players[1 - seat]
    seen, board = mover.versions[match], mover.tables[match]["widgets"]["board"]
    cell = random.choice(
        [cell for cell in range(board["rows"] * board["cols"]) if str(cell) not in board["owner"]]
    )
    with measured("move seen by opponent"):
        request = mover.send("act", match=match, seen=seen, offer="claim", picks=[cell])
        opponent.until(lambda: opponent.versions[match] > seen)
    reply = mover.reply(request)
    check(
        reply["version"] == mover.versions[match] == opponent.versions[match] == seen + 1, "versions differ"
    )
    owners = {**board["owner"], str(cell): seat if reply["correct"] else 1 - seat}
    row, col = divmod(cell, board["cols"])
    product = int(board["row_headers"][row]) * int(board["col_headers"][col])
    for player in players:
        shown = player.tables[match]["widgets"]["board"]
        check(shown["owner"] == owners, "the wrong cells are owned")
        check(shown["text"][str(cell)] == str(product), "a cell shows the wrong product")


def check_ending(players, match, code):
    table = players[0].tables[match]
    check(table["result"] == players[1].tables[match]["result"], "the players were told different results")
    check(crosses(table["widgets"]["board"], *table["result"]["winners"]), "the winner has no path")
    players[0].ask("join", code=code)
    while players[0].read()["type"] != "table":
        pass
    check(players[0].tables[match] == table, "the patched table differs from a fresh one")


def crosses(board, seat):
    """Whether the seat's tiles join its two edges."""
    tiles = {divmod(int(cell), board["cols"]) for cell, owner in board["owner"].items() if owner == seat}
    axis, last = (1, board["cols"] - 1) if seat == 0 else (0, board["rows"] - 1)
    reached = [tile for tile in tiles if tile[axis] == 0]
    for row, col in reached:
        reached += [t for t in tiles if t not in reached and abs(t[0] - row) <= 1 and abs(t[1] - col) <= 1]
    return any(tile[axis] == last for tile in reached)
