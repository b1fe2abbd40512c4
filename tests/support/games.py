"""Short ways to tell a game's story. Unless a test says otherwise, it is on the Classic board."""

from unittest.mock import patch

import monopoly_panel as mp
from monopoly_panel.formats.saves import parse_save
from monopoly_panel.offline import autosave

NAMES = ["Asha", "Rafi", "Mita", "Tanvir", "Nila", "Sumon", "Ruma", "Jamal"]
BOARDS = ["dhaka", "bangladesh", "dhoni", "buet", "world", "ancient", "classic"]


def position(*players, seats=2, assets=None, **rest):
    """A scenario. Each player is a dict of what differs, and an asset may be just its owner."""
    rows = [*players, *[{}] * (seats - len(players))]
    owned = {
        str(at): row if isinstance(row, dict) else {"owner": row}
        for at, row in (assets or {}).items()
    }
    named = [{"name": name, **row} for name, row in zip(NAMES, rows, strict=False)]
    return {"board": "classic", "players": named, "assets": owned, **rest}


def game_at(*players, **rest):
    return mp.Game.from_scenario(position(*players, **rest))


def built(owner, level):
    return {"owner": owner, "buildings": level}


def mortgaged(owner):
    return {"owner": owner, "mortgaged": True}


def card(action, value=None, **more):
    return [{"action": action, "value": value, **more}]


def stalemate(**rest):
    """Nobody buys, so that cash only rises."""
    game = game_at(assets={39: 1}, seed=1, **rest)
    while game.why_not(mp.Action(0, "finish")) or game.phase != "roll" or game.waiting_on:
        legal = {action.do: action for action in game.legal_actions()}
        game.apply(legal.get("skip") or legal.get("roll") or legal["end_turn"])
    return game


def action(game, move, seat=None):
    """From "roll", "bid 100" or "build 39", for the seat whose decision is next."""
    verb, _, number = move.partition(" ")
    detail = {"step" if verb == "bid" else "position": int(number)} if number else {}
    return mp.Action(game.waiting_on if seat is None else seat, verb, **detail)


def play(game, *moves):
    for move in moves:
        game.apply(action(game, move) if isinstance(move, str) else move)
    return game


def offer(seat=0, to=1, give=(), take=(), pay=0, ask=0):
    return mp.Action(seat, "offer", to=to, give=mp.Bundle(pay, give), take=mp.Bundle(ask, take))


def refused(game, move):
    """The reason for refusing a move, having checked that it changed nothing."""
    before = game.state.copy()
    try:
        play(game, move)
    except mp.IllegalAction as error:
        assert game.state == before
        return str(error)
    raise AssertionError(f"{move} was allowed")


def cash(game):
    return [player.cash for player in game.players]


def play_out(game, bot=None, turns=1000):
    bot = bot or mp.Bot("normal")
    while game.waiting_on is not None and game.state.turns <= turns:
        game.apply(bot.choose(game))
    return game


def move_on(offline, moves):
    """Play for whoever is to move, as a careful bot would."""
    for _ in range(moves):
        game = offline.game
        offline.apply(mp.Bot("normal", seed=1).choose(game))


def in_another_process(games, game_id):
    """A saved game, as a process that has none in its memory would open it."""
    with patch.object(autosave, "_AUTOSAVES", {}):
        return autosave.saved_game(games, game_id)


def stored_game_of(games, game_id):
    return parse_save(games.content(game_id), mp.Game)[0]
