"""Rolling, doubles, and passing the turn on."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Rolled, TurnStarted
from monopoly_panel.engine.rules import jail
from monopoly_panel.engine.rules.ending import ROUNDS_BETWEEN_MARKS, crown_richest, mark_cash
from monopoly_panel.engine.rules.landing import land
from monopoly_panel.engine.rules.movement import move
from monopoly_panel.engine.state import MAX_PLAYERS, Player, State
from monopoly_panel.engine.words import Cause

DOUBLES_TO_JAIL = 3
_TURN_STARTED = [TurnStarted(seat) for seat in range(MAX_PLAYERS)]


def roll(state: State, player: Player, _action: Action) -> None:
    """Doubles earn another roll, but not from jail, and the third goes to jail without moving."""
    state.dice = first, second = state.luck.roll()
    state.may_roll = again = first == second and not player.in_jail
    state.doubles = state.doubles + 1 if again else 0
    state.events.append(Rolled(player.seat, first, second, state.doubles))
    if player.in_jail:
        if first == second:
            leave_jail(state, player, Cause.DOUBLES)
        else:
            jail.fail_roll(state, player)
    elif state.doubles >= DOUBLES_TO_JAIL:
        jail.send_to_jail(state, player, Cause.DOUBLES)
    else:
        move(state, player, first + second)
        land(state, player)


def leave_jail(state: State, player: Player, cause: Cause) -> None:
    """Go free, and move by the roll that was just made."""
    assert state.dice
    jail.free(state, player, cause)
    move(state, player, sum(state.dice))
    land(state, player)


def end_turn(state: State, player: Player, _action: Action | None = None) -> None:
    """Play goes in seat order, and skips bankrupt players."""
    players = state.players
    seat = (player.seat + 1) % len(players)
    while players[seat].bankrupt:
        seat = (seat + 1) % len(players)
    if seat < player.seat:
        if state.round == state.last_round:
            crown_richest(state)
            return
        state.round += 1
        if not state.round % ROUNDS_BETWEEN_MARKS:
            mark_cash(state)
    state.turn, state.may_roll, state.doubles = seat, True, 0
    state.turns += 1
    state.events.append(_TURN_STARTED[seat])
