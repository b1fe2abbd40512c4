"""The exercises of markov_chains.ipynb."""

from typing import Any

import numpy as np

from monopoly_panel.analysis.exercises.marking import call, expect
from monopoly_panel.analysis.odds import landing_odds, transition_matrix

BOARD, START = "dhaka", (0, 0, 0)
ROUNDED = 0.005  # a figure may be typed in by hand


def _chains() -> list[Any]:
    """Two transition matrices, one small, so that an answer must work for any matrix."""
    small = np.array([[0.5, 0.5, 0], [0.1, 0.6, 0.3], [0.7, 0, 0.3]])
    return [small, transition_matrix(BOARD).to_numpy()]


def _settled(matrix: Any) -> Any:
    return np.linalg.matrix_power(matrix, 4096)[0]


def one_roll(answer: Any) -> None:
    row = transition_matrix(BOARD).loc[START]
    slips = {
        "That leaves out the double four, which is a state of its own.": row[8, 0, 0],
        "Give a chance from 0 to 1, not a percentage.": 100 * row[8].sum(),
    }
    expect(answer, row[8].sum(), "Add up the row's states at position 8.", slips, ROUNDED)


def after_rolls(answer: Any) -> None:
    for matrix in _chains():
        for rolls in (2, 0, 7):
            power = np.linalg.matrix_power(matrix, rolls)
            slips = {
                "That is a column. The chances from a state are its row.": power[:, 0],
                "** raises each entry on its own. Multiply matrices with @.": (matrix**rolls)[0],
                "That is one roll too many.": (power @ matrix)[0],
            }
            hint = f"It differs after {rolls} rolls. Start with all the chance on state 0."
            expect(call(answer, matrix.copy(), rolls), power[0], hint, slips)


def stationary(answer: Any) -> None:
    for matrix in _chains():
        shares, size = _settled(matrix), len(matrix)
        unit = shares / np.linalg.norm(shares)
        slips = {
            "That solves P @ x = x. The shares multiply from the left.": np.full(size, 1 / size),
            "The direction is right. Now scale it to sum to 1.": unit,
            "The direction is right. Now divide it by its sum.": -unit,
        }
        hint = "One more roll should leave it as it is, and it should sum to 1."
        expect(call(answer, matrix.copy()), shares, hint, slips, 1e-4)


def stay_in_jail(answer: Any) -> None:
    odds = landing_odds(BOARD, stay_in_jail=True)
    slips = {
        "Those are the odds when bail is paid at once.": landing_odds(BOARD),
        "No roll ends on position 30, but it still needs its 0.": np.delete(odds, 30),
    }
    expect(answer, odds, "Sum the new matrix's stationary shares by position.", slips, 1e-4)


def rolls_between(answer: Any) -> None:
    matrix = transition_matrix(BOARD)
    share = _settled(matrix.to_numpy())[matrix.index.get_loc((10, 0, 1))]
    slips = {
        "That counts those who are just visiting too.": 1 / landing_odds(BOARD)[10],
        "That is the share of rolls. How many rolls are there for each such one?": share,
    }
    expect(answer, 1 / share, "Start from the share of the state (10, 0, 1).", slips, ROUNDED)


EXERCISES = (one_roll, after_rolls, stationary, stay_in_jail, rolls_between)
