"""This tree beside an earlier commit: `python -m tests.benchmarks.beside_release --help`.

Both run their own benchmarks at the same time, and so meet the same changes in the machine's speed.
The earlier commit's dependencies must be installed too.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.servers import ROOT

TURN = (
    "from tests.benchmarks.simulator_speed import *;"
    "print(f'{1e6 * min(map(seconds_for_a_turn, [1] * 30)):.2f} microseconds')"
)
STARTS = {
    "engine": "import monopoly_panel",
    "notebook": "import monopoly_panel as mp; mp.play(['Asha', mp.Bot()]).get_root()",
    "server": "import monopoly_panel.cli, monopoly_panel.ui.entry, monopoly_panel.rooms.hub",
}
TIMED = "from time import perf_counter as now; began = now(); {}; print(f'{{now() - began:.3f}} s')"
# Each figure's unit, the arguments of the Python that measures it, and its place in the output.
FIGURES = {
    "room": (
        "ms of the server's CPU for a move",
        ["-m", "tests.benchmarks.online_load", "--rooms=10", "--seconds=20"],
        r"CPU a move: ([\d.]+)",
    ),
    "click": ("ms to the changed board", ["-m", "tests.benchmarks.table_speed"], r"median (\d+)"),
    "turn": ("microseconds of the simulator", ["-c", TURN], r"([\d.]+) micro"),
} | {
    name: ("seconds to start", ["-c", TIMED.format(code)], r"([\d.]+) s")
    for name, code in STARTS.items()
}


def measure(trees, arguments, pattern):
    def run(tree):
        env = os.environ | {"PYTHONPATH": str(tree)}
        output = subprocess.check_output([sys.executable, *arguments], cwd=tree, env=env, text=True)
        return float(re.search(pattern, output)[1])

    with ThreadPoolExecutor() as pool:
        return [*pool.map(run, trees)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--figures", nargs="+", choices=FIGURES, default=list(FIGURES))
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        earlier = Path(folder, "earlier")
        subprocess.check_call(["git", "clone", "-q", "--no-checkout", ROOT, earlier])
        subprocess.check_call(["git", "checkout", "-q", options.commit], cwd=earlier)
        for name in options.figures:
            unit, *method = FIGURES[name]
            runs = [measure((earlier, ROOT), *method) for _ in range(options.runs)]
            then, now = map(statistics.median, zip(*runs, strict=True))
            print(f"{name}: {then:g} then, {now:g} now, in {unit}: {now / then:.2f} times", runs)


if __name__ == "__main__":
    main()
