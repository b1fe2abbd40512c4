"""Who wins, and when."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import LastRound, Won
from monopoly_panel.engine.rules.mortgage import mortgage_value
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Cause
from monopoly_panel.messages import Message


def net_worth(state: State, player: Player) -> int:
    """Cash, assets at their price less any mortgage, and buildings at their cost."""
    worth = player.cash
    for position in player.deeds:
        asset = state.board.spaces[position]
        worth += asset.price + state.buildings[position] * asset.house_cost
        if position in state.mortgaged:
            worth -= mortgage_value(asset)
    return worth


def crown(state: State, winner: Player, cause: Cause) -> None:
    state.winner = winner.seat
    state.for_sale = state.auction = state.debt = state.offer = None
    state.agenda.clear()
    state.events.append(Won(winner.seat, cause, net_worth(state, winner)))


def crown_richest(state: State) -> None:
    """At a limit the greatest net worth wins. Cash breaks a tie, and then the later seat."""
    playing = (player for player in state.players if not player.bankrupt)
    richest = max(playing, key=lambda player: (net_worth(state, player), player.cash, player.seat))
    crown(state, richest, Cause.RICHEST)


def check_time_up(state: State, _player: Player, _action: Action) -> Message | None:
    if not state.settings.time_limit:
        return Message("This game has no time limit.")
    return Message("This is already the last round.") if state.round == state.last_round else None


def time_up(state: State, _player: Player, _action: Action) -> None:
    """The table's clock says so. The round is played out, so that all have had as many turns."""
    state.last_round = state.round
    state.events.append(LastRound())
