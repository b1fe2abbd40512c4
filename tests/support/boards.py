import random

import monopoly_panel as mp
from monopoly_panel.engine.board_reader import CARD_ACTIONS


def odd_board(seed):
    """A legal board that nobody would design: free streets, lone groups and looping cards."""
    dice, data = random.Random(seed), mp.load_board("classic").to_dict()

    def amount():
        return dice.choice([0, 1, 7, 150, 999, 40_000])

    def card():
        action = dice.choice(list(CARD_ACTIONS))
        values = {
            "goto": dice.choice([0, 2, 7, 22, 30, 39]),
            "back": dice.randint(1, 39),
            "birthday": amount(),
        }
        values |= {"money": amount() - amount(), "repairs": {"house": amount(), "hotel": amount()}}
        return {"action": action, "value": values.get(action)}

    groups = dice.choice([1, 8, 40])
    for space in data["spaces"]:
        space.update({key: amount() for key in ("price", "house_cost", "tax") if key in space})
        if "group" in space:
            space["group"] = dice.randrange(groups)
        if "rents" in space:
            space["rents"] = [amount() for _ in space["rents"]]
    decks = {deck: [card() for _ in range(dice.randint(1, 5))] for deck in ("chance", "chest")}
    return mp.Board.from_dict(data | decks | {"salary": amount(), "bail": amount(), "id": "custom"})
