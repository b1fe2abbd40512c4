"""Someone on a new device asks for their seat or their place in a class, and another agrees."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace

from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message

MAX_CLAIMS = 120
REFUSED = Message("Your request was turned down.")
MOVED = Message("Your seat has been given to another device.")


@dataclass(frozen=True)
class Claim:
    key: str  # of whoever asks
    member: int  # the id of the player or the pupil that they say they are
    number: int  # shown on both screens, so that two who ask can be told apart
    outcome: str = ""  # "refused"; or "moved", for the device that lost the seat


Claims = tuple[Claim, ...]


def claim_by(claims: Claims, key: str) -> Claim | None:
    return next((claim for claim in claims if claim.key == key), None)


def why_out(claims: Claims, key: str) -> Message | None:
    claim = claim_by(claims, key)
    return {"refused": REFUSED, "moved": MOVED}.get(claim.outcome) if claim else None


def waiting(claims: Claims, members: Iterable[int]) -> list[Claim]:
    """The undecided claims on these ids."""
    ids = set(members)
    return [claim for claim in claims if not claim.outcome and claim.member in ids]


def without(claims: Claims, key: str) -> Claims:
    return tuple(claim for claim in claims if claim.key != key)


def asking(claims: Claims, key: str, member: int) -> Claims:
    number = secrets.choice(sorted({*range(100, 1000)} - {claim.number for claim in claims}))
    return (*without(claims, key), Claim(key, member, number))[-MAX_CLAIMS:]


def check_waiting(claims: Claims, claim: Claim) -> None:
    if claim not in claims or claim.outcome:
        raise RefusalError(Message("That request has been answered or withdrawn."))


def refusing(claims: Claims, claim: Claim) -> Claims:
    check_waiting(claims, claim)
    return tuple(replace(one, outcome="refused") if one == claim else one for one in claims)


def granting(claims: Claims, claim: Claim, former_key: str) -> Claims:
    """Other claims on the same seat are refused."""
    check_waiting(claims, claim)
    others = (
        replace(other, outcome=other.outcome or "refused")
        if other.member == claim.member
        else other
        for other in without(without(claims, claim.key), former_key)
    )
    return (*others, Claim(former_key, claim.member, 0, "moved"))
