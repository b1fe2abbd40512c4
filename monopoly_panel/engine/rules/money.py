"""All money moves through `transfer`."""

from monopoly_panel.engine.events import DebtOpened, Payment
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Reason
from monopoly_panel.messages import Message

FEEDS_JACKPOT = frozenset({Reason.TAX, Reason.CARD, Reason.REPAIRS, Reason.BAIL, Reason.LAST_BAIL})


def transfer(state: State, payment: Payment) -> None:
    """Move money that the payer is known to have."""
    if payment.payer is not None:
        state.players[payment.payer].cash -= payment.amount
    if payment.payee is not None:
        state.players[payment.payee].cash += payment.amount
    elif state.settings.jackpot and payment.reason in FEEDS_JACKPOT:
        state.jackpot += payment.amount
    state.events.append(payment)


def charge(state: State, payment: Payment) -> None:
    """Pay now, or open a debt if the charge is above the payer's cash."""
    assert payment.payer is not None
    cash = state.players[payment.payer].cash
    if payment.amount <= cash:
        transfer(state, payment)
    else:
        state.debt = payment
        state.events.append(DebtOpened(payment.payer, payment, cash))


def lacks_cash(state: State, player: Player, cost: int) -> Message | None:
    if cost <= player.cash:
        return None
    return Message(
        "That takes {cost}, and {player} has only {cash}.",
        cost=state.board.money(cost),
        player=player.name,
        cash=state.board.money(player.cash),
    )
