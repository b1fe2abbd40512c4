"""What a release is held to. `tests/files/release-1` has these as the first release gave them."""

import hashlib
import inspect
import json

import monopoly_panel as mp

# Each is a board, a preset of house rules, and the levels at the table.
TABLES = [
    ("dhaka", "bangladeshi", ["normal"] * 4),
    ("classic", "box", ["easy", "normal", "normal"]),
    ("bangladesh", "quick", ["easy", "normal"] * 4),
    ("world", "bangladeshi", ["easy"] * 3),
    ("ancient", "box", ["normal", "easy"]),
]


def arguments(function):
    """Each one's name, kind and default."""
    return [
        [it.name, it.kind.name, None if it.default is it.empty else repr(it.default)]
        for it in inspect.signature(function).parameters.values()
    ]


def examples():
    """One of each thing that a program can get hold of, by how it gets it."""
    game, table = mp.Game(["Asha", "Rafi"], seed=1), mp.play(["Asha", "Rafi"])
    return {
        "mp": mp,
        "game": game,
        "game.players[0]": game.players[0],
        "board": game.board,
        "board.spaces[1]": game.board.spaces[1],
        "board.chance[0]": game.board.chance[0],
        "settings": game.settings,
        "action": mp.Action(0, "roll"),
        "bundle": mp.Bundle(),
        "bot": mp.Bot(),
        "result": mp.simulate(["easy", "easy"], games=1, max_turns=2),
        "table": table,
        "table.model": table.model,
        "table.players[0]": table.players[0],
    }


def fingerprint(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def played_on(game, levels, turns=400):
    """A fingerprint of the bots' moves from here, and one of all that those caused."""
    bots, moves, events = [mp.Bot(it, seed=at) for at, it in enumerate(levels)], [], []
    while game.waiting_on is not None and game.state.turns <= turns:
        moves.append(bots[game.waiting_on].choose(game))
        events += game.apply(moves[-1])
    return [fingerprint([it.to_dict() for it in each]) for each in (moves, events)]


def seeded_game(board, preset, levels, seed):
    names = [f"Seat {seat}" for seat in range(len(levels))]
    return played_on(mp.Game(names, board, seed, mp.Settings.preset(preset)), levels)
