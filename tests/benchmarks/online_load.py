"""Rooms of four, each making a move a second: `python -m tests.benchmarks.online_load --help`."""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack

import psutil

from tests.benchmarks.simulator_speed import seconds_for_a_step
from tests.support.games import position
from tests.support.rooms import stored_game
from tests.support.servers import monopoly_panel
from tests.support.socket_page import MOVES, SocketPage

SEATS = 4


class RoomOfFour:
    def __init__(self, number, url, speed):
        names = [f"Player {number}.{seat}" for seat in range(SEATS)]
        # So much cash that no game ends early.
        scenario = position(
            seats=SEATS, board="dhaka", seed=number, settings={"starting_money": 10**6}
        )
        self.code = stored_game(url, names, scenario, speed)
        self.players = [SocketPage(name, scene=self.board_changed) for name in names]
        self.sent, self.arrivals = {}, defaultdict(list)

    def board_changed(self, scene):
        self.arrivals[scene["move"]].append(time.perf_counter())

    def press(self, *labels):
        clicks = [click for player in self.players if (click := player.button(*labels))]
        for click in clicks:
            click()
        return bool(clicks)

    async def play(self, start, seconds):
        for second in range(seconds):
            await asyncio.sleep(start + second - 0.3 - time.perf_counter())
            self.press("OK")
            await asyncio.sleep(start + second - time.perf_counter())
            move = len(self.sent) + 1
            caught_up = len(self.arrivals[move - 1]) >= SEATS or move == 1
            if caught_up and self.press(*MOVES):
                self.sent[move] = time.perf_counter()

    def latencies(self):
        """From each click until the last of the four has the new board."""
        return [
            1000 * (max(self.arrivals[move]) - sent)
            if len(self.arrivals[move]) >= SEATS
            else float("inf")
            for move, sent in self.sent.items()
        ]


async def measure(rooms, servers, seconds):
    processes = [psutil.Process(server.process.pid) for server in servers]
    memory = []
    for number, room in enumerate(rooms):
        for seat, player in enumerate(room.players):
            port = servers[(number + seat) % len(servers)].port
            await player.open(port, query=f"?room={room.code}")
        if number == 0:
            await asyncio.sleep(1)
            memory.append(sum(process.memory_info().rss for process in processes))
    await asyncio.gather(*(player.report() for room in rooms for player in room.players))
    await asyncio.sleep(3)
    print(f"{len(rooms) * SEATS} players are connected", flush=True)
    start, cpu = time.perf_counter(), sum(sum(process.cpu_times()[:2]) for process in processes)
    await asyncio.gather(
        *(room.play(start + at / len(rooms), seconds) for at, room in enumerate(rooms))
    )
    await asyncio.sleep(3)
    cpu = sum(sum(process.cpu_times()[:2]) for process in processes) - cpu
    grown = sum(process.memory_info().rss for process in processes) - memory[0]
    times = sorted(latency for room in rooms for latency in room.latencies())
    print(
        f"{len(rooms)} rooms, {len(servers)} process(es), {len(times) / seconds:.1f} moves a second"
    )
    print(
        f"latency: median {statistics.median(times):.0f} ms, 95%"
        f" {times[len(times) * 95 // 100]:.0f} ms"
    )
    step, cpu = min(seconds_for_a_step(300_000) for _ in range(5)), cpu / len(times)
    print(f"server CPU a move: {1000 * cpu:.1f} ms, {cpu / step:,.0f} steps")
    print(f"memory {grown / 1e6 / SEATS / max(1, len(rooms) - 1):.2f} MB a player")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=50)
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--speed", default="instant")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        url = f"sqlite:///{folder}/rooms.sqlite"
        rooms = [RoomOfFour(number, url, options.speed) for number in range(options.rooms)]
        servers = [stack.enter_context(monopoly_panel(url)) for _ in range(options.processes)]
        asyncio.run(measure(rooms, servers, options.seconds))
        assert not any("Traceback" in server.output for server in servers), servers[0].output[
            -3000:
        ]


if __name__ == "__main__":
    main()
