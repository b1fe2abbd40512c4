"""Counts what visitors do against the rates in `limits.py`."""

from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.rooms.hub import Hub

TOO_MANY_TRIES = Message("Too many wrong tries. Wait a minute, then try again.")


def count_try(hub: Hub, refusal: Message, **subjects: str) -> list[int]:
    """Count one try against each of these limits, or against none if any is reached."""
    tries: list[int] = []
    for name, subject in subjects.items():
        rate, now = hub.rates[name], hub.clock.now()
        attempt = hub.store.attempt(f"{name} {subject}", rate.amount, now, rate.get_expiry())
        if attempt is None:
            hub.store.forgive(tries)
            raise RefusalError(refusal)
        tries.append(attempt)
    return tries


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
