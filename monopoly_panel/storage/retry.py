"""Tries a failed save again until it succeeds, even after its page has closed."""

import atexit
from collections.abc import Callable
from functools import partial

from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.timing.clock import Clock, LoopClock, running_loop

RETRY_SECONDS = 2
Save = Callable[[], object]
_waiting: set[Save] = set()


def save_or_retry(save: Save, clock: Clock | None = None) -> Message | None:
    """Call `save`, and give the problem if that fails. It must be harmless to call it twice.

    A save that is over a limit is not held on to, as a visitor could fill the memory that way.
    """
    try:
        save()
    except DatabaseAwayError as error:
        if save not in _waiting:
            _waiting.add(save)
            clock = clock or LoopClock(running_loop())
            clock.call_later(RETRY_SECONDS, partial(_try_again, save, clock))
        return Message("This is not saved yet, and will be tried again. {why}", why=error.reason)
    except RefusalError as error:
        return Message("This is not saved. {why}", why=error.reason)
    return None


def _try_again(save: Save, clock: Clock | None = None) -> None:
    _waiting.discard(save)
    save_or_retry(save, clock)


@atexit.register
def _try_once_more() -> None:
    for save in list(_waiting):
        _try_again(save)
