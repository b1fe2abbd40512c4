"""The exercises of bot_contest.ipynb."""

import math
from typing import Any

from monopoly_panel.analysis.exercises.marking import WrongError, call, expect
from monopoly_panel.analysis.result import Z_95
from monopoly_panel.bots.bot import checked_choice
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import IllegalAction
from monopoly_panel.formats.boards import load_board
from monopoly_panel.game import Game

BOARD, RESERVE = "dhaka", 2000


def _before_buying(seat: int, position: int, cash_left: int) -> Game:
    players: list[Any] = ["Asha", "Rafi"]
    cash = load_board(BOARD).spaces[position].price + cash_left
    players[seat] = {"name": players[seat], "cash": cash, "position": position - 3}
    roll = {"dice": [[1, 2]], "actions": [{"seat": seat, "do": "roll"}]}
    return Game.from_scenario({"board": BOARD, "players": players, "turn": seat, **roll})


def _asked(function: Any, game: Game, *arguments: object) -> Any:
    given = game.copy()
    value = call(function, given, *arguments)
    if given.state != game.state:
        raise WrongError("It changed the game that it was shown, which forfeits.")
    return value


def _move_of(bot: Any, game: Game) -> Verb:
    try:
        return checked_choice(_asked(bot, game), game).do
    except IllegalAction as error:
        raise WrongError(f"Its move is not legal in the phase {game.phase}: {error}") from error


def careful(answer: Any) -> None:
    for seat, position, left in ((0, 39, RESERVE), (1, 6, RESERVE - 1), (1, 24, 9000), (0, 39, 0)):
        buys = _move_of(answer, _before_buying(seat, position, left)) == Verb.BUY
        if buys != (left >= RESERVE):
            did = "bought" if buys else "did not buy"
            raise WrongError(f"In seat {seat} it {did} a street that leaves it {left:,}.")
    _move_of(answer, Game(["Asha", "Rafi"], BOARD, seed=1))


def cash_after(answer: Any) -> None:
    for seat in (0, 1):
        game = _before_buying(seat, 39, 700)
        for action in game.legal_actions():
            future = game.copy()
            future.apply(action)
            slips = {"That is the cash before the move.": game.players[seat].cash}
            hint = f"It is not seat {seat}'s cash after {action}."
            expect(_asked(answer, game, action), future.players[seat].cash, hint, slips)


def margin(answer: Any) -> None:
    for wins, games in ((25, 100), (900, 1500)):
        rate = wins / games
        error = math.sqrt(rate * (1 - rate) / games)
        slips = {
            "That is one standard error. How many cover 95%?": error,
            "That is the whole width. The margin is half of it.": 2 * Z_95 * error,
        }
        hint = f"It differs for {wins} wins in {games} games."
        expect(call(answer, wins, games), Z_95 * error, hint, slips, 0.001)


def games_needed(answer: Any) -> None:
    each = 0.25 * 0.75 * (Z_95 / 0.02) ** 2
    slips = {
        "That is what one entrant plays. Each sits out most games.": each,
        "Four entrants play in each game.": 12 * each,
    }
    expect(answer, each * 12 / 4, "Solve the margin's formula for the games.", slips, 0.005)


EXERCISES = (careful, cash_after, margin, games_needed)
