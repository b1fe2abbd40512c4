"""What a player can ask to do. An Action that exists is well formed, though maybe not legal."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from monopoly_panel.engine.board import SIZE
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import IllegalAction
from monopoly_panel.fields import MAX_MONEY, unknown
from monopoly_panel.messages import Message, quoted

# Each verb, with the keys that it takes besides `seat` and `do`.
VERBS: dict[Verb, tuple[str, ...]] = {
    **dict.fromkeys((Verb.ROLL, Verb.END_TURN, Verb.PAY_BAIL, Verb.USE_JAIL_CARD), ()),
    **dict.fromkeys((Verb.BUY, Verb.AUCTION, Verb.SKIP), ()),
    Verb.BID: ("step",),
    Verb.PASS: (),
    **dict.fromkeys((Verb.BUILD, Verb.SELL, Verb.MORTGAGE, Verb.UNMORTGAGE), ("position",)),
    **dict.fromkeys((Verb.PAY_DEBT, Verb.BANKRUPT), ()),
    **dict.fromkeys((Verb.OFFER, Verb.COUNTER), ("to", "give", "take")),
    **dict.fromkeys((Verb.ACCEPT, Verb.DECLINE, Verb.CANCEL, Verb.RESIGN), ()),
    **dict.fromkeys((Verb.TIME_UP, Verb.FINISH), ()),
}
# These are the whole table's moves, though each is made in some seat's name.
TABLES_OWN = (Verb.TIME_UP, Verb.FINISH)
_DETAILS = ("position", "step", "to", "give", "take")


def _whole(key: str, value: Any, most: int = MAX_MONEY) -> int:
    if type(value) is int and 0 <= value <= most:
        return value
    if value is None:
        raise IllegalAction(Message('The action needs "{key}".', key=key))
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 0 <= int(value) <= most:
        raise IllegalAction(
            Message(
                '"{key}" must be a whole number from 0 to {most}, not {value}.',
                key=key,
                most=most,
                value=quoted(value),
            )
        )
    return int(value)


def _number_or_name(key: str, value: Any, most: int = MAX_MONEY) -> Any:
    """Only a game can tell what a name stands for, so it is kept until the action is played."""
    return str(value) if isinstance(value, str) else _whole(key, value, most)


def _with_keys(data: object, known: Iterable[str]) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise IllegalAction(
            Message("{value} is not a table of keys and values.", value=quoted(data))
        )
    for key in data:
        if key not in known:
            raise IllegalAction(unknown(key, known))
    return data


@dataclass(frozen=True, slots=True)
class Bundle:
    """What one side gives in a trade. Its assets are positions or names.

    >>> mp.Bundle(cash=500, assets=["Banani"])
    Bundle(cash=500, assets=('Banani',), jail_cards=0)
    """

    cash: int = 0
    assets: tuple[int, ...] = ()
    jail_cards: int = 0

    def __post_init__(self) -> None:
        listed: object = self.assets
        if not isinstance(listed, list | tuple | set | frozenset):
            raise IllegalAction(Message("{value} is not a list.", value=quoted(listed)))
        given = (_number_or_name("assets", position, SIZE - 1) for position in listed)
        assets = tuple(sorted(given, key=lambda asset: (isinstance(asset, str), asset)))
        if len(set(assets)) < len(assets):
            raise IllegalAction(Message("An asset is listed twice in the offer."))
        object.__setattr__(self, "assets", assets)
        object.__setattr__(self, "cash", _whole("cash", self.cash))
        object.__setattr__(self, "jail_cards", _whole("jail_cards", self.jail_cards))

    def __bool__(self) -> bool:
        return bool(self.cash or self.assets or self.jail_cards)

    @classmethod
    def from_dict(cls, data: object) -> "Bundle":
        """Read what `to_dict` writes."""
        return cls(**_with_keys(data, ("cash", "assets", "jail_cards")))

    def to_dict(self) -> dict[str, Any]:
        """As plain data."""
        cards = {"jail_cards": self.jail_cards} if self.jail_cards else {}
        return {"cash": self.cash, "assets": list(self.assets), **cards}


NOTHING = Bundle()


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Action:
    """One move by one player. Players and spaces are numbers or names.

    >>> mp.Action("Asha", "build", "Banani")
    Action(seat='Asha', do='build', position='Banani')
    >>> offer = mp.Action(0, "offer", to="Rafi", give=mp.Bundle(500), take=mp.Bundle(assets=[39]))
    """

    seat: int
    do: Verb
    # Each of these three is None unless the verb takes it.
    position: int
    step: int
    to: int
    give: Bundle
    take: Bundle
    # The engine plays it only once its names are numbers.
    has_names: bool = field(init=False, compare=False)

    def __init__(
        self,
        seat: int | str,
        do: str,
        position: int | str | None = None,
        step: int | None = None,
        to: int | str | None = None,
        give: Bundle | Mapping[str, Any] = NOTHING,
        take: Bundle | Mapping[str, Any] = NOTHING,
    ) -> None:
        if not isinstance(do, str) or do not in VERBS:
            raise IllegalAction(unknown(do, VERBS))
        object.__setattr__(self, "seat", _number_or_name("seat", seat))
        object.__setattr__(self, "do", Verb(do))
        keys = VERBS[self.do]
        for key, value in zip(_DETAILS, (position, step, to, give, take), strict=True):
            object.__setattr__(self, key, value)
            if key not in keys:
                if value is not None and value is not NOTHING:
                    raise IllegalAction(
                        Message('"{do}" does not take "{key}".', do=self.do, key=key)
                    )
            elif key not in ("give", "take"):
                most = SIZE - 1 if key == "position" else MAX_MONEY
                read = _whole if key == "step" else _number_or_name
                object.__setattr__(self, key, read(key, value, most))
            elif not isinstance(value, Bundle):
                object.__setattr__(self, key, Bundle.from_dict(value))
        given = (self.seat, self.position, self.to, *self.give.assets[-1:], *self.take.assets[-1:])
        object.__setattr__(self, "has_names", str in map(type, given))

    def __repr__(self) -> str:
        return f"Action({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Action":
        """Read what `to_dict` writes."""
        given = _with_keys(data, ("seat", "do", *_DETAILS))
        for key in ("seat", "do"):
            if key not in given:
                raise IllegalAction(Message('The action needs "{key}".', key=key))
        return cls(**given)

    def to_dict(self) -> dict[str, Any]:
        """As plain data."""
        data: dict[str, Any] = {"seat": self.seat, "do": str(self.do)}
        for key in VERBS[self.do]:
            value = getattr(self, key)
            data[key] = value.to_dict() if isinstance(value, Bundle) else value
        return data


# Actions never change, so code that makes millions of them shares one of each.
shared_action = cache(Action)
