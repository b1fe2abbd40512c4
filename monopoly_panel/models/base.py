"""What the models share: read-only parameters, and one subscription to what many pages share."""

from collections.abc import Callable
from typing import Any

import param
from param.parameterized import batch_call_watchers

Callback = Callable[[], object]
# Calls a function in the right place for a page: on its loop, and under its lock.
Scheduler = Callable[[Callback], object]


class Model(param.Parameterized):
    """Anyone may watch its constant parameters. Only `publish` changes them."""

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]

    def publish(self, **values: object) -> None:
        """Set the parameters that differ, constant ones too, in one batch."""
        # Param takes any two objects of a class that it does not know for a change.
        changed = {
            name: new
            for name, new in values.items()
            if (old := getattr(self, name)) is not new and old != new
        }
        if changed:
            with batch_call_watchers(self), param.edit_constant(self):
                for name, value in changed.items():
                    setattr(self, name, value)


class MirrorModel(Model):
    """One page's copy of something that many pages share, such as a game, a room or a class."""

    def refresh(self) -> None:
        """Copy the shared object into the parameters."""
        raise NotImplementedError

    def listen(self, on_change: Callback) -> Callback:
        """Have the shared object call this after each change. Gives the function that ends it."""
        raise NotImplementedError

    def subscribe(self, schedule: Scheduler = lambda refresh: refresh()) -> Callback:
        """Stay up to date, and count as present. Gives the function that unsubscribes."""
        is_subscribed = True

        def refresh() -> None:
            if is_subscribed:
                self.refresh()

        def unsubscribe() -> None:
            nonlocal is_subscribed
            is_subscribed = False
            stop_listening()

        stop_listening = self.listen(lambda: schedule(refresh))
        schedule(refresh)
        return unsubscribe
