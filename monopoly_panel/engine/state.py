"""Everything that a game is at one moment."""

from collections import deque
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.engine.events import Event, Payment
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.settings import Settings

LEAST_PLAYERS, MOST_PLAYERS = 2, 8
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
    deeds: frozenset[int] = frozenset()

    def copy(self) -> "Player":
        return Player(*_PLAYER_FIELDS(self))


_PLAYER_FIELDS = attrgetter(*(it.name for it in fields(Player)))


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

    # At most one of these four decisions is open, and the agenda waits for it.
    for_sale: int | None = None
    auction: Auction | None = None
    debt: Payment | None = None
    offer: Action | None = None
    agenda: list[Task] = field(default_factory=list)

    # What the table remembers of past offers, each with the count of turns at the time.
    last_offer_turn: int = 0
    declined: dict[Action, int] = field(default_factory=dict)

    # Worked out from the above after each action.
    phase: str = "roll"
    waiting_on: int | None = 0
    events: list[Event] = field(default_factory=list, compare=False)

    def copy(self) -> "State":
        return replace(
            self,
            players=[player.copy() for player in self.players],
            luck=self.luck.copy(),
            decks={name: deck.copy() for name, deck in self.decks.items()},
            owners=self.owners.copy(),
            buildings=self.buildings.copy(),
            auction=self.auction and replace(self.auction),
            agenda=self.agenda.copy(),
            declined=self.declined.copy(),
            events=[],
        )

    def seats_from(self, seat: int) -> list[int]:
        """The seats that are still playing, in order, starting with this one."""
        players = self.players[seat:] + self.players[:seat]
        return [player.seat for player in players if not player.bankrupt]

    def set_owner(self, position: int, seat: int | None) -> None:
        """The one way that an asset changes hands, which keeps `owners` and `deeds` in step."""
        if (previous := self.owners[position]) is not None:
            self.players[previous].deeds -= {position}
        if seat is not None:
            self.players[seat].deeds |= {position}
        self.owners[position] = seat

    def owns_family(self, player: Player, position: int) -> bool:
        return self.board.family[position] <= player.deeds

    def family_is_built(self, position: int) -> bool:
        return any(map(self.buildings.__getitem__, self.board.family[position]))
