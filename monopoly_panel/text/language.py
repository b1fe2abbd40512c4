"""A reader's language. One server has many readers, so there is no global one."""

import re
from datetime import date
from functools import cache
from itertools import count
from pathlib import Path

from babel import Locale
from babel.dates import format_date
from babel.messages import Message as Entry
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from monopoly_panel.engine.board import Board, Card, Space
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.messages import Measure, Message, Money
from monopoly_panel.text import bangla

CATALOGUES = Path(__file__).with_name("locales")
ENGLISH, BANGLA = "en", "bn"
_GAP = re.compile(rf"\{{(\w+)\}}({bangla.ENDING})?")
_REAL_PLACES = ("street", "station", "jail")  # one can be in these, and not only on their spaces
# Babel knows each locale's numbering system, but leaves its digits to us.
_ZEROS = {"beng": "০", "deva": "०", "arab": "٠", "arabext": "۰"}
_FORMULAS = re.compile(r"\{[^{}]*\}(?:, \{[^{}]*\})*")


def patterns_in(text: str) -> list[tuple[str, list[str]]]:
    """Split a text into sentences with numbered gaps, each with the formulas to fill them."""

    def pattern(sentence: str) -> str:
        gaps = count()
        return _FORMULAS.sub(lambda _: f"{{{next(gaps)}}}", sentence)

    return [
        (pattern(sentence), _FORMULAS.findall(sentence))
        for sentence in re.split(r"(?<=[.?]) ", text)
    ]


class Language:
    """Translates when called: `say("{player} wins!", player=name)`, or `say(message)`."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.locale = Locale.parse(code)
        entries = _read_catalogue(code)
        self._catalogue = {str(entry.id): str(entry.string) for entry in entries}
        self._of_boards = _translations(entries, "themes/")
        self._of_lessons = _translations(entries, "lessons/course/", "names")
        self._of_puzzles = _translations(entries, "puzzles")
        zero = ord(_ZEROS.get(self.locale.default_numbering_system, "0"))
        self._digits = {ord("0") + digit: zero + digit for digit in range(10)}
        self._grouping = self.locale.decimal_formats[None]

    def __call__(self, message: str | Message, /, **values: object) -> str:
        if isinstance(message, Message):
            return self(message.template, **message.values)
        template = self._catalogue.get(message, message)
        used = {key: values[key] for key in values if f"{{{key}}}" in template}
        if self.code != BANGLA:
            return template.format_map({key: self.value(value) for key, value in used.items()})
        return _GAP.sub(lambda gap: self.inflected(used[gap[1]], gap[2] or ""), template)

    def inflected(self, value: object, ending: str) -> str:
        """The value, joined to the ending that a Bangla sentence has after its placeholder."""
        words = self.value(value)
        if ending == bangla.ON_SPACE and isinstance(value, Space) and value.type in _REAL_PLACES:
            inflected = bangla.with_ending(words, "-এ")
            return words + ending if inflected.endswith("-এ") else inflected
        is_case = ending.startswith("-")
        return bangla.with_ending(words, ending) if is_case else words + ending

    @property
    def name(self) -> str:
        return self.locale.display_name or self.code

    def value(self, value: object) -> str:
        """Localise an amount, a number or a place. Any other text is a user's, and is unchanged."""
        match value:
            case Money():
                return value.written(self.number(abs(value.amount)))
            case Measure():
                exact = format_decimal(
                    value.rounded, self._grouping, self.locale, decimal_quantization=False
                )
                return value.written(self.digits(exact))
            case int() | float():
                return self.number(value)
            case Space():
                return self.known(value.name)
            case Message():
                return self(value)
            case list():
                return ", ".join(map(self.value, value))
        return str(value)

    def known(self, text: str) -> str:
        """Translate a board's text if a built-in board has it, or else return it unchanged."""
        return self._of_boards.get(text, text)

    def taught(self, text: str) -> str:
        """Translate a built-in lesson's text, or a lesson player's or a bot's name."""
        if text in self._of_lessons:
            return self._of_lessons[text]
        parts = patterns_in(text)
        if not all(pattern in self._of_puzzles for pattern, _ in parts):
            return text
        return " ".join(self._of_puzzles[pattern].format(*formulas) for pattern, formulas in parts)

    def names(self) -> dict[str, str]:
        """Its translations of what boards and lessons have, among them places and players."""
        return self._of_boards | self._of_lessons

    def number(self, number: float) -> str:
        if self.code == ENGLISH and isinstance(number, int):
            return f"{number:,}"
        return self.digits(format_decimal(number, self._grouping, locale=self.locale))

    def percent(self, share: float, places: int = 0) -> str:
        return self.digits(f"{100 * share:.{places}f}%")

    def date(self, moment: float) -> str:
        """In the server's time zone."""
        return self.digits(format_date(date.fromtimestamp(moment), "d MMMM y", locale=self.locale))

    def digits(self, text: str) -> str:
        return text.translate(self._digits)

    def card(self, board: Board, card: Card) -> str:
        return card.text or f"{self.known(card.story)} {self(board.card_effect(card))}".strip()

    def reason(self, reason: Message | None) -> str:
        return self(reason) if reason else ""

    def error(self, error: RefusalError) -> str:
        return (error.place if isinstance(error, DataError) else "") + self(error.reason)


def _read_catalogue(code: str) -> list[Entry]:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        entries = read_po(file)
    return [entry for entry in entries if entry.id and entry.string and not entry.fuzzy]


def _translations(entries: list[Entry], *sources: str) -> dict[str, str]:
    """The translations of the catalogue entries that come from these source files."""
    return {
        str(entry.id): str(entry.string)
        for entry in entries
        if any(file.startswith(sources) for file, _ in entry.locations)
    }


@cache
def language_codes() -> tuple[str, ...]:
    return (ENGLISH, *sorted({path.stem for path in CATALOGUES.glob("*.po")} - {ENGLISH}))


@cache
def language(code: str = ENGLISH) -> Language:
    if code not in language_codes():
        raise ValueError(f"The language must be one of {language_codes()}, not {code!r}.")
    return Language(code)


def spellings_of(name: str) -> set[str]:
    """Every language's spelling of a built-in name, given in any one of them."""
    return _spellings().get(name, set())


@cache
def _spellings() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for code in language_codes():
        for english, translated in language(code).names().items():
            found.setdefault(english, {english}).add(translated)
            found.setdefault(translated, found[english])
    return found


def preferred(accepted: str) -> str:
    """The first language that we have in a browser's list, such as "bn-BD,en;q=0.8"."""
    codes = (entry.split(";")[0].split("-")[0].strip().lower() for entry in accepted.split(","))
    return next((code for code in codes if code in language_codes()), ENGLISH)
