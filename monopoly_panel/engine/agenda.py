"""Carries play forward from one decision to the next."""

from monopoly_panel.engine.auction import open_auction
from monopoly_panel.engine.money import charge
from monopoly_panel.engine.state import BankAuction, LeaveJail, State, Task
from monopoly_panel.engine.turn import end_turn, leave_jail


def settle(state: State) -> None:
    """Do the work that needs no decision, then record who has to decide what."""
    while True:
        if state.winner is not None:
            state.phase, state.waiting_on = "over", None
        elif state.for_sale is not None:
            state.phase, state.waiting_on = "buy", state.turn
        elif state.debt:
            state.phase, state.waiting_on = "debt", state.debt.payer
        elif state.auction:
            state.phase, state.waiting_on = "auction", state.auction.bidders[0]
        elif state.offer:
            state.phase, state.waiting_on = "trade", state.offer.to
        elif state.agenda:
            _resume(state, state.agenda.pop(0))
            continue
        elif state.players[state.turn].bankrupt:
            end_turn(state, state.players[state.turn])
            continue
        else:
            state.phase, state.waiting_on = "roll" if state.may_roll else "end", state.turn
        return


def _resume(state: State, task: Task) -> None:
    match task:
        case BankAuction(position):
            open_auction(state, position, first_seat=0)
        case LeaveJail(seat):
            leave_jail(state, state.players[seat], "bail")
        case _:
            charge(state, task)
