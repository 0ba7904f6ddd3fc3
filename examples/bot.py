"""Plays Superply against the easy computer by guessing: python examples/bot.py localhost"""

import asyncio
import random
import sys

from superply_client import Client


async def main(address: str) -> None:
    async with Client(address, "Guesser") as client:
        made = await client.create("superply", {"size": 4}, seats=["me", "bot:easy"])
        async for table in client.turns(made.match):
            claim = table.offer("claim")
            await client.act(made.match, "claim", [random.choice(table.pickable(claim.pick))])
        print(client.table(made.match).prompt)


asyncio.run(main(sys.argv[1]))
