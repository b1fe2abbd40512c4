"""Clicks in a turn, with and without the choices of a quicker game.

python -m tests.benchmarks.clicks
"""

import asyncio
import os
import statistics
import tempfile

from monopoly_panel.models.auto_play import AutoPlay
from tests.support.clicks import ALL_ON, clicks_a_turn


async def main():
    for name, habits in (("defaults", AutoPlay()), ("all on", ALL_ON)):
        counts = [await clicks_a_turn(habits, seed, rounds=30) for seed in range(5)]
        print(f"{name}: {statistics.mean(counts):.2f} ({min(counts):.2f} to {max(counts):.2f})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MONOPOLY_PANEL_DATA"] = folder
        asyncio.run(main())
