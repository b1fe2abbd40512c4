"""What a room's move costs a real server: `python -m tests.benchmarks.move_cost [MOVES]`."""

import asyncio
import sys
import tempfile

import psutil

from tests.benchmarks.simulator_speed import seconds_for_a_step
from tests.support.games import NAMES, position
from tests.support.rooms import stored_game
from tests.support.servers import monopoly_panel
from tests.support.socket_page import MOVES, SocketPage, until

BLOCKS = 4


async def measure(server, code, moves):
    process, arrived = psutil.Process(server.process.pid), asyncio.Queue()
    pages = [
        await SocketPage(name, arrived.put_nowait).open(server.port, query=f"?room={code}")
        for name in NAMES[:4]
    ]
    for block in range(BLOCKS):
        began, steps = sum(process.cpu_times()[:2]), []
        for _ in range(size := moves // BLOCKS):
            for page in pages:
                while page.button("OK"):
                    await page.press("OK")
            (await until(lambda: next(filter(None, (it.button(*MOVES) for it in pages)), None)))()
            for _ in pages:
                await arrived.get()
            # In steps of fixed work, as a shared machine's speed drifts during the run.
            steps.append(seconds_for_a_step(1000))
        spent = sum(process.cpu_times()[:2]) - began
        print(f"moves {block * size} to {(block + 1) * size}: {spent / sum(steps):,.0f} steps")


def main(moves=2000):
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/rooms.sqlite"
        rich = position(seats=4, board="dhaka", seed=1, settings={"starting_money": 10**8})
        code = stored_game(url, NAMES[:4], rich)
        with monopoly_panel(url) as server:
            asyncio.run(measure(server, code, int(moves)))


if __name__ == "__main__":
    main(*sys.argv[1:])
