"""Games in which the first player, otherwise a normal bot, makes three different blunders."""

from itertools import count

import monopoly_panel as mp
from tests.support.games import NAMES, offer, play

IDLE_ROUNDS, MAX_TURNS = 6, 150


def planted(seed):
    """The game, and the moves of each blunder. None if there was no occasion for all three."""
    game, bot = mp.Game(NAMES[:3], seed=seed), mp.Bot()
    state, me, moves, idle_from = game.state, game.state.players[0], {}, None
    while game.waiting_on is not None and state.turns <= MAX_TURNS:
        action, rival = bot.choose(game), state.players[state.turn]
        loose = me.assets.difference(*me.groups)
        if (
            "gift" not in moves
            and state.round > 3
            and action.do == "roll"
            and rival.seat
            and rival.cash > 3000
        ):
            play(game, offer(rival.seat, 0, pay=3000))
            action = mp.Action(0, "decline")
            moves["gift"] = [len(game.history)]
        elif action == mp.Action(0, "roll") and "street" not in moves and state.round > 7 and loose:
            # The street that a rival has most of the rest of.
            wanted = (
                (len(state.board.family[at] & other.assets), at, other.seat)
                for at in loose
                for other in state.players[1:]
                if not other.bankrupt
            )
            _, street, to = max(wanted)
            moves["street"] = [len(game.history)]
            play(game, offer(0, to, give=[street]))
            action = mp.Action(to, "accept")
        elif (action.seat, action.do) == (0, "build"):
            idle_from = idle_from or state.round
            if state.round < idle_from + IDLE_ROUNDS:
                action = mp.Action(0, "end_turn")
                moves.setdefault("idle", []).append(len(game.history))
        game.apply(action)
    return (game, [*moves.values()]) if len(moves) == 3 and len(moves["idle"]) > 2 else None


def planted_games():
    return filter(None, map(planted, count()))


def finds_all(review, blunders):
    top = [mistake for mistake in review.mistakes if mistake.seat == 0][:3]
    return [any({*moves} & {*mistake.moves} for mistake in top) for moves in blunders]
