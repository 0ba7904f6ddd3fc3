"""A broken server, for the fault run to catch: it acknowledges a move first, and commits it afterwards."""

import asyncio

from superply_server.cli import main
from superply_server.store.batches import Batches

careful_commit = Batches.commit


def hasty_commit(batches, commit, take):
    if not any(command[0] == "RPUSH" and command[1].endswith(":log") for command in commit[3]):
        return careful_commit(batches, commit, take)
    careful_commit(batches, commit, lambda verdict: None)
    answer = asyncio.get_running_loop().create_future()
    answer.set_result(take(True))
    return answer


if __name__ == "__main__":
    Batches.commit = hasty_commit
    main()
