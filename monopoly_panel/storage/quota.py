"""How much one network address may store. Whatever it creates is charged to it."""

import hashlib
import ipaddress
import os
from contextlib import suppress

import sqlalchemy as sa

from monopoly_panel.errors import RefusalError
from monopoly_panel.fields import Field
from monopoly_panel.formats.files import MEGABYTE
from monopoly_panel.messages import Message
from monopoly_panel.storage.places import QUOTA_VARIABLE
from monopoly_panel.storage.schema import classes, items, rooms

DEFAULT_MEGABYTES = 2000
# Sizes are counted in whole blocks, so that most moves need no look at the quota.
BLOCK = 8192


class LimitError(RefusalError):
    """Nothing more can be stored until something is deleted."""


def quota_in_force() -> int:
    """In bytes. Raises DataError."""
    megabytes = os.environ.get(QUOTA_VARIABLE) or DEFAULT_MEGABYTES
    return MEGABYTE * Field(megabytes, "The quota, in megabytes").whole(1)


def network_of(address: str) -> str:
    """An IPv6 household or school has a whole block of addresses, which count as one."""
    with suppress(ValueError):
        ip = ipaddress.IPv6Address(address)
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
    return address


def payer_at(address: str) -> str:
    """Empty for a notebook, which has no address and no quota."""
    return address and hashlib.sha256(f"address {address}".encode()).hexdigest()


def in_blocks(size: int) -> int:
    return (size // BLOCK + 1) * BLOCK


def check_quota(connection: sa.Connection, payer: str, share: float = 1) -> None:
    """Call it after a write. It raises LimitError, which rolls the write back."""
    if not payer:
        return
    totals = (
        sa.select(sa.func.sum(table.c.size)).where(table.c.payer == payer)
        for table in (items, rooms, classes)
    )
    if sum(connection.scalar(total) or 0 for total in totals) > share * quota_in_force():
        raise LimitError(
            Message(
                "Your network has used all its {most} MB on this server. Delete some saved games"
                " for good, or ask whoever runs the game for more.",
                most=quota_in_force() // MEGABYTE,
            )
        )
