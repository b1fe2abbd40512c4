"""What the tests of `tests/release` compare, read through the public API."""

import json

import monopoly_panel as mp

_PASSIVE = ("roll", "skip", "pass", "decline", "pay_debt", "end_turn")


def luck_ahead(game, rolls, cards):
    """The next rolls, and the next cards of each deck. Neither depends on which moves are made."""
    game, drawn = game.copy(), {"dice": [], "chance": [], "chest": []}
    wanted = {"dice": rolls, "chance": cards, "chest": cards}
    while any(len(drawn[kind]) < count for kind, count in wanted.items()):
        legal = {action.do: action for action in game.legal_actions()}
        action = next((legal[verb] for verb in _PASSIVE if verb in legal), None)
        for event in (event.to_dict() for event in game.apply(action or mp.Bot().choose(game))):
            if event["type"] == "Rolled":
                drawn["dice"].append(f"{event['first']}{event['second']}")
            elif event["type"] == "CardDrawn":
                drawn[event["deck"]].append(str(event["index"]))
    return {kind: " ".join(drawn[kind][:count]) for kind, count in wanted.items()}


def assert_same_game(game, then):
    """It has the position, the past and the coming dice that `expected.json` gives."""
    assert (game.snapshot(), len(game.history)) == (then["snapshot"], then["moves"])
    assert game.rewound(then["moves"]).state == game.state
    assert luck_ahead(game, rolls=12, cards=0) == then["luck"]


def assert_saves_again_whole(path):
    """Loading and saving loses nothing, though a part may have gained keys."""
    mp.Game.load(path).save(again := path.with_name("again.json"))
    old, new = json.loads(path.read_bytes()), json.loads(again.read_bytes())
    old.pop("table", None)  # the seats, which only a table saves
    for part, kept in old.items():
        assert new[part] == (new[part] | kept if isinstance(kept, dict) else kept)
