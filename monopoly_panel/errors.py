"""The errors that the package raises. Each carries a `reason` that can be translated."""

from collections.abc import Iterator
from contextlib import contextmanager

from monopoly_panel.messages import Message

STALE = Message("The game has moved on since then.")


class RefusalError(ValueError):
    """Something that was asked for cannot be done."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason

    @property
    def told(self) -> Message:
        """The reason, with the file and key where they are known."""
        return self.reason


class IllegalAction(RefusalError):  # noqa: N818 - the public name
    """The rules do not allow this action now. The game is unchanged.

    >>> mp.Game(["Asha", "Rafi"]).apply("buy")
    Traceback (most recent call last):
    monopoly_panel.errors.IllegalAction: Nothing is for sale now.
    """


class DataError(RefusalError):
    """A mistake in data: `source` is the file and `key` the place in it, where known."""

    def __init__(self, reason: Message, key: str = "", source: str = "") -> None:
        super().__init__(reason)
        self.key = key
        self.source = source

    @property
    def place(self) -> str:
        return "".join(f"{part}: " for part in (self.source, self.key) if part)

    @property
    def told(self) -> Message:
        what = self.place.removesuffix(": ")
        return Message("{what}: {why}", what=what, why=self.reason) if what else self.reason

    def __str__(self) -> str:
        return f"{self.place}{self.reason}"


class UnknownArgumentError(DataError, TypeError):
    """A function has no argument of this name."""


class UnknownNameError(DataError, KeyError):
    """No space or player has this name or number."""


class BoardError(DataError):
    """A board, its file or its code cannot be played.

    >>> mp.load_board("dhakka")
    Traceback (most recent call last):
    monopoly_panel.errors.BoardError: 'dhakka' is not known. Did you mean "dhaka"?
    """


class SaveError(DataError):
    """A saved game, or a position's code, cannot be opened.

    >>> mp.Game.load("lost.json")
    Traceback (most recent call last):
    monopoly_panel.errors.SaveError: lost.json: There is no such file.
    """


@contextmanager
def reported_as(kind: type[DataError], source: str = "") -> Iterator[None]:
    """Give each mistake found inside the block this type and, if it has none, this source."""
    try:
        yield
    except DataError as error:
        raise kind(error.reason, error.key, error.source or source) from None
