"""The changes that the lesson maker makes to a scenario, in place. See `LessonMaker.set_up`."""

from monopoly_panel.engine.board import JAIL, Board
from monopoly_panel.storage.items import Json
from monopoly_panel.text.names import BOT_NAMES

# These stand in for a seat, a number of buildings, a position and a card's index.
BANK = MORTGAGED = IN_JAIL = ANY_CARD = -1


def set_owner(scenario: Json, board: Board, position: int, owner: int) -> None:
    """A group that is split loses its buildings."""
    assets, key = scenario["assets"], str(position)
    for member in board.family[position]:
        assets.get(str(member), {}).pop("buildings", None)
    assets[key] = assets.get(key, {}) | {"owner": owner}
    if owner == BANK:
        del assets[key]


def set_buildings(scenario: Json, board: Board, position: int, level: int) -> None:
    """A building gives its owner the rest of the group."""
    assets, key = scenario["assets"], str(position)
    owner = assets[key]["owner"]
    for member in map(str, board.family[position] if level > 0 else ()):
        assets[member] = {"owner": owner, "buildings": assets.get(member, {}).get("buildings", 0)}
    assets[key] = {"owner": owner, "buildings": max(0, level), "mortgaged": level == MORTGAGED}


def set_player(scenario: Json, seat: int, key: str, value: object) -> None:
    scenario["players"][seat][key] = value


def set_jail_cards(scenario: Json, seat: int, count: int) -> None:
    set_player(scenario, seat, "jail_cards", count)


def set_position(scenario: Json, seat: int, position: int) -> None:
    in_jail = position == IN_JAIL
    where = {"position": JAIL if in_jail else position, "in_jail": in_jail, "jail_rolls": 0}
    scenario["players"][seat] |= where


def set_turn(scenario: Json, seat: int) -> None:
    scenario["turn"] = seat


def set_next_card(scenario: Json, board: Board, deck: str, index: int) -> None:
    scenario[deck] = [] if index == ANY_CARD else [board.to_dict(stories=True)[deck][index]]


def add_player(scenario: Json) -> None:
    taken = {player["name"] for player in scenario["players"]}
    scenario["players"].append({"name": next(name for name in BOT_NAMES if name not in taken)})


def remove_player(scenario: Json, seat: int) -> None:
    turn = scenario.get("turn", 0)
    del scenario["players"][seat]
    scenario["turn"] = 0 if turn == seat else turn - (turn > seat)
    scenario["assets"] = {
        position: asset | {"owner": asset["owner"] - (asset["owner"] > seat)}
        for position, asset in scenario["assets"].items()
        if asset["owner"] != seat
    }
