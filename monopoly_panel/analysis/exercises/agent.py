"""The exercises of train_an_agent.ipynb."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from monopoly_panel.analysis.exercises.marking import WrongError, call, expect
from monopoly_panel.bots.bot import Bot
from monopoly_panel.lab.rl.entry import env


def _positions() -> Iterator[Any]:
    """Yield the same environment at several points during one game."""
    table = env()
    table.reset(seed=1)
    for _ in range(5):
        for _ in range(23):
            table.step(Bot().choose(table.game))
        yield table


def legal_moves(answer: Any) -> None:
    for table in _positions():
        seen = table.last()[0]
        mask = seen["action_mask"].copy()
        slips = {"That is the mask itself. Where are its ones?": mask}
        expect(call(answer, seen), np.flatnonzero(mask), "List them in rising order.", slips)


def my_cash(answer: Any) -> None:
    for table in _positions():
        game = table.game
        cash = game.players[game.waiting_on].cash
        slips = {"That is still in starting sums.": cash / game.board.start_money}
        hint = "Whoever observes is player 0 of the part called cash."
        expect(call(answer, table.last()[0]), cash, hint, slips, 0.001)


def best_legal(answer: Any) -> None:
    chance = np.random.default_rng(1)
    for table in _positions():
        mask = table.last()[0]["action_mask"]
        # All below 0, where multiplying by the mask picks an illegal move.
        scores = -1 - chance.random(len(mask))
        legal = np.flatnonzero(mask)
        slips = {
            "That is the best of all moves, and the mask forbids it.": scores.argmax(),
            "A score of 0 beats a negative one, so masking needs -inf.": (scores * mask).argmax(),
        }
        hint = "Give the move's number among all the moves."
        expect(call(answer, scores.copy(), mask), legal[scores[legal].argmax()], hint, slips)


def beats_chance(answer: Any) -> None:
    for wins, games, beats in (
        (40, 100, True),
        (30, 100, False),
        (300, 1000, True),
        (9, 99, False),
    ):
        said = call(answer, wins, games)
        if not isinstance(said, bool | np.bool_):
            raise WrongError("It should return True or False.")
        if said != beats:
            raise WrongError(f"Where does the interval of {wins} wins in {games} games begin?")


EXERCISES = (legal_moves, my_cash, best_legal, beats_chance)
