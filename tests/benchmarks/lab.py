"""A tournament's speed, and the notebook's agent: `python -m tests.benchmarks.lab`."""

import time

import nbformat

import monopoly_panel as mp
from tests.support.notebooks import tagged
from tests.support.servers import ROOT


def copycat(game):
    return mp.Bot("normal").choose(game)


def tournament_speed(own_bots, workers, games=200):
    began = time.perf_counter()
    entrants = [copycat] * own_bots + ["normal"] * (4 - own_bots)
    mp.tournament(entrants, games, seed=1, workers=workers, progress=False)
    rate = games / (time.perf_counter() - began)
    print(f"{own_bots} of 4 are not built in, {workers} workers: {rate:.1f} games a second")


def train_the_agent():
    """The notebook prints how the agent fares."""
    notebook = nbformat.read(ROOT / "notebooks" / "train_an_agent.ipynb", as_version=4)
    names = {"__name__": "__main__"}
    *cells, last = (cell for cell in notebook.cells if cell.cell_type == "code")
    for cell in (cell for cell in cells if cell not in tagged(notebook, "exercise")):
        began = time.perf_counter()
        exec(cell.source, names)
        if cell in tagged(notebook, "training"):
            print(f"Training took {time.perf_counter() - began:.0f} seconds.")
    exec(last.source.replace("mp.simulate", "result = mp.simulate"), names)
    print(names["result"])


if __name__ == "__main__":
    for own_bots, workers in ((0, 1), (1, 1), (4, 1), (4, 2)):
        tournament_speed(own_bots, workers)
    train_the_agent()
