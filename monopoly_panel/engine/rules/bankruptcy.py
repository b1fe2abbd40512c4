"""Leaving the game: by a debt, or by resigning at any moment."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Payment, WentBankrupt
from monopoly_panel.engine.rules import auction, trade
from monopoly_panel.engine.rules.buildings import sell_levels
from monopoly_panel.engine.rules.ending import crown
from monopoly_panel.engine.rules.money import transfer
from monopoly_panel.engine.rules.mortgage import interest
from monopoly_panel.engine.state import BankAuction, LeaveJail, Player, State, Task
from monopoly_panel.engine.words import Cause, Reason, Stage, Verb


def go_bankrupt(state: State, player: Player, action: Action) -> None:
    """Go bankrupt to the creditor of an open debt, or else to the bank."""
    heir = state.debt.payee if state.debt and state.debt.payer == player.seat else None
    assets = sorted(player.assets)
    player.bankrupt = True
    state.events.append(WentBankrupt(player.seat, heir, action.do == Verb.RESIGN, assets))
    if heir is None:
        _return_to_bank(state, player, assets)
    else:
        _hand_over(state, player, state.players[heir], assets)
    player.in_jail, player.jail_rolls, player.jail_cards = False, 0, 0

    playing = state.seats_from(0)
    if len(playing) == 1:
        _finish(state, state.players[playing[0]])
    else:
        _drop_open_business(state, player)


def _hand_over(state: State, player: Player, heir: Player, assets: list[int]) -> None:
    """Buildings are sold, the heir gets the rest, and owes interest on the mortgages."""
    for position in assets:
        if state.buildings[position]:
            sell_levels(state, player, position, state.buildings[position])
    state.set_owner(assets, heir.seat)
    transfer(state, Payment(player.seat, heir.seat, player.cash, Reason.ESTATE))
    heir.jail_cards += player.jail_cards
    dues = {str(at): interest(state.board.spaces[at]) for at in assets if at in state.mortgaged}
    if owed := sum(dues.values()):
        state.agenda.insert(0, Payment(heir.seat, None, owed, Reason.INTEREST, None, dues))


def _return_to_bank(state: State, player: Player, assets: list[int]) -> None:
    """Each asset loses its owner, buildings and mortgage, and is auctioned if auctions are on."""
    transfer(state, Payment(player.seat, None, player.cash, Reason.ESTATE))
    state.mortgaged -= player.assets
    for position in assets:
        state.set_buildings(position, 0)
    state.set_owner(assets, None)
    if state.settings.auctions:
        queued = [task for task in state.agenda if isinstance(task, BankAuction)]
        others = [task for task in state.agenda if not isinstance(task, BankAuction)]
        state.agenda = [*queued, *map(BankAuction, assets), *others]


def _finish(state: State, winner: Player) -> None:
    """The winner pays any interest as far as their cash reaches."""
    for task in (state.debt, *state.agenda):
        if isinstance(task, Payment) and (task.reason, task.payer) == (
            Reason.INTEREST,
            winner.seat,
        ):
            amount = min(task.amount, winner.cash)
            transfer(state, Payment(winner.seat, None, amount, Reason.INTEREST, None, task.figures))
    crown(state, winner, Cause.LAST)


def _drop_open_business(state: State, player: Player) -> None:
    """Cancel the leaving player's charges, offer, purchase and bid."""
    state.agenda = [task for task in state.agenda if not _involves(task, player.seat)]
    if state.debt and _involves(state.debt, player.seat):
        state.debt = None
    if state.offer and player.seat in (state.offer.seat, state.offer.to):
        trade.close(state, Stage.CANCELLED)
    if state.turn == player.seat:
        state.for_sale = None
    if state.auction and player.seat in state.auction.bidders:
        auction.withdraw(state, player)


def _involves(task: Task, seat: int) -> bool:
    if isinstance(task, Payment):
        return seat in (task.payer, task.payee)
    return isinstance(task, LeaveJail) and task.seat == seat
