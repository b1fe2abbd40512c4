"""Counts what visitors do against the rates in `limits.py`."""

from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.rooms.hub import Hub

TOO_MANY_TRIES = Message("Too many wrong tries. Wait a minute, then try again.")


def count_try(hub: Hub, refusal: Message, counts: bool = True, **subjects: str) -> list[int]:
    """Refuse if any of these limits is reached. Otherwise count a try against each of them."""
    rates = {f"{name} {subject}": hub.rates[name] for name, subject in subjects.items()}
    if (tries := hub.visits.attempt(rates, hub.clock.now(), counts)) is None:
        raise RefusalError(refusal)
    return tries


def count_guess(hub: Hub, key: str, client: str, is_wrong: bool) -> None:
    """For a code or a link. Past the limit a right one is refused too, so guessing is no use."""
    count_try(hub, TOO_MANY_TRIES, is_wrong, visitor_codes=key, address_codes=client)


def count_claim(hub: Hub, key: str, client: str) -> None:
    refusal = Message("You have asked too often. Wait a minute, then try again.")
    count_try(hub, refusal, visitor_claims=key, address_claims=client)


class Clicks:
    """Rate-limits one tab's clicks. It counts in batches, as each count starts a thread."""

    def __init__(self, hub: Hub, code: str, key: str) -> None:
        self._hub, self._subject, self._left = hub, ("clicks", code, key), 0

    def count(self) -> None:
        if not self._left:
            rate = self._hub.rates["clicks"]
            handful = max(1, rate.amount // 10)
            if not self._hub.limiter.hit(rate, *self._subject, cost=handful):
                raise RefusalError(Message("Slow down: that is too many clicks."))
            self._left = handful
        self._left -= 1
