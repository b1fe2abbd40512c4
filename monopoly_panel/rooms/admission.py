"""Getting into a room: making one, or giving its code and password."""

from dataclasses import dataclass

from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.errors import RefusalError
from monopoly_panel.fields import Field
from monopoly_panel.formats.boards import load_board
from monopoly_panel.messages import N_, Message
from monopoly_panel.rooms import identity, limits, schedule, seats, setup
from monopoly_panel.rooms.counting import TOO_MANY_TRIES, count_claim, count_guess, count_try
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.live import NO_SUCH_ROOM, LiveRoom, columns_of
from monopoly_panel.rooms.room import Room
from monopoly_panel.storage.quota import payer_at

_TOO_MANY_ROOMS = Message("Too many rooms have been created from here. Try again later.")


@dataclass(frozen=True)
class Admission:
    """Lets one visitor into rooms.

    `key` is the hash of the visitor's secret, and `client` their network address. Only wrong tries
    are rate-limited, and a member can always enter their own room.
    """

    hub: Hub
    key: str
    client: str

    async def create(
        self, name: str, room_name: str, capacity: int, password: str = "", is_listed: bool = False
    ) -> LiveRoom:
        now = self.hub.clock.now()
        title = setup.typed_text(N_("Room name"), room_name, limits.ROOM_NAME_LENGTH)
        room = Room("", title, Field(capacity).whole(MIN_PLAYERS, MAX_PLAYERS), load_board())
        room.is_listed = is_listed
        setup.join(room, now, self.key, name)
        schedule.tidy(room, now)
        self._check_length(password)
        count_try(self.hub, _TOO_MANY_ROOMS, visitor_rooms=self.key, address_rooms=self.client)
        room.password_hash = await self.hub.passwords.hashed(password.strip())
        while True:
            room.code = identity.new_code()
            columns, payer = columns_of(room, now, with_board=True), payer_at(self.client)
            if self.hub.store.create(room.code, {"kind": "create"}, columns, payer):
                return await self.look_up(room.code)

    async def look_up(self, typed: str) -> LiveRoom:
        if (code := identity.code_in(typed)) is None:
            raise RefusalError(Message("A room code has 6 letters and digits."))
        live = await self.hub.find(code)
        live = None if live and live.room.classroom else live  # entered only via its class
        if live and live.room.find(self.key):
            return live
        count_guess(self.hub, self.key, self.client, is_wrong=live is None)
        if live is None:
            raise RefusalError(NO_SUCH_ROOM)
        return live

    async def join(self, name: str, code: str, password: str = "", watch: bool = False) -> LiveRoom:
        live = await self._open(code, password)
        live.commit(setup.join, self.key, name, watch)
        return live

    async def ask_for_seat(self, name: str, code: str, password: str = "") -> LiveRoom:
        live = await self._open(code, password)
        count_claim(self.hub, self.key, self.client)
        live.commit(seats.ask, self.key, name)
        return live

    async def _open(self, code: str, password: str) -> LiveRoom:
        live = await self.look_up(code)
        if live.room.password_hash and not live.room.find(self.key):
            await self._check_password(live.room, password)
        return live

    async def _check_password(self, room: Room, password: str) -> None:
        if not password:
            raise RefusalError(Message("This room needs its password."))
        self._check_length(password)
        # A try counts before it is checked, so that many at once get no further. They take turns,
        # so that right ones are not counted while they wait.
        async with self.hub.passwords.turn_at(room.code):
            tries = count_try(
                self.hub,
                TOO_MANY_TRIES,
                visitor_passwords=f"{room.code} {self.key}",
                address_passwords=f"{room.code} {self.client}",
                room_passwords=room.code,
            )
            # A phone's keyboard adds a space after a word. An older room may have kept one.
            for typed in dict.fromkeys((password.strip(), password)):
                if await self.hub.passwords.matches(room.password_hash, typed):
                    break
            else:
                raise RefusalError(Message("That is not the room's password."))
            self.hub.visits.forgive(tries)

    def _check_length(self, password: str) -> None:
        if len(password) > limits.PASSWORD_LENGTH:
            why = Message("It can have at most {most} characters.", most=limits.PASSWORD_LENGTH)
            raise RefusalError(Message("{what}: {why}", what=Message("Password"), why=why))
