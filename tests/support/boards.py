import random

import monopoly_panel as mp
from monopoly_panel.engine.board import COLOURS
from monopoly_panel.formats.board_reader import CARD_ACTIONS, WITH_TIMES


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
            "pay_each": amount(),
        }
        values |= {"money": amount() - amount(), "repairs": {"house": amount(), "hotel": amount()}}
        times = dice.choice([None, 1, 3, 500]) if action in WITH_TIMES else None
        return {"action": action, "value": values.get(action), "times": times}

    groups = dice.choice([1, 8, 40])
    for space in data["spaces"]:
        space.update({key: amount() for key in ("price", "house_cost", "tax") if key in space})
        if "group" in space:
            space["group"] = dice.randrange(groups)
        if "rents" in space:
            space["rents"] = [amount() for _ in space["rents"]]
    decks = {deck: [card() for _ in range(dice.randint(1, 5))] for deck in ("chance", "chest")}
    return mp.Board.from_dict(data | decks | {"salary": amount(), "bail": amount(), "id": "custom"})


def remixed_board(seed):
    """A board that someone might design: other group sizes, and bargains where they never were."""
    dice, data = random.Random(seed), mp.load_board("classic").to_dict()
    streets = [space for space in data["spaces"] if "group" in space]
    sizes = dice.sample([2, 2, 2, 3, 3, 3, 3, 4], 8)
    for group, size in enumerate(sizes):
        price, house_cost, rent = (dice.uniform(0.6, 1.6) for _ in range(3))
        for street in streets[sum(sizes[:group]) :][:size]:
            street["group"], street["colour"] = group, COLOURS[group]
            street["price"] = round(price * street["price"])
            street["house_cost"] = round(house_cost * street["house_cost"])
            street["rents"] = [round(rent * factor) for factor in street["rents"]]
    return mp.Board.from_dict(data | {"salary": dice.choice([100, 200, 300]), "id": "custom"})
