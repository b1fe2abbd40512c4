"""A room loaded in this process, with its log, its chat and its bots."""

import json
import logging
from collections import deque
from collections.abc import Callable, Set
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, Self

from monopoly_panel.background import giving_way
from monopoly_panel.bots.bot import Bot, decide
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Event, event_from_dict
from monopoly_panel.engine.log import Log
from monopoly_panel.engine.rules.opening import opening_events
from monopoly_panel.engine.state import State
from monopoly_panel.fields import StoredField
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.state import read_state
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.odds.chain import study
from monopoly_panel.rooms import limits, schedule
from monopoly_panel.rooms.room import Entry, Room
from monopoly_panel.rooms.shared import GoneError, Live
from monopoly_panel.storage.database import DatabaseAwayError, as_text
from monopoly_panel.storage.quota import LimitError
from monopoly_panel.storage.room_store import RoomStore
from monopoly_panel.storage.shared_store import KEPT_SECONDS, SharedStore
from monopoly_panel.timing.clock import Alarm, Clock
from monopoly_panel.timing.game_clocks import SLEEP_SECONDS

logger = logging.getLogger(__name__)
SECONDS_AFTER_FAILURE = 5
NO_SUCH_ROOM = Message("There is no room with that code. It may have expired.")
Change = Callable[..., Entry | None]


@lru_cache(64)
def board_from(text: str) -> Board:
    return read_board(StoredField(json.loads(text)))


def _board_text(room: Room) -> str:
    return as_text(room.board.to_dict(stories=True))


def columns_of(room: Room, now: float, with_board: bool) -> dict[str, Any]:
    state, summary = as_text(room.to_dict()), as_text(room.summary())
    columns = {"state": state, "summary": summary, "expires": now + KEPT_SECONDS}
    return columns | ({"board": _board_text(room)} if with_board else {})


class LiveRoom(Live):
    noun, store_class, missing = "Room", RoomStore, NO_SUCH_ROOM
    damaged = Message(
        "This room's record is damaged. It has been kept, and whoever runs the game will find the"
        " remedy in its log."
    )
    room: Room
    store: RoomStore

    def __init__(self, store: RoomStore, clock: Clock, code: str) -> None:
        super().__init__(store, clock, code)
        self.problem: Message | None = None
        self.log = Log()
        self.chat: deque[Entry] = deque(maxlen=limits.CHAT_KEPT)
        self.game: Game | None = None
        # For each move: where its events start in the log, and whether it was made for its player.
        self._moves: list[tuple[int, bool]] = []
        self.in_dialog: set[tuple[str, object]] = set()  # each a key and one of its views
        self._alarm = Alarm(clock)
        self._awake_at: float | None = None  # when the hub last looked, while a tab is open

    @classmethod
    def load(cls, store: SharedStore, clock: Clock, code: str) -> Self | None:
        live = super().load(store, clock, code)
        if live and live.game:
            study(live.game.board)
        return live

    def commit(self, change: Change, *arguments: object) -> None:
        self._notice_sleep()
        super().commit(change, *arguments)

    def note_presence(self, present: Set[str], was_unattended: bool = False) -> None:
        super().note_presence(present)
        self._notice_sleep()
        self._awake_at = self.clock.now() if self.tabs else None
        if was_unattended or schedule.presence_differs(self.room, present):
            self.commit(schedule.update_presence, present, was_unattended)

    def _notice_sleep(self) -> None:
        if self._awake_at is not None and self.clock.now() - self._awake_at > SLEEP_SECONDS:
            super().commit(schedule.wake, self._awake_at)
            self._awake_at = self.clock.now()

    def _read(self) -> bool:
        if (stored := self.store.load(self.code, self.clock.now(), self.sequence)) is None:
            return False
        if self.sequence + len(stored.entries) != stored.sequence:
            raise LookupError("Some of its entries are missing")
        if stored.entries:
            self._advance(Room.from_dict(stored.state, board_from(stored.board)), stored.entries)
        self.expires, self.payer = stored.expires, stored.payer
        return True

    def _write(self, change: Change, *arguments: object) -> bool:
        draft, now = self.room.copy(), self.clock.now()
        if (entry := change(draft, now, *arguments)) is None:
            return True
        schedule.tidy(draft, now)
        if news := schedule.news(self.room, draft):
            entry = entry | {"news": [event.to_dict() for event in news]}
        columns = columns_of(draft, now, with_board=draft.board is not self.room.board)
        growth = len(columns["board"]) - len(_board_text(self.room)) if "board" in columns else 0
        if not self.store.append(self.code, self.sequence, entry, columns, growth):
            return False
        self.expires = columns["expires"]
        self._advance(draft, [entry])
        self.announce()
        return True

    def _advance(self, room: Room, entries: list[Entry]) -> None:
        self.room, self.problem = room, None
        first = self.sequence + 1
        self.sequence += len(entries)
        launches = [at for at, entry in enumerate(entries) if entry["kind"] == "launch"]
        if room.game is None:
            self.game = None
        elif launches:
            self.game = self._new_game(room.game, entries[launches[-1]])
            self.log, self._moves = Log(opening_events(self.game.start)), []
        for at, entry in enumerate(giving_way(entries)):
            if entry["kind"] == "chat":
                self.chat.append(entry | {"number": first + at})
            elif entry["kind"] == "move" and self.game and at > max(launches, default=-1):
                self._moves.append((len(self.log.events), "for_them" in entry))
                self.log.add([event_from_dict(event) for event in entry["events"]])
                list.append(self.game.history, Action.from_dict(entry["action"]))
            if "news" in entry and at > max(launches, default=-1):
                self.log.note([event_from_dict(event) for event in entry["news"]])
        if self.game and room.game:
            self.game.state, self.game.memory = room.game, room.memory
            self.game.seconds_played = room.times.played
            # A class's table keeps each name in one place, so that it can be changed or erased.
            for first_seen, player in zip(self.game.start.players, room.game.players, strict=True):
                first_seen.name = player.name

    def since(self, moves: int, seat: int) -> tuple[list[Event], list[Event]]:
        """The events after that many moves, and those of them that were played for a seat."""
        assert self.game
        first, log = max(0, moves - self.game.start.moves), self.log.events
        happened, for_them = list[Event](), list[Event]()
        spans = pairwise([*self._moves[first:], (len(log), False)])
        for action, ((start, was_for_them), (end, _)) in zip(
            self.game.history[first:], spans, strict=True
        ):
            happened += log[start:end]
            if was_for_them and action.seat == seat:
                for_them += log[start:end]
        return happened, for_them

    def _new_game(self, state: State, launch: Entry) -> Game:
        start, _ = read_state(StoredField(launch["start"]), state.board, state.settings)
        return Game.from_state(state, start)

    def set_alarm(self) -> None:
        due = schedule.next_due(self.room) if self.tabs and not self.why_gone else None
        if due is None:
            self._alarm.clear()
        else:
            pause = SECONDS_AFTER_FAILURE if self.problem else 0.001
            self._alarm.set(max(pause, due[0] - self.clock.now()), self._ring)

    def _ring(self) -> None:
        room, due = self.room, schedule.next_due(self.room)
        if due is None or due[1] or due[0] > self.clock.now():
            self._attempt(partial(self.commit, schedule.do_what_is_due))
            return
        match = room.copy().match()
        think = partial(decide, Bot(room.players[match.waiting_on or 0].bot), match)

        def finish(decision: Callable[[], Any]) -> None:
            self._attempt(lambda: self.commit(schedule.move_bot, room.stamp, *decision()))

        self._alarm.set_after(think, finish, (self.payer, self.code))

    def _attempt(self, move: Callable[[], None]) -> None:
        try:
            move()
        except GoneError:
            return
        except (DatabaseAwayError, LimitError) as error:
            self._report(error.reason)
        except Exception:
            logger.exception("Room %s could not make its next move", self.code)
            self._report(Message("The server could not make the next move. It will try again."))
        self.set_alarm()

    def _report(self, problem: Message) -> None:
        self.problem = problem
        self.announce()
