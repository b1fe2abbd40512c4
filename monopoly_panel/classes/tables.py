"""A class's games. Each table is a room that can be entered only through the class."""

import math
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.classes.classroom import Classroom, Pupil, Result
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.rules.ending import by_wealth, net_worth
from monopoly_panel.engine.rules.opening import shuffled_decks
from monopoly_panel.engine.settings import MAX_LIMIT, Settings
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, State
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.fields import Field
from monopoly_panel.formats import files
from monopoly_panel.formats.boards import board_given
from monopoly_panel.formats.saves import SAVE_FORMAT, read_save
from monopoly_panel.formats.scenario import SCENARIO_KEYS, read_scenario
from monopoly_panel.formats.state import state_to_dict
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.rooms import identity
from monopoly_panel.rooms.live import columns_of
from monopoly_panel.rooms.room import Entry, Member, Room, Times
from monopoly_panel.storage.room_store import RoomStore
from monopoly_panel.text.names import BOT_NAMES, TOKENS

IDLE_SECONDS = 60


@dataclass(frozen=True)
class Plan:
    """The teacher's choices for a game. A `position` brings its own seats, board and rules."""

    minutes: int = 20
    seats: int = 4
    level: str = "normal"
    is_dealt: bool = False
    position: State | None = None
    bot_names: Sequence[str] = BOT_NAMES


def position_in(content: bytes) -> State:
    """The position in an uploaded scenario or saved game. Raises DataError."""
    data = files.parse(files.decode(content, files.MAX_UPLOAD_BYTES))
    if SAVE_FORMAT in data.values():
        return read_save(data, Game)[0].state
    if "steps" in data:
        raise DataError(Message("This file is a lesson. Upload it under Add lessons."))
    state = read_scenario(Field(data), board_given, Game).state
    state.board = board_given(Field(data).record(SCENARIO_KEYS)["board"])  # without stacked cards
    return state


def _start(classroom: Classroom, plan: Plan) -> State:
    """A table's starting state, with its own random dice and decks."""
    minutes, seed = Field(plan.minutes).whole(1, MAX_LIMIT), secrets.randbits(128)
    if plan.position is None:
        names = BOT_NAMES[: Field(plan.seats).whole(MIN_PLAYERS, MAX_PLAYERS)]
        settings = Settings(time_limit=minutes, quick_start=plan.is_dealt)
        return Game(names, classroom.syllabus.board, seed, settings).state
    state = plan.position.copy()
    if state.winner is not None:
        raise RefusalError(Message("The game is over."))
    state.settings, state.luck = replace(state.settings, time_limit=minutes), Luck(seed)
    state.decks, state.cash_marks = shuffled_decks(state.board, state.luck), ()
    state.moves, state.turns, state.round, state.last_round = 0, 1, 1, state.settings.round_limit
    return state


def lay_tables(classroom: Classroom, pupils: Sequence[Pupil], plan: Plan, now: float) -> list[Room]:
    """Make as few tables as possible, and spread the pupils evenly over them at random."""
    if not pupils:
        raise RefusalError(Message("No pupil is here yet."))
    drawn = secrets.SystemRandom().sample(pupils, len(pupils))
    tables = math.ceil(len(drawn) / len(_start(classroom, plan).seats_from(0)))
    return [_lay_table(classroom, drawn[at::tables], plan, now) for at in range(tables)]


def _lay_table(classroom: Classroom, pupils: list[Pupil], plan: Plan, now: float) -> Room:
    state, level = _start(classroom, plan), Field(plan.level).choice(LEVELS)
    seats = secrets.SystemRandom().sample(state.seats_from(0), len(pupils))
    seated = dict(zip(seats, pupils, strict=True))
    spares = _spare_names(plan.bot_names, {pupil.name for pupil in pupils})
    room = Room("", classroom.name, len(state.players), state.board, settings=state.settings)
    for player, token in zip(state.players, TOKENS, strict=False):
        # A pupil's id is theirs in the class. One whose phone is off has a stand-in soon.
        member = (
            Member(pupil.id, pupil.name, pupil.key or "free", token, away_since=now, own_moves=0)
            if (pupil := seated.get(player.seat))
            else Member(-1 - player.seat, next(spares), token=token, bot=level)
        )
        player.name = member.name
        room.players.append(member)
    room.classroom, room.idle_limit, room.speed = classroom.code, IDLE_SECONDS, "fast"
    room.stands_in = True
    room.game, room.games, room.times = state, 1, Times(animation_ends=now, asked=now)
    return room


def _spare_names(names: Sequence[str], taken: set[str]) -> Iterator[str]:
    numbered = (f"{names[0]} {number}" for number in count(2))
    return (name for name in chain(names, numbered) if name not in taken)


def store_table(store: RoomStore, room: Room, now: float, payer: str) -> None:
    """Store a table's room, and give it a code."""
    assert room.game
    start = room.game.copy()
    for player in start.players:
        player.name = str(player.seat + 1)  # the names are in the room's latest state alone
    launch = {"kind": "launch", "start": state_to_dict(start, Memory())}
    while True:
        room.code = identity.new_code()
        if store.create(room.code, launch, columns_of(room, now, True), payer):
            return


def follow_class(
    room: Room, _now: float, classroom: Classroom, bot_names: Sequence[str] = BOT_NAMES
) -> Entry | None:
    """Give each seat its pupil's name and device. A bot takes the seat of one who was removed."""
    assert room.game
    before = [(member.key, member.name) for member in room.players]
    spares = _spare_names(bot_names, {name for _, name in before})
    for seat, member in enumerate(room.players):
        if pupil := classroom.pupils.get(member.id):
            member.key, member.name = pupil.key or "free", pupil.name
        elif not member.bot:
            room.players[seat] = Member(member.id, next(spares), token=member.token, bot="normal")
        room.game.players[seat].name = room.players[seat].name
    return None if before == [(one.key, one.name) for one in room.players] else {"kind": "join"}


def results_at(room: Room, game: int, table: int) -> dict[int, Result]:
    """The current result for each pupil id. Ties share a place, as do all the bankrupt."""
    state = room.game
    assert state
    ranks = {
        player.seat: (player.seat == state.winner, net_worth(state, player))
        for player in by_wealth(state)
    }
    places = {
        seat: 1 + sum(other > rank for other in ranks.values()) for seat, rank in ranks.items()
    }
    return {
        member.id: Result(
            game,
            table,
            places.get(player.seat, len(places) + 1),
            len(state.players),
            net_worth(state, player),
            state.board.currency,
            member.own_moves,
            member.moves_for_them,
        )
        for member, player in zip(room.players, state.players, strict=True)
        if not member.bot
    }
