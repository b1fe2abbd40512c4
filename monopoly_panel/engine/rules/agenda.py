"""Carries play forward from one decision to the next."""

from monopoly_panel.engine.rules.auction import open_auction
from monopoly_panel.engine.rules.money import charge
from monopoly_panel.engine.rules.turn import end_turn, leave_jail
from monopoly_panel.engine.state import BankAuction, LeaveJail, State, Task
from monopoly_panel.engine.words import Cause, Phase

# Python 3.11 is slow to look a member up, and nearly every move ends in one of these.
_ROLL, _END = Phase.ROLL, Phase.END


def settle(state: State) -> None:
    """Do the work that needs no decision, then record who has to decide what."""
    while True:
        if state.winner is not None:
            state.phase, state.waiting_on = Phase.OVER, None
        elif state.for_sale is not None:
            state.phase, state.waiting_on = Phase.BUY, state.turn
        elif state.offer:
            state.phase, state.waiting_on = Phase.TRADE, state.offer.to
        elif state.debt:
            state.phase, state.waiting_on = Phase.DEBT, state.debt.payer
        elif state.auction:
            state.phase, state.waiting_on = Phase.AUCTION, state.auction.bidders[0]
        elif state.agenda:
            _resume(state, state.agenda.pop(0))
            continue
        elif state.players[state.turn].bankrupt:
            end_turn(state, state.players[state.turn])
            continue
        else:
            state.phase, state.waiting_on = _ROLL if state.may_roll else _END, state.turn
        return


def _resume(state: State, task: Task) -> None:
    match task:
        case BankAuction(position):
            open_auction(state, position, first_seat=0)
        case LeaveJail(seat):
            leave_jail(state, state.players[seat], Cause.LAST_BAIL)
        case _:
            charge(state, task)
