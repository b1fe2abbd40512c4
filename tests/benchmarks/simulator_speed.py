"""The simulator's speed and memory: `python -m tests.benchmarks.simulator_speed`.

Speed is stated in steps of a fixed piece of Python work, so that it compares across machines.
A step is two calls of `randint`, a move round 40 positions and a count in a dict.
"""

import random
import statistics
import time
import tracemalloc

import monopoly_panel as mp

FOUR = ["normal"] * 4


class Token:
    def __init__(self):
        self.place, self.landings = 0, {}

    def advance(self, dice):
        self.place = (self.place + dice.randint(1, 6) + dice.randint(1, 6)) % 40
        self.landings[self.place] = self.landings.get(self.place, 0) + 1


def seconds_for_a_step(steps=100_000):
    token, dice, began = Token(), random.Random(1), time.process_time()
    for _ in range(steps):
        token.advance(dice)
    return (time.process_time() - began) / steps


def seconds_for_a_turn(seed):
    began = time.process_time()
    turns = mp.simulate(FOUR, 30, "classic", seed, progress=False).turns
    return (time.process_time() - began) / turns


def wall_time(workers):
    began = time.perf_counter()
    mp.simulate(FOUR, 2000, "classic", seed=1, workers=workers, progress=False)
    return time.perf_counter() - began


def bytes_kept(games):
    """In this process, while workers play."""
    tracemalloc.start()
    result = mp.simulate(FOUR, games, "classic", seed=1, workers=2, progress=False)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{result.games:,} games keep {kept / 1e3:.0f} kB, with a peak of {peak / 1e3:.0f} kB"


def main():
    # In short turns about, as a shared machine's speed changes from one second to the next.
    slices = [(seconds_for_a_step(), seconds_for_a_turn(seed)) for seed in range(41)][1:]
    step, turn = map(statistics.mean, zip(*slices, strict=True))
    print(
        f"{turn / step:.1f} steps a turn ({1 / turn:,.0f} turns and {1 / step:,.0f} steps a"
        " second)",
        flush=True,
    )
    one, two = map(min, zip(*((wall_time(1), wall_time(2)) for _ in range(2)), strict=True))
    print(f"two workers are {one / two:.2f} times as fast as one")
    print(bytes_kept(1000), bytes_kept(10_000), sep="\n")


if __name__ == "__main__":
    main()
