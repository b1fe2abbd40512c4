"""One person on several devices. There are no accounts: a link makes a browser the same person."""

from contextlib import suppress
from dataclasses import dataclass

from monopoly_panel.background import in_background
from monopoly_panel.classes import learning
from monopoly_panel.classes.live import LiveClass
from monopoly_panel.errors import RefusalError
from monopoly_panel.rooms import identity, seats
from monopoly_panel.rooms.counting import count_guess
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.shared import GoneError
from monopoly_panel.storage import joining
from monopoly_panel.storage.items import NOTES, Items
from monopoly_panel.storage.keys import Keys, new_secret
from monopoly_panel.storage.notes import Note

_LINK_NOTE = "link"


@dataclass(frozen=True)
class Device:
    """A browser: the secret that it keeps, and its network address. Methods raise RefusalError."""

    hub: Hub
    secret: str
    client: str = ""

    @property
    def person(self) -> str:
        return self._keys.person_with(self.secret)

    def link(self) -> str:
        """The key of a link to this person. It stays the same until it is replaced."""
        salt = self._notes.read(_LINK_NOTE).data.get("salt", "")
        link = identity.link_key(self.secret, f"{self.person} {salt}")
        if not self._keys.add_link(self.person, link):
            raise RefusalError(identity.TOO_MANY_LINKS)
        return link

    def replace_link(self, signs_out_others: bool) -> None:
        """No link that any of this person's devices has shown works any more."""
        self._notes.write(self._notes.read(_LINK_NOTE), {"salt": new_secret()})
        self._keys.drop_links(self.person)
        if signs_out_others:
            for stranger in self._keys.sign_out_others(self.person, self.secret):
                note = Note(Items(self.hub.database, stranger, NOTES), _LINK_NOTE)
                note.save({"signed_out": True})

    def learns_of_sign_out(self) -> bool:
        """True once, after another device has signed this one out."""
        note = Note(self._notes, _LINK_NOTE)
        if was_signed_out := "signed_out" in note.data:
            note.save({"salt": new_secret()})
        return was_signed_out

    def person_behind(self, link: str) -> str:
        person = self._keys.person_linked_by(identity.key_in(link))
        count_guess(self.hub, self.person, self.client, is_wrong=person is None)
        if person is None:
            raise RefusalError(identity.WRONG_LINK)
        return person

    async def has_things(self) -> bool:
        """Whether it has made or joined anything, and so must be asked before it is joined."""
        return any(await in_background(self._rooms_and_classes)) or joining.has_things(
            self.hub.database, self.person
        )

    async def follow(self, link: str) -> None:
        """Become the person behind a link, and bring everything along.

        Seats go first. If this is interrupted, opening the link again does the rest.
        """
        old, new = self.person, self.person_behind(link)
        if old == new:
            return
        rooms, classes = await in_background(self._rooms_and_classes)
        for code in rooms:
            with suppress(GoneError):
                if room := await self.hub.find(code):
                    room.commit(seats.change_key, old, new)
        for code in classes:
            with suppress(GoneError):
                if live := await self.hub.find_as(LiveClass, code):
                    live.commit(learning.change_key, old, new)
        await in_background(joining.join_things, self.hub.database, old, new)

    @property
    def _keys(self) -> Keys:
        return Keys(self.hub.database)

    @property
    def _notes(self) -> Items:
        return Items(self.hub.database, self.person, NOTES)

    def _rooms_and_classes(self) -> tuple[list[str], set[str]]:
        hub, person, now = self.hub, self.person, self.hub.clock.now()
        taught = {row["code"] for row in hub.class_store.taught_by(person, now, limit=None)}
        return hub.store.joined_by(person, now), taught | {*hub.class_store.attended_by(person)}
