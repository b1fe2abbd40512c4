"""Who wins, and when."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import LastRound, Won
from monopoly_panel.engine.rules.mortgage import mortgage_value
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Cause
from monopoly_panel.messages import Message

ROUNDS_BETWEEN_MARKS, MARKS_KEPT = 10, 3
STALEMATE_ROUNDS = ROUNDS_BETWEEN_MARKS * (MARKS_KEPT - 1)


def net_worth(state: State, player: Player) -> int:
    """Cash, assets at their price less any mortgage, and buildings at their cost."""
    worth = player.cash
    for position in player.assets:
        asset = state.board.spaces[position]
        worth += asset.price + state.buildings[position] * asset.house_cost
        if position in state.mortgaged:
            worth -= mortgage_value(asset)
    return worth


def by_wealth(state: State) -> list[Player]:
    """Those still playing, by net worth. Cash breaks a tie, and then the later seat."""
    playing = (player for player in state.players if not player.bankrupt)
    return sorted(
        playing,
        key=lambda player: (net_worth(state, player), player.cash, player.seat),
        reverse=True,
    )


def crown(state: State, winner: Player, cause: Cause) -> None:
    state.winner = winner.seat
    state.for_sale = state.auction = state.debt = state.offer = None
    state.agenda.clear()
    state.events.append(Won(winner.seat, cause, net_worth(state, winner)))


def crown_richest(state: State, cause: Cause = Cause.RICHEST) -> None:
    crown(state, by_wealth(state)[0], cause)


def check_time_up(state: State, _player: Player, _action: Action) -> Message | None:
    if not state.settings.time_limit:
        return Message("This game has no time limit.")
    return Message("This is already the last round.") if state.round == state.last_round else None


def time_up(state: State, _player: Player, _action: Action) -> None:
    """Make this the last round, so that every player has had the same number of turns."""
    state.last_round = state.round
    state.events.append(LastRound())


def mark_cash(state: State) -> None:
    """Record everyone's cash at the start of every tenth round, to detect a stalemate."""
    marks = (*state.cash_marks, tuple(player.cash for player in state.players))
    has_group = any(player.groups for player in state.players)
    state.cash_marks = () if has_group else marks[-MARKS_KEPT:]


def is_stalemate(state: State) -> bool:
    """Nobody has a whole group, and everyone has more cash than 20 or more rounds ago."""
    return len(state.cash_marks) == MARKS_KEPT and all(
        player.bankrupt or (player.cash > then and not player.groups)
        for player, then in zip(state.players, state.cash_marks[0], strict=True)
    )


def check_finish(state: State, _player: Player, _action: Action) -> Message | None:
    return None if is_stalemate(state) else Message("Someone may still go bankrupt, so play on.")


def finish(state: State, _player: Player, _action: Action) -> None:
    """End a stalemate, once the players have agreed to."""
    crown_richest(state, Cause.STALEMATE)
