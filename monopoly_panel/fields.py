"""Validates plain data as people type it, and reports where it is wrong."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import wraps
from inspect import cleandoc, signature
from typing import Any, NoReturn, Self, TypeVar, cast

from monopoly_panel.errors import DataError, UnknownArgumentError
from monopoly_panel.letters import count_letters, with_dollars
from monopoly_panel.messages import Message, quoted

MAX_MONEY = 10**12
# Plain digits, or groups as in 1,500,000 and 15,00,000. \d matches the digits of every script.
_WHOLE = re.compile(r"[+-]?(\d{1,18}|\d{1,3}([, _]\d{2,3}){0,5}[, _]\d{3})(\.[0\u09e6]{1,2})?")
_SIGN = r"(?:\$|tk\.?|taka|bdt|টাকা)"
_CURRENCY = re.compile(rf"(?i)(?:^|(?<=^[+-])){_SIGN} ?| ?(?:{_SIGN}|/-)$")
UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # controls and surrogates
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SPELLINGS = {"color": "colour"}
MAX_CODE_POINTS_IN_A_LETTER = 8
MISSING, EMPTY = Message("This is missing."), Message("It cannot be empty.")
Known = TypeVar("Known", bound=str)
Function = TypeVar("Function", bound=Callable[..., Any])


def _plain_figure(text: str) -> str:
    """A typed number without its currency, and with plain signs."""
    text = unicodedata.normalize("NFKC", text[:64]).strip().replace("\N{MINUS SIGN}", "-")
    return _CURRENCY.sub("", with_dollars(text))


def parse_whole(value: object) -> int | None:
    """The whole number in 1500, 1500.0, "1,500", "৳1500" or "১৫০০"; None if there is none."""
    if isinstance(value, bool):
        return None
    if hasattr(value, "__index__"):
        return int(value.__index__())
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if not isinstance(value, str):
        return None
    if not _WHOLE.fullmatch(text := _plain_figure(value)):
        return None
    return int(re.sub(r"[, _]", "", text.partition(".")[0]))


def plain_word(text: str) -> str:
    """One spelling for "Light Blue", "light-blue" and "LIGHT_BLUE"."""
    word = re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", text).strip().casefold())
    return _SPELLINGS.get(word, word)


def unknown(word: object, known: Iterable[str]) -> Message:
    """A message that a word is not allowed, with the closest match if it looks like a typo."""
    names = list(known)
    near = get_close_matches(plain_word(word[:60]), names, n=1) if isinstance(word, str) else []
    if near:
        return Message(
            '{word} is not known. Did you mean "{near}"?', word=quoted(word), near=near[0]
        )
    return Message(
        "{word} is not known. Use one of: {known}.", word=quoted(word), known=", ".join(names)
    )


def suggesting(function: Function) -> Function:
    """Decorate a function so that a misspelt keyword's error suggests the closest name."""
    known = [name for name in signature(function).parameters if name != "self"]

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        for name in named:
            if name not in known:
                raise UnknownArgumentError(unknown(name, known))
        return function(*arguments, **named)

    return cast(Function, call)


class Field:
    """A value and the key that leads to it, such as `players[1].cash`."""

    __slots__ = ("key", "value")
    is_stored = False

    def __init__(self, value: object, key: str = "") -> None:
        self.value = value
        self.key = key

    def fail(self, reason: Message) -> NoReturn:
        raise DataError(reason, self.key)

    def child(self, name: str, value: object = None) -> Self:
        return type(self)(value, f"{self.key}.{name}" if self.key else name)

    def otherwise(self, default: object) -> Self:
        """This field, or a default if it was left out."""
        return self if self.given else type(self)(default, self.key)

    @property
    def given(self) -> bool:
        return self.value is not None

    def _expected(self, reason: Message) -> NoReturn:
        self.fail(reason if self.given else MISSING)

    def whole(self, least: int = 0, most: int = MAX_MONEY) -> int:
        number = parse_whole(self.value)
        if number is None:
            self._expected(Message("{value} is not a whole number.", value=quoted(self.value)))
        if not least <= number <= most:
            self.fail(
                Message(
                    "It must be from {least} to {most}, not {value}.",
                    least=least,
                    most=most,
                    value=quoted(number),
                )
            )
        return number

    def whole_or_none(self, least: int = 0, most: int = MAX_MONEY) -> int | None:
        return self.whole(least, most) if self.given else None

    def ruled(self, least: int, most: int) -> int:
        """A whole number within a rule's bounds. Stored data is exempt, as rules may change."""
        return self.whole() if self.is_stored else self.whole(least, most)

    def flag(self) -> bool:
        # NumPy's booleans are no ints, but like its other scalars they have an empty shape.
        is_number = isinstance(self.value, int) or getattr(self.value, "shape", None) == ()
        if is_number and self.value in (0, 1):
            return bool(self.value)
        if isinstance(self.value, str) and plain_word(self.value) in _FLAGS:
            return _FLAGS[plain_word(self.value)]
        self._expected(Message("{value} is not true or false.", value=quoted(self.value)))

    def text(self, most: int, *, may_be_empty: bool = False, has_lines: bool = False) -> str:
        """One line of text, unless it `has_lines`. A number is text too: a street may be 71."""
        if type(self.value) is int and 0 <= self.value < MAX_MONEY:
            return Field(str(self.value), self.key).text(most)
        if not isinstance(self.value, str):
            self._expected(Message("{value} is not text.", value=quoted(self.value)))
        text = (cleandoc(self.value) if has_lines else self.value).strip()
        if len(text) > MAX_CODE_POINTS_IN_A_LETTER * most or (
            not self.is_stored and len(text) > most and count_letters(text) > most
        ):
            self.fail(Message("It can have at most {most} characters.", most=most))
        text = re.sub(r"\r\n?", "\n", text) if has_lines else re.sub(r"[\t\r\n]+", " ", text)
        if UNSHOWABLE.search(text.replace("\n", " ")):
            self.fail(Message("It has a character that cannot be shown."))
        if not text and not may_be_empty:
            self.fail(EMPTY)
        return text

    def choice(self, known: Collection[Known]) -> Known:
        if isinstance(self.value, str) and (word := plain_word(self.value[:60])) in known:
            return next(choice for choice in known if choice == word)
        self._expected(unknown(self.value, known))

    def items(self, least: int = 0, most: int = 1000) -> list["Field"]:
        return list(self.each(least, most))

    def each(self, least: int, most: int) -> Iterator["Field"]:
        if not isinstance(self.value, list | tuple):
            self._expected(Message("{value} is not a list.", value=quoted(self.value)))
        count = len(self.value)
        if least == most != count:
            self.fail(Message("It needs {most} entries, not {count}.", most=most, count=count))
        if not least <= count <= most:
            self.fail(
                Message(
                    "It needs {least} to {most} entries, not {count}.",
                    least=least,
                    most=most,
                    count=count,
                )
            )
        return (type(self)(item, f"{self.key}[{index}]") for index, item in enumerate(self.value))

    def entries(self) -> list[tuple["Field", "Field"]]:
        """The keys and values of a table whose keys are data, such as positions."""
        if not isinstance(self.value, Mapping):
            self._expected(
                Message("{value} is not a table of keys and values.", value=quoted(self.value))
            )
        return [
            (self.child(name, key), self.child(name, value))
            for key, value in self.value.items()
            for name in [key[:40] if isinstance(key, str) and key.isprintable() else quoted(key)]
        ]

    def record(self, known: Collection[str]) -> dict[str, "Field"]:
        """A field for each known key, given or not. Any other key is a mistake."""
        found: dict[str, Field] = {}
        for key, value in self.entries():
            name = key.choice(known)
            if name in found:
                key.fail(Message("This is given twice."))
            found[name] = value
        return {name: found.get(name) or self.child(name) for name in known}

    def check_version(self, newest: int) -> None:
        """Refuse a format from the future. Call it first, as the other keys may have changed."""
        for key, value in self.entries():
            is_version = isinstance(key.value, str) and plain_word(key.value) == "version"
            if is_version and (version := value.whole(1)) > newest:
                value.fail(
                    Message(
                        "This is from a newer version of the game (format {version}; this one"
                        " reads up to {newest}). Upgrade monopoly-panel to open it.",
                        version=version,
                        newest=newest,
                    )
                )


class StoredField(Field):
    """A Field for data that the game wrote, which may predate a change of a rule or limit."""

    __slots__ = ()
    is_stored = True


def plain_name(name: str) -> str:
    """Normalise a name, as keyboards encode the same Bangla letters in several ways."""
    letters = unicodedata.normalize("NFKC", name)
    visible = "".join(letter for letter in letters if unicodedata.category(letter) != "Cf")
    return " ".join(visible.casefold().split())
