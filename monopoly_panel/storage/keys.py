"""Who a browser is. The database has only the hashes of secrets and links.

A browser keeps a secret. Its hash is that person's key, unless a row here names another person.
"""

import hashlib
import re
import secrets

import sqlalchemy as sa

from monopoly_panel.storage.database import Database
from monopoly_panel.storage.schema import keys

# What a row's digest stands for: a browser, a link to the person, or a key that they once had.
DEVICE, LINK, FORMER = "device", "link", "former"
MAX_LINKS = 50


def new_secret() -> str:
    return secrets.token_hex(32)


def is_secret(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"[0-9a-f]{64}", value) is not None


def key_of(secret: str) -> str:
    """Hash a secret. A fast hash is enough, as a secret is random and nobody chose it."""
    return hashlib.sha256(secret.encode()).hexdigest()


def heir_of(connection: sa.Connection, key: str) -> str | None:
    """The person to whose things this person's were joined, if they were."""
    return _person(connection, key, FORMER)


def forward(connection: sa.Connection, old: str, new: str) -> None:
    """From now on, `old` and all their browsers and links are `new`."""
    _add(connection, old, DEVICE, old)
    connection.execute(sa.update(keys).where(keys.c.person == old).values(person=new))
    _add(connection, old, FORMER, new)


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def person_with(self, secret: str) -> str:
        with self._database.transaction() as connection:
            return _person(connection, key_of(secret), DEVICE) or key_of(secret)

    def person_linked_by(self, link: str) -> str | None:
        with self._database.transaction() as connection:
            return _person(connection, key_of(link), LINK)

    def add_link(self, person: str, link: str) -> bool:
        """False if the person has too many already."""
        with self._database.transaction(lock=person) as connection:
            links = set(connection.scalars(sa.select(keys.c.digest).where(*_of(person, LINK))))
            if len(links) < MAX_LINKS:
                _add(connection, key_of(link), LINK, person)
            return len(links) < MAX_LINKS or key_of(link) in links

    def drop_links(self, person: str) -> None:
        with self._database.transaction(lock=person) as connection:
            connection.execute(sa.delete(keys).where(*_of(person, LINK)))
            # The row that stays tells a restore not to bring the old links back.
            _add(connection, person, DEVICE, person)

    def sign_out_others(self, person: str, secret: str) -> list[str]:
        """Each of the person's other browsers becomes a new person. Gives those people's keys."""
        with self._database.transaction(lock=person) as connection:
            _add(connection, person, DEVICE, person)
            others = *_of(person, DEVICE), keys.c.digest != key_of(secret)
            digests = connection.scalars(sa.select(keys.c.digest).where(*others))
            strangers = {digest: new_secret() for digest in digests}
            for digest, stranger in strangers.items():
                device = sa.update(keys).where(*others, keys.c.digest == digest)
                connection.execute(device.values(person=stranger))
            return list(strangers.values())


def _of(person: str, purpose: str) -> tuple[sa.ColumnElement[bool], ...]:
    return keys.c.person == person, keys.c.purpose == purpose


def _person(connection: sa.Connection, digest: str, purpose: str) -> str | None:
    person: str | None = connection.scalar(_PERSON, {"digest": digest, "purpose": purpose})
    return person


def _add(connection: sa.Connection, digest: str, purpose: str, person: str) -> None:
    if _person(connection, digest, purpose) is None:
        row = {"digest": digest, "purpose": purpose, "person": person}
        connection.execute(sa.insert(keys), row)


_PERSON = sa.select(keys.c.person).where(
    keys.c.digest == sa.bindparam("digest"), keys.c.purpose == sa.bindparam("purpose")
)
