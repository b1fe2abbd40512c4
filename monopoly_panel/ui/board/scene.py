"""A game as the plain data that the board's script draws."""

from collections.abc import Sequence
from typing import Any

from monopoly_panel.engine import events
from monopoly_panel.engine.board import JAIL, UTILITIES, Board, Space
from monopoly_panel.engine.state import State
from monopoly_panel.models.seat import Seat
from monopoly_panel.models.table import Countdown
from monopoly_panel.text.language import Language
from monopoly_panel.text.log import DECK_NAMES
from monopoly_panel.text.palette import COLOUR_NAMES, GROUP_COLOURS, SEAT_COLOURS, grid_cell
from monopoly_panel.text.status import status_line
from monopoly_panel.timing import pace
from monopoly_panel.ui.assets import icon

Data = dict[str, Any]


def icon_name(space: Space) -> str:
    if space.type == "utility":
        return "power" if space.position == UTILITIES[0] else "water"
    return "" if space.type == "street" else space.type


def group_letter(board: Board, position: int) -> str:
    """Tells the groups apart without colour."""
    return chr(ord("A") + board.groups.index(board.family[position]))


def layout_of(say: Language, board: Board, players: Sequence[Seat]) -> Data:
    icons = {icon_name(space) for space in board.spaces} | {seat.token for seat in players}
    return {
        "title": say.known(board.name),
        "spaces": [_space(say, board, space) for space in board.spaces],
        "players": [
            {"name": seat.name, "icon": seat.token, "colour": colour}
            for seat, colour in zip(players, SEAT_COLOURS, strict=False)
        ],
        "icons": {name: str(icon(name)) for name in (icons | {"house", "hotel"}) - {""}},
        "digits": say.digits("0123456789"),
        "words": {
            "board": say("The board"),
            "owner": say("Owner"),
            "mortgaged": say("Mortgaged"),
            "houses": say("Houses"),
            "hotel": say("Hotel"),
            "timer": say("Turn timer"),
            "idle": say("The game decides in"),
            "paused": say("paused"),
        },
    }


def _space(say: Language, board: Board, space: Space) -> Data:
    amount = space.price or space.tax or (board.salary if space.type == "go" else 0)
    data = {
        "type": space.type,
        "name": say.value(space),
        "cell": list(grid_cell(space.position)),
        "icon": icon_name(space),
        "price": say.value(board.money(amount)) if amount else "",
    }
    if space.colour:
        data["colour"] = GROUP_COLOURS[space.colour]
        data["letter"] = group_letter(board, space.position)
        data["group"] = say(COLOUR_NAMES[space.colour])
    return data


def holdings_of(state: State) -> Data:
    return {
        str(position): [owner, state.buildings[position], position in state.mortgaged]
        for position, owner in enumerate(state.owners)
        if owner is not None
    }


def scene_of(say: Language, state: State, latest: Sequence[events.Event], speed: str) -> Data:
    steps = (_step(say, state, event, pace.seconds_of(event, speed)) for event in latest)
    return {
        "move": state.moves,
        "positions": [-1 if player.bankrupt else player.position for player in state.players],
        "jailed": [player.seat for player in state.players if player.in_jail],
        "active": state.winner if state.waiting_on is None else state.waiting_on,
        "dice": list(state.dice or ()),
        "status": status_line(say, state),
        "note": _note(say, state),
        "steps": [step for step in steps if step],
    }


def _note(say: Language, state: State) -> str:
    notes = []
    if state.last_round:
        notes.append(say("Round {round} of {last}", round=state.round, last=state.last_round))
    if state.settings.jackpot:
        notes.append(say("Jackpot: {amount}", amount=state.board.money(state.jackpot)))
    return " · ".join(notes)


def _step(say: Language, state: State, event: events.Event, seconds: float) -> Data | None:
    ms = round(1000 * seconds)
    match event:
        case events.Rolled(_, first, second, _):
            return {"do": "roll", "ms": ms, "dice": [first, second]}
        case events.Moved(seat, start, _, steps):
            return {"do": "walk", "ms": ms, "seat": seat, "start": start, "steps": steps}
        case events.Jailed(seat, _):
            return {"do": "jail", "ms": ms, "seat": seat, "position": JAIL}
        case events.CardDrawn(_, deck, index):
            text = say.card(state.board, state.board.deck(deck)[index])
            return {
                "do": "card",
                "ms": ms,
                "deck": deck,
                "title": say(DECK_NAMES[deck]),
                "text": text,
            }
        case events.Payment(payer, payee, amount) if amount:
            text = say.value(state.board.money(amount))
            return {"do": "pay", "payer": payer, "payee": payee, "text": text}
        case events.Won():
            return {"do": "win"}
    return None


def timer_of(countdown: Countdown | None) -> Data:
    return vars(countdown) | {"left": round(countdown.left, 1)} if countdown else {}
