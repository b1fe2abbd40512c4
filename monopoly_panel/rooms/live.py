"""A room loaded in this process. All the tabs that are open on it share one object."""

import json
import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import event_from_dict
from monopoly_panel.engine.log import Log
from monopoly_panel.engine.rules.opening import opening_events
from monopoly_panel.engine.state import State
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.fields import StoredField
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.state import read_state
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.odds.chain import study
from monopoly_panel.rooms import limits, schedule
from monopoly_panel.rooms.room import Entry, Room
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.room_store import RoomStore, StoredRoom
from monopoly_panel.timing.clock import Alarm, Clock

logger = logging.getLogger(__name__)
SECONDS_AFTER_FAILURE = 5
MAX_RACES = 50
NO_SUCH_ROOM = Message("There is no room with that code. It may have expired.")
DAMAGED_ROOM = Message(
    "This room's record is damaged. It has been kept, and whoever runs the game will find the"
    " remedy in its log."
)
Change = Callable[..., Entry | None]


@lru_cache(64)
def board_from(text: str) -> Board:
    return read_board(StoredField(json.loads(text)))


def columns_of(room: Room, now: float, with_board: bool) -> dict[str, Any]:
    kept = limits.KEEP_RUNNING_GAME if room.is_running else limits.KEEP_OTHER_ROOM
    kept = limits.KEEP_CLASS if room.classroom else kept
    columns = {"state": room.to_dict(), "summary": room.summary(), "expires": now + kept}
    return columns | ({"board": room.board.to_dict(stories=True)} if with_board else {})


class DamagedRoomError(RefusalError):
    """The room's stored data cannot be read."""


class RoomGoneError(RefusalError):
    """A change found its room deleted, expired or damaged. Its tabs have been told."""


@contextmanager
def _naming_damage(store: RoomStore, code: str) -> Iterator[None]:
    try:
        yield
    except DatabaseAwayError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        if isinstance(error, DataError) and error.key == "version":
            raise DamagedRoomError(error.reason) from None
        logger.error(
            "Room %s in %s is damaged (%r). It has been left as it is, and other rooms go on. To"
            " get it back, delete its rows from the tables rooms and entries, and run"
            " `monopoly-panel restore BACKUP`.",
            *(code, store.database, error),
        )
        raise DamagedRoomError(DAMAGED_ROOM) from None


def load_room(store: RoomStore, clock: Clock, code: str) -> "LiveRoom | None":
    with _naming_damage(store, code):
        stored = store.load(code, clock.now())
        live = LiveRoom(store, clock, stored) if stored else None
    if live and live.game:
        study(live.game.board)
    return live


class LiveRoom:
    def __init__(self, store: RoomStore, clock: Clock, stored: StoredRoom) -> None:
        self._store, self.clock = store, clock
        self.sequence = 0
        self.expired = False
        self.problem: Message | None = None
        self.log = Log()
        self.chat: deque[Entry] = deque(maxlen=limits.CHAT_KEPT)
        self.game: Game | None = None
        # Each open tab, with its visitor's key.
        self.tabs: dict[Callable[[], object], str] = {}
        self.in_dialog: set[tuple[str, object]] = set()  # each a key and one of its views
        self._alarm = Alarm(clock)
        self._load(stored)

    def commit(self, change: Change, *arguments: object) -> None:
        """Apply a change to a copy, store it, and then tell the tabs. Raises RefusalError."""
        for _ in range(MAX_RACES):
            draft, now = self.room.copy(), self.clock.now()
            if (entry := change(draft, now, *arguments)) is None:
                return
            schedule.tidy(draft, now)
            if news := schedule.news(self.room, draft):
                entry = entry | {"news": [event.to_dict() for event in news]}
            columns = columns_of(draft, now, with_board=draft.board is not self.room.board)
            if self._store.append(draft.code, self.sequence + 1, entry, columns):
                self._advance(draft, [entry])
                return
            self.catch_up()
            if self.expired:
                raise RoomGoneError(self.problem or NO_SUCH_ROOM)
        raise RefusalError(Message("The room is busy. Try again."))

    def catch_up(self) -> None:
        """Load the changes that other processes have stored."""
        try:
            with _naming_damage(self._store, self.room.code):
                stored = self._store.load(self.room.code, self.clock.now(), after=self.sequence)
                if stored and stored.entries:
                    self._load(stored)
        except DamagedRoomError as error:
            stored, self.problem = None, error.reason
        if stored is None:
            self.expired = True
            self.announce()

    def _load(self, stored: StoredRoom) -> None:
        if self.sequence + len(stored.entries) != stored.sequence:
            raise LookupError("Some of its entries are missing")
        self._advance(Room.from_dict(stored.state, board_from(stored.board)), stored.entries)

    def _advance(self, room: Room, entries: list[Entry]) -> None:
        self.room, self.problem = room, None
        first = self.sequence + 1
        self.sequence += len(entries)
        launches = [at for at, entry in enumerate(entries) if entry["kind"] == "launch"]
        if room.game is None:
            self.game = None
        elif launches:
            self.game = self._new_game(room.game, entries[launches[-1]])
            self.log = Log(opening_events(self.game.start))
        for at, entry in enumerate(entries):
            if entry["kind"] == "chat":
                self.chat.append(entry | {"number": first + at})
            elif entry["kind"] == "move" and self.game and at > max(launches, default=-1):
                self.log.add([event_from_dict(event) for event in entry["events"]])
                self.game.history.append(Action.from_dict(entry["action"]))
            if "news" in entry and at > max(launches, default=-1):
                self.log.note([event_from_dict(event) for event in entry["news"]])
        if self.game and room.game:
            self.game.state, self.game.memory = room.game, room.memory
        self.announce()

    def _new_game(self, state: State, launch: Entry) -> Game:
        start, _ = read_state(StoredField(launch["start"]), state.board, state.settings)
        return Game.from_state(state, start)

    def announce(self) -> None:
        """Set the alarm for what is due next, and tell every tab."""
        self.set_alarm()
        for changed in list(self.tabs):
            try:
                changed()
            except Exception:
                logger.exception("A view of room %s failed", self.room.code)

    def set_alarm(self) -> None:
        due = schedule.next_due(self.room) if self.tabs and not self.expired else None
        if due is None:
            self._alarm.clear()
        else:
            pause = SECONDS_AFTER_FAILURE if self.problem else 0.001
            self._alarm.set(max(pause, due[0] - self.clock.now()), self._ring)

    def _ring(self) -> None:
        try:
            self.commit(schedule.do_what_is_due)
        except DatabaseAwayError:
            return  # the hub sets the alarm again when it is back
        except RoomGoneError:
            return
        except Exception:
            logger.exception("Room %s could not make its next move", self.room.code)
            self.problem = Message("The server could not make the next move. It will try again.")
            self.announce()
        self.set_alarm()
