"""What a lobby decides before a game starts."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from monopoly_panel.engine.board import MAX_SUM
from monopoly_panel.fields import Field, parse_whole, suggesting
from monopoly_panel.messages import Message

TIMER_CHOICES = (0, 10, 20, 30, 45, 60)
MAX_LIMIT = 10_000
_BASICS = ("starting_money", "auctions", "turn_timer", "undo")
_BOX = (
    *("auctions", "even_building", "limited_buildings"),
    *("must_auction", "scaled_bids", "trade_jail_cards"),
)
PRESETS: dict[str, dict[str, Any]] = {
    "bangladeshi": {},
    "box": dict.fromkeys(_BOX, True),
    "full_box": dict.fromkeys((*_BOX, "trade_in_debt", "mortgage_in_auction", "free_bids"), True),
    "quick": {"quick_start": True, "scaled_bids": True, "time_limit": 30},
}


def starting_money_in(value: object) -> int | None:
    """A positive whole number, or None, which stands for the board's default."""
    number = parse_whole(value)
    return number if number is not None and 0 < number <= MAX_SUM else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The lobby's choices. Everything after `undo` is a house rule, off by default.

    >>> game = mp.Game(["Asha", "Rafi"], settings=mp.Settings(jackpot=True, round_limit=20))
    """

    starting_money: int | None = None
    auctions: bool = True
    turn_timer: int = 30
    undo: bool = True
    even_building: bool = False
    limited_buildings: bool = False
    must_auction: bool = False
    scaled_bids: bool = False
    jackpot: bool = False
    double_go: bool = False
    no_rent_in_jail: bool = False
    trade_jail_cards: bool = False
    trade_in_debt: bool = False
    mortgage_in_auction: bool = False
    free_bids: bool = False
    quick_start: bool = False
    round_limit: int = 0
    time_limit: int = 0

    def __post_init__(self) -> None:
        for option in fields(self):
            given = Field(getattr(self, option.name), option.name)
            object.__setattr__(self, option.name, _read(option.name, option.type, given))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Settings":
        """Read what `to_dict` writes."""
        return read_settings(Field(data, "settings"))

    @classmethod
    def preset(cls, name: str) -> "Settings":
        """The settings of "bangladeshi", "box", "full_box" or "quick"."""
        return cls().with_preset(name)

    def with_preset(self, name: str) -> "Settings":
        """These settings, with a preset's house rules in place of their own."""
        basics = {key: getattr(self, key) for key in _BASICS}
        return Settings(**basics | PRESETS[Field(name, "preset").choice(PRESETS)])

    def to_dict(self) -> dict[str, Any]:
        """As plain data."""
        return asdict(self)


Settings.__init__ = suggesting(Settings.__init__)  # type: ignore[method-assign]


def as_settings(given: Settings | Mapping[str, Any] | None) -> Settings:
    """Convert a caller's `settings=` argument to Settings."""
    return given if isinstance(given, Settings) else read_settings(Field(given, "settings"))


def read_settings(field: Field) -> Settings:
    kinds = {option.name: option.type for option in fields(Settings)}
    given = field.otherwise({}).record(kinds)
    return Settings(
        **{name: _read(name, kinds[name], item) for name, item in given.items() if item.given}
    )


def _read(name: str, kind: object, field: Field) -> Any:
    if name == "starting_money":
        return starting_money_in(field.value)
    if kind is bool:
        return field.flag()
    number = field.otherwise(0).whole(0, MAX_LIMIT)
    if name == "turn_timer" and number not in TIMER_CHOICES:
        field.fail(Message("The timer is 0 (off), 10, 20, 30, 45 or 60 seconds."))
    return number
