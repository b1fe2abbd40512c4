"""A board: its spaces, its decks and its amounts of money. It never changes during a game."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from monopoly_panel.messages import Message, Money

SIZE = 40
GO, JAIL, PARKING, GO_TO_JAIL = 0, 10, 20, 30
HOTEL = 5
MAX_SUM = 10**9
STATIONS = (5, 15, 25, 35)
UTILITIES = (12, 28)
DECKS = ("chance", "chest")
# How a board is drawn. Each built-in board has its own, and any board may pick one.
LOOKS = ("dhaka", "bangladesh", "dhoni", "buet", "world", "ancient", "classic")
USUAL_JAIL = "Jail / Visit"
COLOURS = ("brown", "light_blue", "pink", "orange", "red", "yellow", "green", "dark_blue")

_NOT_STREETS = {
    GO: "go",
    JAIL: "jail",
    PARKING: "parking",
    GO_TO_JAIL: "go_to_jail",
    **dict.fromkeys((4, 38), "tax"),
    **dict.fromkeys((7, 22, 36), "chance"),
    **dict.fromkeys((2, 17, 33), "chest"),
    **dict.fromkeys(STATIONS, "station"),
    **dict.fromkeys(UTILITIES, "utility"),
}
LAYOUT = tuple(_NOT_STREETS.get(position, "street") for position in range(SIZE))
STREETS = tuple(position for position in range(SIZE) if LAYOUT[position] == "street")
ASSETS = tuple(sorted(STREETS + STATIONS + UTILITIES))

# What each type of space has besides its position, type and name.
SPACE_KEYS = {
    "street": ("colour", "group", "price", "house_cost", "rents"),
    "station": ("price", "rents"),
    "utility": ("price",),
    "tax": ("tax",),
}


@dataclass(frozen=True, slots=True)
class Space:
    position: int
    type: str
    name: str
    colour: str = ""
    group: int = 0
    price: int = 0
    house_cost: int = 0
    rents: tuple[int, ...] = ()
    tax: int = 0

    def __str__(self) -> str:
        return self.name

    def __index__(self) -> int:
        return self.position

    def to_dict(self) -> dict[str, Any]:
        keys = ("position", "type", "name", *SPACE_KEYS.get(self.type, ()))
        return {key: list(self.rents) if key == "rents" else getattr(self, key) for key in keys}


@dataclass(frozen=True, slots=True)
class Card:
    """A Chance or Community Chest card. It shows its `text`, or else its `story` and its effect."""

    action: str
    value: int | None = None
    house: int = 0
    hotel: int = 0
    story: str = ""
    text: str = ""
    times: int = 0  # what multiplies the rent, or a utility's roll; 0 for the ordinary rent

    def effect(self) -> dict[str, Any]:
        if self.action == "repairs":
            return {"action": self.action, "value": {"house": self.house, "hotel": self.hotel}}
        effect = {"action": self.action, "value": self.value, "times": self.times or None}
        return {key: value for key, value in effect.items() if value is not None}


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    id: str
    name: str
    currency: str
    salary: int
    start_money: int
    bail: int
    utility_multipliers: tuple[int, int]
    spaces: tuple[Space, ...]
    chance: tuple[Card, ...]
    chest: tuple[Card, ...]
    look: str = LOOKS[0]
    # Its corners and decks, for any sentence that mentions one.
    names: dict[str, Space | Message] = field(init=False, compare=False)
    # The positions of each colour group, in board order.
    groups: tuple[frozenset[int], ...] = field(init=False, compare=False)
    # For each asset, its colour group, or the stations, or the utilities.
    family: dict[int, frozenset[int]] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        members: dict[int, list[int]] = {}
        for position in STREETS:
            members.setdefault(self.spaces[position].group, []).append(position)
        groups = tuple(map(frozenset, members.values()))
        families = (*groups, frozenset(STATIONS), frozenset(UTILITIES))
        object.__setattr__(self, "names", _names_among(self.spaces))
        object.__setattr__(self, "groups", groups)
        object.__setattr__(self, "family", {at: family for family in families for at in family})

    def __repr__(self) -> str:
        return f"<Board {self.name!r}>"

    def __hash__(self) -> int:
        return hash((self.name, self.salary))

    def to_dict(self, *, stories: bool = False) -> dict[str, Any]:
        """Plain data. With `stories`, a card's story is separate, so its amounts can be edited."""

        def written(card: Card) -> dict[str, Any]:
            if stories and not card.text:
                return card.effect() | ({"story": card.story} if card.story else {})
            return card.effect() | {"text": self.card_text(card)}

        return {
            "id": self.id,
            "name": self.name,
            **({} if self.look == usual_look(self.id) else {"look": self.look}),
            "currency": self.currency,
            "salary": self.salary,
            "start_money": self.start_money,
            "bail": self.bail,
            "utility_multipliers": list(self.utility_multipliers),
            "spaces": [space.to_dict() for space in self.spaces],
            **{deck: [written(card) for card in self.deck(deck)] for deck in DECKS},
        }

    def translations(self, name: str) -> set[str]:
        """What else a space or a player with this name is called. The engine knows of nothing."""
        return set()

    def money(self, amount: int) -> Money:
        """An amount in the board's currency, which prints as "৳1,500"."""
        return Money(amount, self.currency)

    def deck(self, name: str) -> tuple[Card, ...]:
        """The cards of "chance" or "chest"."""
        return self.chance if name == "chance" else self.chest

    def groups_in(self, deeds: frozenset[int]) -> tuple[frozenset[int], ...]:
        """The colour groups that these assets complete."""
        return tuple(filter(deeds.issuperset, self.groups))

    def completed(
        self, deeds: frozenset[int], gets: Iterable[int], gives: Iterable[int]
    ) -> list[frozenset[int]]:
        """The colour groups that a trade would make whole."""
        after = deeds.union(gets).difference(gives)
        return [group for group in self.groups_in(after) if not group <= deeds]

    def sorted_assets(self, positions: Iterable[int]) -> list[Space]:
        """Streets in board order, then stations, then utilities."""
        assets = (self.spaces[position] for position in positions)
        return sorted(assets, key=lambda asset: (not asset.colour, asset.type, asset.position))

    def card_text(self, card: Card) -> str:
        """All that a card says."""
        return card.text or f"{card.story} {self.card_effect(card)}".strip()

    def card_effect(self, card: Card) -> Message:
        """What a card does, in words made from its numbers."""
        value = card.value or 0
        if card.action == "goto":
            return Message("Advance to {place}.", place=self.spaces[value])
        if card.action == "money" and value < 0:
            return Message("Pay {amount}.", amount=self.money(-value))
        if card.action == "back" and value == 1:
            return Message("Go back 1 space.")
        if card.action == "nearest" and card.times:
            return Message(
                "Advance to the next station, at {times} times its rent.", times=card.times
            )
        if card.action == "nearest_utility" and card.times:
            return Message(
                "Advance to the next utility, whose rent is {times} times your roll.",
                times=card.times,
            )
        amount, house, hotel = map(self.money, (value, card.house, card.hotel))
        return {
            "money": Message("Collect {amount}.", amount=amount),
            "birthday": Message("Collect {amount} from each player.", amount=amount),
            "pay_each": Message("Pay each player {amount}.", amount=amount),
            "repairs": Message(
                "Pay {house} for each house and {hotel} for each hotel.", house=house, hotel=hotel
            ),
            "back": Message("Go back {count} spaces.", count=value),
            "nearest": Message("Advance to the next station."),
            "nearest_utility": Message("Advance to the next utility."),
            "jail": Message("Go {to_jail}, with no salary.", **self.names),
            "jailcard": Message("Keep this card to get out of {jail} free.", **self.names),
        }[card.action]


def usual_look(board_id: str) -> str:
    """The look for a board that does not name one."""
    return board_id if board_id in LOOKS else LOOKS[0]


def _names_among(spaces: tuple[Space, ...]) -> dict[str, Space | Message]:
    """The names of the special spaces. The default jail is a word that can be inflected."""
    jail = spaces[JAIL]
    names: dict[str, Space | Message] = {
        kind: spaces[LAYOUT.index(kind)] for kind in ("go", "parking", "go_to_jail", *DECKS)
    }
    if jail.name == USUAL_JAIL:
        return names | {
            "jail": Message("jail"),
            "jail_title": Message("Jail"),
            "in_jail": Message("in jail"),
            "to_jail": Message("to jail"),
        }
    return names | {
        "jail": jail,
        "jail_title": jail,
        "in_jail": Message("in {place}", place=jail),
        "to_jail": Message("to {place}", place=jail),
    }
