"""What all processes must know of their visitors: who is where, and their recent tries."""

import hashlib
from collections.abc import Collection, Mapping

import sqlalchemy as sa
from limits import RateLimitItem

from monopoly_panel.storage.database import Database
from monopoly_panel.storage.schema import attempts, presence


class Visits:
    def __init__(self, database: Database) -> None:
        self.database = database

    def report_presence(
        self, process: str, visitors: Collection[tuple[str, str]], now: float
    ) -> None:
        """Replace this process's record of which visitors are in which rooms and classes."""
        rows = [
            {"process": process, "code": code, "visitor": key, "seen": now}
            for code, key in visitors
        ]
        with self.database.transaction() as connection:
            connection.execute(sa.delete(presence).where(presence.c.process == process))
            if rows:
                connection.execute(sa.insert(presence), rows)

    def present_elsewhere(self, process: str, seen_after: float) -> dict[str, set[str]]:
        """For each code, the visitors on other processes."""
        found: dict[str, set[str]] = {}
        wanted = sa.select(presence).where(
            presence.c.process != process, presence.c.seen > seen_after
        )
        with self.database.transaction() as connection:
            for row in connection.execute(wanted):
                found.setdefault(row.code, set()).add(row.visitor)
        return found

    def attempt(
        self, rates: Mapping[str, RateLimitItem], now: float, counts: bool = True
    ) -> list[int] | None:
        """Count one try for each subject, and give their ids. None if any rate is used up."""
        digests = {hashlib.sha256(key.encode()).hexdigest(): rate for key, rate in rates.items()}
        with self.database.transaction(lock="attempts") as connection:
            for digest, rate in digests.items():
                recent = attempts.c.subject == digest, attempts.c.expires > now
                tries = connection.scalar(sa.select(sa.func.count()).where(*recent)) or 0
                if tries >= rate.amount:
                    return None
            rows = [
                {"subject": digest, "expires": now + rate.get_expiry()}
                for digest, rate in digests.items()
                if counts
            ]
            return [connection.execute(_COUNT, row).inserted_primary_key[0] for row in rows]  # type: ignore[index]

    def forgive(self, attempt_ids: Collection[int]) -> None:
        with self.database.transaction() as connection:
            connection.execute(sa.delete(attempts).where(attempts.c.id.in_(attempt_ids)))

    def sweep(self, now: float, seen_after: float) -> None:
        with self.database.transaction() as connection:
            connection.execute(sa.delete(attempts).where(attempts.c.expires <= now))
            connection.execute(sa.delete(presence).where(presence.c.seen <= seen_after))


_COUNT = sa.insert(attempts)
