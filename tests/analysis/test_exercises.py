"""The notebooks with their solutions. `tests/test_package.py` runs them unsolved, in a kernel."""

import re

import numpy as np
import pandas as pd
import pytest

from monopoly_panel.analysis.exercises import EXERCISES, agent, check, contest, markov
from tests.support.notebooks import read_small, tagged
from tests.support.servers import ROOT


def run_solved(name, sizes=""):
    notebook, names = (
        read_small(ROOT / "notebooks" / f"{name}.ipynb", sizes),
        {"__name__": "__main__"},
    )
    for cell, solution in zip(
        *(tagged(notebook, tag) for tag in ("exercise", "solution")), strict=True
    ):
        code = re.search(r"```python\n(.*)```", solution.source, re.DOTALL)[1]
        cell.source = code + cell.source.splitlines()[-1]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


@pytest.mark.server
@pytest.mark.parametrize(
    ("name", "part", "conclusion"),
    [
        ("markov_chains", markov, "The same as mp.landing_odds: True"),
        ("bot_contest", contest, "cannot yet be told from"),
        ("train_an_agent", agent, "It beats random play."),
    ],
    ids=["markov", "contest", "agent"],
)
def test_a_notebook_runs_with_its_solutions(name, part, conclusion, capsys):
    run_solved(name, "TRAINING_GAMES, TEST_GAMES = 5, 8")
    printed = capsys.readouterr().out
    assert re.findall(r"^(Right|Wrong.*|Not answered)", printed, re.MULTILINE) == ["Right"] * len(
        part.EXERCISES
    )
    assert conclusion in printed


@pytest.mark.parametrize("exercise", EXERCISES)
def test_no_exercise_takes_nonsense_for_an_answer(exercise, capsys):
    for answer in (0.5, "seven", None, lambda *given: 0.5, lambda *given: 1 / 0):
        check(exercise, answer)
        assert capsys.readouterr().out.startswith("Wrong. ")


def plays_on_the_game(game, action):
    game.apply(action)
    return game.players[action.seat].cash


@pytest.mark.parametrize(
    ("exercise", "slip", "reason"),
    [
        ("one_roll", 4 / 36, "double four"),
        ("after_rolls", lambda matrix, rolls: (matrix**rolls)[0], "each entry on its own"),
        ("stationary", lambda matrix: np.ones(len(matrix)) / len(matrix), "from the left"),
        ("careful", lambda game: game.legal_actions()[0], "bought a street that leaves it 1,999"),
        ("cash_after", plays_on_the_game, "changed the game"),
        ("margin", lambda wins, games: (wins * (1 - wins / games)) ** 0.5 / games, "one standard"),
        ("games_needed", 1801, "one entrant"),
        ("best_legal", lambda scores, mask: (scores * mask).argmax(), "-inf"),
        ("beats_chance", lambda wins, games: wins / games > 0.25, "30 wins in 100"),
    ],
)
def test_a_likely_slip_gets_its_own_reason(exercise, slip, reason, capsys):
    check(exercise, slip)
    assert re.match(f"Wrong.*{reason}", capsys.readouterr().out)


def test_the_family_argument_ends_in_words():
    verdict = run_solved("family_argument")["verdict"]
    assert verdict(pd.Series([-3, -5] * 50), 200).splitlines() == [
        "No: the jackpot makes games shorter, by about 4.0 turns (95%: 3.8 to 4.2).",
        "That is 2% of a usual game of 200 turns.",
    ]
    assert verdict(pd.Series([3, 5] * 50), 200).startswith("Yes: the jackpot makes games longer")
    assert "up to 2.0 turns shorter, or up to 2.0 longer" in verdict(pd.Series([-1, 1]), 200)
