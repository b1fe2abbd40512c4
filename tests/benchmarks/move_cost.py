"""Whether a move in a room costs more late in a game: `python -m tests.benchmarks.move_cost`."""

import statistics
import tempfile
import time

import monopoly_panel as mp
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from monopoly_panel.ui.application import App
from tests.benchmarks.simulator_speed import seconds_for_a_step
from tests.support.clock import ManualClock
from tests.support.games import NAMES, position
from tests.support.rooms import create, join, launch, move

MOVES, BLOCK = 4000, 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        clock, bot, times = ManualClock(), mp.Bot(), []
        hub = Hub(Database(f"sqlite:///{folder}/rooms.sqlite"), clock)
        tabs = [create(hub, NAMES[0])]
        tabs += [join(hub, name, tabs[0].room.code) for name in NAMES[1:4]]
        launch(tabs, position(seats=4, board="dhaka", settings={"starting_money": 10**8}))
        for tab in tabs:
            App("room", online=tab)._arrive()
        for _ in range(MOVES):
            action = bot.choose(tabs[0].live.game)
            began = time.process_time()
            move(tabs[action.seat], action)
            # In steps of fixed work, as a shared machine's speed drifts during the run.
            times.append((time.process_time() - began) / seconds_for_a_step(1000))
            clock.advance(0.1)
    for first in range(0, MOVES, BLOCK):
        print(
            f"moves {first} to {first + BLOCK}:"
            f" {statistics.median(times[first : first + BLOCK]):,.0f} steps"
        )


if __name__ == "__main__":
    main()
