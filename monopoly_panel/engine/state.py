"""The complete state of a game at one moment."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.engine.events import Event, Payment
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.words import Phase

MIN_PLAYERS, MAX_PLAYERS = 2, 8
PLAYER_NAME_LENGTH = 24


@dataclass(slots=True)
class Player:
    seat: int
    name: str
    cash: int
    position: int = 0
    in_jail: bool = False
    jail_rolls: int = 0
    jail_cards: int = 0
    bankrupt: bool = False
    assets: frozenset[int] = frozenset()
    groups: tuple[frozenset[int], ...] = ()  # the whole colour groups among those, in board order

    def copy(self) -> "Player":
        return Player(*_PLAYER_FIELDS(self))


_PLAYER_FIELDS = attrgetter(*(item.name for item in fields(Player)))


@dataclass(slots=True)
class Auction:
    position: int
    opening: int
    price: int
    bidders: tuple[int, ...]  # those who have not passed, starting with the next to speak
    leader: int | None = None


@dataclass(frozen=True, slots=True)
class LeaveJail:
    """The move that follows the bail of a third failed roll."""

    seat: int


@dataclass(frozen=True, slots=True)
class BankAuction:
    """An asset of a bankrupt player, waiting for its auction."""

    position: int


Task = Payment | LeaveJail | BankAuction


@dataclass(slots=True)
class State:
    board: Board
    settings: Settings
    players: list[Player]
    luck: Luck
    decks: dict[str, deque[int]]
    owners: list[int | None] = field(default_factory=lambda: [None] * SIZE)
    buildings: list[int] = field(default_factory=lambda: [0] * SIZE)
    built: frozenset[int] = frozenset()  # the streets with any
    mortgaged: frozenset[int] = frozenset()
    jackpot: int = 0

    turn: int = 0
    may_roll: bool = True
    dice: tuple[int, int] | None = None
    doubles: int = 0
    turns: int = 1
    round: int = 1
    last_round: int = 0  # 0 while there is no limit
    moves: int = 0
    winner: int | None = None

    # Everyone's cash at the last few tenth rounds with no whole group. Old saves lack it.
    cash_marks: tuple[tuple[int, ...], ...] = field(default=(), compare=False)

    # One of these decisions is open, or a debtor's offer and their debt. The agenda waits.
    for_sale: int | None = None
    auction: Auction | None = None
    debt: Payment | None = None
    offer: Action | None = None
    agenda: list[Task] = field(default_factory=list)

    # Worked out from the above after each action.
    phase: Phase = Phase.ROLL
    waiting_on: int | None = 0
    events: list[Event] = field(default_factory=list, compare=False)

    def copy(self) -> "State":
        twin = State(*_STATE_FIELDS(self))
        twin.players = [player.copy() for player in self.players]
        twin.luck = self.luck.copy()
        twin.decks = {name: deck.copy() for name, deck in self.decks.items()}
        twin.owners = self.owners.copy()
        twin.buildings = self.buildings.copy()
        twin.auction = self.auction and replace(self.auction)
        twin.agenda, twin.events = self.agenda.copy(), []
        return twin

    def seats_from(self, seat: int) -> list[int]:
        """The seats that are still playing, in order, starting with this one."""
        players = self.players[seat:] + self.players[:seat]
        return [player.seat for player in players if not player.bankrupt]

    def set_owner(self, positions: Sequence[int], seat: int | None) -> None:
        """Change the assets' owner. Always use this, as it also updates `assets` and `groups`."""
        if not positions:
            return
        if (previous := self.owners[positions[0]]) is not None:
            giver = self.players[previous]
            giver.assets = giver.assets.difference(positions)
            giver.groups = tuple(filter(giver.assets.issuperset, giver.groups))
        for position in positions:
            self.owners[position] = seat
        if seat is not None:
            taker = self.players[seat]
            taker.assets = taker.assets.union(positions)
            if len(positions) > 1 or self.owns_family(taker, positions[0]):
                taker.groups = self.board.groups_in(taker.assets)

    def set_buildings(self, position: int, level: int) -> None:
        """Change a street's buildings. Always use this, as it also updates `built`."""
        self.buildings[position] = level
        if bool(level) != (position in self.built):
            self.built ^= {position}

    def owns_family(self, player: Player, position: int) -> bool:
        return self.board.family[position] <= player.assets

    def family_is_built(self, position: int) -> bool:
        return not self.board.family[position].isdisjoint(self.built)


_STATE_FIELDS = attrgetter(*(item.name for item in fields(State)))
