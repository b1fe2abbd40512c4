"""Going to jail and leaving it."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import JAIL
from monopoly_panel.engine.events import Freed, Jailed, Payment, StayedInJail
from monopoly_panel.engine.rules.money import charge, lacks_cash, transfer
from monopoly_panel.engine.state import LeaveJail, Player, State
from monopoly_panel.engine.words import Cause, Reason
from monopoly_panel.messages import Message

JAIL_TRIES = 3


def send_to_jail(state: State, player: Player, cause: Cause) -> None:
    """Move to position 10 with no salary, and no more rolls this turn."""
    player.position, player.in_jail, player.jail_rolls = JAIL, True, 0
    state.may_roll = False
    state.events.append(Jailed(player.seat, cause))


def free(state: State, player: Player, cause: Cause) -> None:
    player.in_jail, player.jail_rolls = False, 0
    state.events.append(Freed(player.seat, cause))


def fail_roll(state: State, player: Player) -> None:
    """After the third failed roll the player must pay bail, and then moves by that roll."""
    tries = player.jail_rolls + 1
    if tries < JAIL_TRIES:
        player.jail_rolls = tries
        state.events.append(StayedInJail(player.seat, tries))
    else:
        charge(state, Payment(player.seat, None, state.board.bail, Reason.LAST_BAIL))
        state.agenda.append(LeaveJail(player.seat))


def _not_jailed(state: State, player: Player) -> Message | None:
    if player.in_jail:
        return None
    return Message("{player} is not {in_jail}.", player=player.name, **state.board.names)


def check_bail(state: State, player: Player, _action: Action) -> Message | None:
    return _not_jailed(state, player) or lacks_cash(state, player, state.board.bail)


def pay_bail(state: State, player: Player, _action: Action) -> None:
    transfer(state, Payment(player.seat, None, state.board.bail, Reason.BAIL))
    free(state, player, Cause.BAIL)


def check_card(state: State, player: Player, _action: Action) -> Message | None:
    if player.in_jail and not player.jail_cards:
        return Message("{player} has no jail card.", player=player.name)
    return _not_jailed(state, player)


def use_card(state: State, player: Player, _action: Action) -> None:
    player.jail_cards -= 1
    free(state, player, Cause.CARD)
