"""How a room or a class is stored: a head, with its parts in a second table."""

from collections.abc import Callable, Collection
from typing import ClassVar

import sqlalchemy as sa

from monopoly_panel.storage.database import Database
from monopoly_panel.storage.items import Json
from monopoly_panel.storage.quota import check_quota, in_blocks

KEPT_SECONDS = 365 * 86_400  # after its last use
MAX_LISTED = 50
CHANGES_BETWEEN_QUOTA_CHECKS = 50
# One that is under way may pass the quota by this much, so that it can be finished.
QUOTA_UNDER_WAY = 1.1
WriteParts = Callable[[sa.Connection], object]


class SharedStore:
    """The head's `sequence` counts the changes, and decides every race between processes."""

    head: ClassVar[sa.Table]
    parts: ClassVar[sa.Table]

    def __init__(self, database: Database) -> None:
        self.database = database
        self._update = sa.update(self.head).where(
            self.head.c.code == sa.bindparam("its_code"),
            self.head.c.sequence == sa.bindparam("after"),
        )
        self._update = self._update.values(size=self.head.c.size + sa.bindparam("growth"))

    def _create(self, code: str, columns: Json, payer: str, write_parts: WriteParts) -> bool:
        """False if the code is taken. Raises LimitError."""
        size = in_blocks(sum(len(str(value)) for value in columns.values()))
        row = {"code": code, "sequence": 1, "payer": payer, "size": size, **columns}
        try:
            with self.database.transaction() as connection:
                connection.execute(sa.insert(self.head), row)
                write_parts(connection)
                check_quota(connection, payer)
        except sa.exc.IntegrityError:
            return False
        return True

    def _change(
        self, code: str, after: int, columns: Json, growth: int, write_parts: WriteParts
    ) -> bool:
        """False if change number `after` is no longer the last. Raises LimitError."""
        values = {"its_code": code, "after": after, "sequence": after + 1, "growth": growth}
        with self.database.transaction() as connection:
            if not connection.execute(self._update, values | columns).rowcount:
                return False
            write_parts(connection)
            if not after % CHANGES_BETWEEN_QUOTA_CHECKS:
                payer = sa.select(self.head.c.payer).where(self.head.c.code == code)
                check_quota(connection, connection.scalar(payer) or "", QUOTA_UNDER_WAY)
            self.database.notify(connection, f"{code} {after + 1}")
        return True

    def sequences(self, codes: Collection[str], now: float) -> dict[str, int]:
        head = self.head.c
        wanted = sa.select(head.code, head.sequence).where(head.code.in_(codes), head.expires > now)
        with self.database.transaction() as connection:
            return {row.code: row.sequence for row in connection.execute(wanted)}

    def codes(self, now: float) -> list[str]:
        """The last used first."""
        wanted = sa.select(self.head.c.code).where(self.head.c.expires > now)
        with self.database.transaction() as connection:
            return list(connection.scalars(wanted.order_by(self.head.c.expires.desc())))

    def delete(self, codes: Collection[str]) -> None:
        with self.database.transaction() as connection:
            self.erase(connection, self.head.c.code.in_(codes))
        self.database.wipe_deleted()

    @classmethod
    def erase(cls, connection: sa.Connection, which: sa.ColumnElement[bool]) -> int:
        """The heads are locked first, so that no change can add a part in between."""
        connection.execute(sa.update(cls.head).where(which).values(sequence=0))
        codes = sa.select(cls.head.c.code).where(which)
        connection.execute(sa.delete(cls.parts).where(cls.parts.c.code.in_(codes)))
        return connection.execute(sa.delete(cls.head).where(which)).rowcount
