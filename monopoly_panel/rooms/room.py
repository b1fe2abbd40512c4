"""The complete state of a room, and its stored form."""

from dataclasses import dataclass, field, replace
from typing import Any

from monopoly_panel.bots.trade.memory import Memory, RememberedMatch
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import State
from monopoly_panel.errors import RefusalError
from monopoly_panel.fields import Field, StoredField
from monopoly_panel.formats.state import read_state, state_to_dict
from monopoly_panel.messages import Message
from monopoly_panel.rooms import limits
from monopoly_panel.rooms.claims import Claim, Claims
from monopoly_panel.timing.game_clocks import GameClocks, turn_is_timed

ROOM_VERSION = 5
Entry = dict[str, Any]


def refuse_if(reason: Message | None) -> None:
    if reason:
        raise RefusalError(reason)


@dataclass
class Member:
    """A player or a spectator. A bot has no `key`, nor has the seat of a human who has left."""

    id: int
    name: str
    key: str = ""
    token: str = ""
    bot: str = ""
    ready: bool = False
    away_since: float | None = None
    has_stand_in: bool = False  # a bot plays for them until they return
    left_by: str = ""  # the key of the human whose seat this was
    timed_out: bool = False  # the idle limit made their last decision
    missed_from: int | None = None  # the first move that they have not seen
    missed_since: float = 0  # when that was; 0 once something has been done for them
    own_moves: int | None = None  # these two are counted at a class's tables only
    moves_for_them: int = 0

    @property
    def is_here(self) -> bool:
        return bool(self.key) and self.away_since is None

    def is_overdue(self, now: float) -> bool:
        return self.away_since is not None and now >= self.away_since + limits.GRACE_SECONDS


@dataclass
class Times(GameClocks):
    asked: float = 0  # when the open decision was put
    offers: int = 0  # in this turn
    agreed: list[int] = field(default_factory=list)  # the seats that would finish a stalemate
    is_hurried: bool = False  # only bots are left, and they play without a pause

    def to_dict(self) -> dict[str, Any]:
        """Stored rooms have `animation_ends` under the key "shown"."""
        data = dict(vars(self))
        return {"shown": data.pop("animation_ends")} | data

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Times":
        values = {**data}
        return cls(animation_ends=values.pop("shown", 0), **values)


@dataclass
class Room:
    code: str
    name: str
    capacity: int
    board: Board
    password_hash: str = ""
    settings: Settings = field(default_factory=Settings)
    idle_limit: int = limits.DEFAULT_IDLE
    speed: str = "normal"
    players: list[Member] = field(default_factory=list)
    spectators: list[Member] = field(default_factory=list)
    host: int = 0
    members_ever: int = 0
    removed: tuple[str, ...] = ()
    terms: int = 0  # counts changes of the settings, so that a ready mark names what it agrees to
    games: int = 0
    game: State | None = None
    memory: Memory = field(default_factory=Memory)
    times: Times = field(default_factory=Times)
    classroom: str = ""  # the code of the class whose table it is. Such a room has no host.
    is_listed: bool = False  # whether every visitor may see it
    claims: Claims = ()
    stands_in: bool = False  # whether a bot plays for an absent player without being asked
    is_paused: bool = False
    paused_by: str = ""  # a name; empty if the room paused itself
    kicked: tuple[Member, ...] = ()  # the latest of the `removed`, whom the host can let back in

    def copy(self) -> "Room":
        return replace(
            self,
            players=[replace(member) for member in self.players],
            spectators=[replace(member) for member in self.spectators],
            game=self.game and self.game.copy(),
            times=replace(self.times),
        )

    @property
    def members(self) -> list[Member]:
        return self.players + self.spectators

    @property
    def is_running(self) -> bool:
        return self.game is not None and self.game.winner is None

    @property
    def is_attended(self) -> bool:
        return any(member.is_here for member in self.players)

    @property
    def host_member(self) -> Member | None:
        return next((member for member in self.players if member.id == self.host), None)

    @property
    def human_seats(self) -> set[int]:
        return {seat for seat, member in enumerate(self.players) if member.key}

    @property
    def awaited(self) -> Member | None:
        """The absent player whose decision holds the game up."""
        if self.game is None or self.game.waiting_on is None or self.stands_in or self.is_paused:
            return None
        member = self.players[self.game.waiting_on]
        return member if member.key and not (member.is_here or member.has_stand_in) else None

    @property
    def is_live(self) -> bool:
        """Whether its bots and its clocks run."""
        return self.is_running and self.is_attended and not (self.is_paused or self.awaited)

    @property
    def pace(self) -> str:
        return "instant" if self.times.is_hurried else self.speed

    def is_stood_in_for(self, member: Member, now: float) -> bool:
        return member.has_stand_in or (self.stands_in and member.is_overdue(now))

    @property
    def stamp(self) -> str:
        return f"{self.games}.{self.game.moves}" if self.game else f"terms {self.terms}"

    @property
    def idle_deadline(self) -> float:
        seat = self.game.waiting_on if self.game else None
        # A class's game is short, and one phone that lies on the desk must not use it up.
        is_idle = self.classroom and seat is not None and self.players[seat].timed_out
        return self.times.asked + (limits.IDLE_AGAIN_SECONDS if is_idle else self.idle_limit)

    @property
    def turn_is_timed(self) -> bool:
        state = self.game
        return state is not None and turn_is_timed(state, bool(self.players[state.turn].key))

    def match(self) -> RememberedMatch:
        """The running game, without its history. A move in it changes this room's state."""
        assert self.game
        match = RememberedMatch.from_state(self.game, self.game)
        match.seconds_played = self.times.played
        return match.remembering(self.memory, self.memory)

    def find(self, key: str) -> Member | None:
        return next((member for member in self.members if key and member.key == key), None)

    def member(self, key: str) -> Member:
        if (member := self.find(key)) is None:
            raise RefusalError(Message("You are not in this room."))
        return member

    def seat_of(self, key: str) -> int | None:
        return next(
            (at for at, member in enumerate(self.players) if key and member.key == key), None
        )

    def summary(self) -> dict[str, Any]:
        """The room's public details, for lists of rooms."""
        return {
            "code": self.code,
            "name": self.name,
            "board": self.board.name,
            "players": len(self.players),
            "capacity": self.capacity,
            "locked": bool(self.password_hash),
            "started": self.game is not None,
            "over": self.game is not None and not self.is_running,
            "listed": self.is_listed,
        } | ({"in_class": True} if self.classroom else {})

    def to_dict(self) -> dict[str, Any]:
        """All but the board, which is large and seldom changes."""
        return {
            key: value for key, value in vars(self).items() if key not in ("board", "memory")
        } | {
            "version": ROOM_VERSION,
            "settings": self.settings.to_dict(),
            "players": [vars(member) for member in self.players],
            "spectators": [vars(member) for member in self.spectators],
            "game": self.game and state_to_dict(self.game, self.memory),
            "times": self.times.to_dict(),
            "claims": [vars(claim) for claim in self.claims],
            "kicked": [vars(member) for member in self.kicked],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any], board: Board) -> "Room":
        Field(data).check_version(ROOM_VERSION)
        values = {key: value for key, value in data.items() if key != "version"}
        values["settings"] = settings = Settings.from_dict(data["settings"])
        for group in ("players", "spectators"):
            # Version 1 also kept when each had last chatted.
            rows = (
                {key: member[key] for key in member.keys() - {"chatted"}} for member in data[group]
            )
            values[group] = [Member(**row) for row in rows]
        if data["game"]:
            game = StoredField(data["game"], "game")
            values["game"], values["memory"] = read_state(game, board, settings)
        values |= {"times": Times.from_dict(data["times"]), "removed": tuple(data["removed"])}
        values["claims"] = tuple(Claim(**claim) for claim in data.get("claims", ()))
        values["kicked"] = tuple(Member(**row) for row in data.get("kicked", ()))
        if "stands_in" not in data:  # before version 5, nobody had been asked
            values["stands_in"] = bool(data.get("classroom"))
            for member in values["players"]:
                member.has_stand_in &= values["stands_in"]
        return cls(board=board, **values)
