"""Getting into a room: making one, or giving its code and password."""

import asyncio
from dataclasses import dataclass

from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.errors import RefusalError
from monopoly_panel.fields import Field
from monopoly_panel.formats.boards import load_board
from monopoly_panel.messages import N_, Message
from monopoly_panel.rooms import identity, limits, schedule, setup
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.live import LiveRoom, columns_of
from monopoly_panel.rooms.room import Room

_TOO_MANY_TRIES = Message("Too many wrong tries. Wait a minute, then try again.")


@dataclass(frozen=True)
class Admission:
    """`key` is the hash of the visitor's secret, and `client` their network address.

    Hashing a password is slow on purpose, so it happens off the event loop.
    """

    hub: Hub
    key: str
    client: str

    async def create(self, name: str, room_name: str, seats: int, password: str = "") -> LiveRoom:
        now = self.hub.clock.now()
        title = setup.typed_text(N_("Room name"), room_name, limits.ROOM_NAME_LENGTH)
        room = Room("", title, Field(seats).whole(MIN_PLAYERS, MAX_PLAYERS), load_board())
        setup.join(room, now, self.key, name)
        schedule.tidy(room, now)
        self._check_length(password)
        too_many = Message(
            "You can create at most {most} rooms an hour.", most=limits.NEW_ROOM_RATE.most
        )
        self._attempt(f"rooms {self.client}", limits.NEW_ROOM_RATE, too_many)
        room.password_hash = await asyncio.to_thread(identity.hash_password, password)
        while True:
            room.code = identity.new_code()
            if self.hub.store.append(room.code, 1, {"kind": "create"}, columns_of(room, now, True)):
                return self.hub.find(room.code)

    def look_up(self, typed: str) -> LiveRoom:
        if (code := identity.code_in(typed)) is None:
            raise RefusalError(Message("A room code has 6 letters and digits."))
        attempt = self._attempt(f"codes {self.client}", limits.WRONG_CODE_RATE, _TOO_MANY_TRIES)
        live = self.hub.find(code)
        self.hub.store.forgive([attempt])
        return live

    async def join(self, name: str, code: str, password: str = "", watch: bool = False) -> LiveRoom:
        live = self.look_up(code)
        if live.room.password_hash and not live.room.find(self.key):
            await self._check_password(live.room, password)
        live.commit(setup.join, self.key, name, watch)
        return live

    async def _check_password(self, room: Room, password: str) -> None:
        if not password:
            raise RefusalError(Message("This room needs its password."))
        self._check_length(password)
        # A try counts before it is checked, so that many at once get no further.
        tries = [
            self._attempt(
                f"guess {room.code} {self.client}", limits.GUESS_RATE_OF_CLIENT, _TOO_MANY_TRIES
            ),
            self._attempt(f"guess {room.code}", limits.GUESS_RATE_OF_ROOM, _TOO_MANY_TRIES),
        ]
        if not await asyncio.to_thread(identity.password_matches, room.password_hash, password):
            raise RefusalError(Message("That is not the room's password."))
        self.hub.store.forgive(tries)

    def _check_length(self, password: str) -> None:
        if len(password) > limits.PASSWORD_LENGTH:
            why = Message("It can have at most {most} characters.", most=limits.PASSWORD_LENGTH)
            raise RefusalError(Message("{what}: {why}", what=Message("Password"), why=why))

    def _attempt(self, subject: str, rate: limits.Rate, refusal: Message) -> int:
        attempt = self.hub.store.attempt(subject, rate.most, self.hub.clock.now(), rate.seconds)
        if attempt is None:
            raise RefusalError(refusal)
        return attempt
