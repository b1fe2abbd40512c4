"""A game as the plain data that the board's script draws."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unicodedata import normalize

from monopoly_panel.drawing.assets import icon
from monopoly_panel.drawing.looks import look_of
from monopoly_panel.drawing.moments import SAYINGS, moment_in
from monopoly_panel.drawing.palette import GROUP_CSS, SEAT_CSS, grid_cell
from monopoly_panel.engine import events
from monopoly_panel.engine.board import HOTEL, JAIL, UTILITIES, Board, Space
from monopoly_panel.engine.colours import COLOUR_NAMES
from monopoly_panel.engine.rules.rent import rent_now
from monopoly_panel.engine.state import State
from monopoly_panel.seats import Seat
from monopoly_panel.text.language import Language
from monopoly_panel.text.log import actor, log_line
from monopoly_panel.text.status import status_line
from monopoly_panel.text.summary import is_news
from monopoly_panel.timing import pace
from monopoly_panel.timing.game_clocks import Countdown

Data = dict[str, Any]
SHORT_NAMES = tomllib.loads(Path(__file__).with_name("short_names.toml").read_text("utf-8"))


def icon_name(space: Space) -> str:
    if space.type == "utility":
        return "power" if space.position == UTILITIES[0] else "water"
    return "" if space.type == "street" else space.type


def group_letter(say: Language, board: Board, position: int) -> str:
    """A letter that identifies a group for people who cannot tell the colours apart."""
    return say("ABCDEFGHIJKLMNOPQRSTUV")[board.groups.index(board.family[position])]


def face_of(seat: Seat) -> str:
    """The name of a built-in bot's icon. A person has only their token."""
    return f"face_{seat.level}" if seat.level in SAYINGS and not seat.has_own_bot else ""


def layout_of(say: Language, board: Board, players: Sequence[Seat]) -> Data:
    icons = {icon_name(space) for space in board.spaces} | {seat.token for seat in players}
    icons |= set(map(face_of, players))
    return {
        "title": say.known(board.name),
        "look": look_of(board).board_style,
        "centrepiece": look_of(board).centrepiece,
        "spaces": [_space(say, board, space) for space in board.spaces],
        "players": [
            _player(say, seat) | {"colour": colour}
            for seat, colour in zip(players, SEAT_CSS, strict=False)
        ],
        "icons": {name: str(icon(name)) for name in (icons | {"house", "hotel"}) - {""}},
        "digits": say.digits("0123456789"),
        "words": {
            "board": say("The board"),
            "owner": say("Owner"),
            "mortgaged": say("Mortgaged"),
            "houses": say("Houses"),
            "hotel": say("Hotel"),
            "rent": say("Rent"),
            "price": say("Price"),
            "left": say("{time} left", time="#"),
            "timer": say("Turn timer"),
            "idle": say("The game decides in"),
            "paused": say("paused"),
        },
    }


def _player(say: Language, seat: Seat) -> Data:
    face = face_of(seat)
    sayings = SAYINGS[seat.level] if face and seat.level else {}
    says = {kind: say(words) for kind, words in sayings.items()}
    return {"name": seat.name, "icon": seat.token, "face": face, "says": says}


def _space(say: Language, board: Board, space: Space) -> Data:
    amount = space.price or space.tax or (board.salary if space.type == "go" else 0)
    data = {
        "type": space.type,
        "name": say.value(space),
        "cell": list(grid_cell(space.position)),
        "icon": icon_name(space),
        "price": say.value(board.money(amount)) if amount else "",
    }
    if short := SHORT_NAMES.get(normalize("NFC", say.value(space))):
        data["short"] = short
    if space.colour:
        data["colour"] = GROUP_CSS[space.colour]
        data["letter"] = group_letter(say, board, space.position)
        data["group"] = say(COLOUR_NAMES[space.colour])
    return data


def holdings_of(say: Language, state: State) -> Data:
    """For each owned position: its owner, its houses, its hotels, its mortgages and its rent."""
    return {
        str(position): [
            *(owner, level % HOTEL, level // HOTEL, int(position in state.mortgaged)),
            _short_rent(say, state, position),
        ]
        for position, (owner, level) in enumerate(zip(state.owners, state.buildings, strict=True))
        if owner is not None
    }


def _short_rent(say: Language, state: State, position: int) -> str:
    """What a visitor pays now. For a utility, what the roll is multiplied by."""
    rent = rent_now(state, position, roll=1)
    is_multiple = rent and position in UTILITIES
    return f"×{say.number(rent)}" if is_multiple else say.value(state.board.money(rent))


def scene_of(say: Language, state: State, latest: Sequence[events.Event], speed: str) -> Data:
    steps = (_step(say, state, event, pace.seconds_of(event, speed)) for event in latest)
    moment = moment_in(state, latest)
    return {
        "move": state.moves,
        "positions": [-1 if player.bankrupt else player.position for player in state.players],
        "jailed": [player.seat for player in state.players if player.in_jail],
        "active": state.winner if state.waiting_on is None else state.waiting_on,
        "dice": list(state.dice or ()),
        "status": status_line(say, state),
        "note": _note(say, state),
        "steps": [step for step in steps if step],
        "news": [line_of(say, state, event)[:2] for event in latest if is_news(event)],
        "moment": moment and [moment.kind, list(moment.seats), say(moment.words)],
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
                "title": say.value(state.board.names[deck]),
                "text": text,
            }
        case events.Payment(payer, payee, amount) if amount:
            text = say.value(state.board.money(amount))
            return {"do": "pay", "payer": payer, "payee": payee, "text": text}
        case events.Won():
            return {"do": "win"}
    return None


def timer_of(countdown: Countdown | None, now: float) -> Data:
    if countdown is None:
        return {}
    left, running = round(countdown.left(now), 1), countdown.ends is not None
    return {"left": left, "total": countdown.total, "running": running, "idle": countdown.idle}


def line_of(say: Language, state: State, event: events.Event) -> list[object]:
    """A line of the log: its words, its colour, and whether it starts a turn."""
    seat = actor(event)
    colour = "" if seat is None else SEAT_CSS[seat]
    return [log_line(say, state, event), colour, isinstance(event, events.TurnStarted)]
