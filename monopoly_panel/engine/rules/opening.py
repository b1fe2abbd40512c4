"""Setting a game up."""

from collections import deque
from collections.abc import Sequence

from monopoly_panel.engine.board import ASSETS, DECKS, Board
from monopoly_panel.engine.events import Dealt, Event
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import Player, State

ASSETS_DEALT = 3


def new_state(names: Sequence[str], board: Board, settings: Settings, seed: int) -> State:
    """A new state, with everyone on GO with the starting money and both decks shuffled."""
    cash = settings.starting_money or board.start_money
    players = [Player(seat, name, cash) for seat, name in enumerate(names)]
    luck = Luck(seed)
    return State(
        board, settings, players, luck, shuffled_decks(board, luck), last_round=settings.round_limit
    )


def shuffled_decks(board: Board, luck: Luck) -> dict[str, deque[int]]:
    return {name: deque(luck.shuffled(name, range(len(board.deck(name))))) for name in DECKS}


def deal(state: State) -> None:
    """House rule: each player starts with three assets, free."""
    if state.settings.quick_start:
        seats = state.seats_from(0) * ASSETS_DEALT
        for seat, position in zip(seats, state.luck.shuffled("deal", ASSETS), strict=False):
            state.set_owner([position], seat)


def opening_events(start: State) -> list[Event]:
    """What happened before a game's first action."""
    dealt = start.players if start.settings.quick_start and not start.moves else []
    return [Dealt(player.seat, position) for player in dealt for position in sorted(player.assets)]
