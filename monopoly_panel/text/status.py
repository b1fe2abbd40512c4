"""One sentence on what happens now."""

from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Phase
from monopoly_panel.text.language import Language
from monopoly_panel.text.log import event_values


def status_line(say: Language, state: State) -> str:
    if state.waiting_on is None:
        return say("{player} wins!", player=state.players[state.winner or 0].name)
    player, board = state.players[state.waiting_on], state.board
    name = player.name
    if state.for_sale is not None:
        return say("{player} may buy {place}.", player=name, place=board.spaces[state.for_sale])
    if state.auction:
        place, price = board.spaces[state.auction.position], board.money(state.auction.price)
        return say(
            "{place} is at {price}. {player} bids or passes.", place=place, price=price, player=name
        )
    if state.offer:
        proposer = state.players[state.offer.seat].name
        return say("{player} is considering {other}'s offer.", player=name, other=proposer)
    if state.debt:
        return say("{payer} owes {payee} {amount}.", **event_values(state, state.debt))
    if state.phase == Phase.END:
        return say("{player} may build or trade, then ends the turn.", player=name)
    if player.in_jail:
        return say("{player} is {in_jail}, and chooses a way out.", player=name, **board.names)
    if state.doubles:
        return say("Doubles! {player} rolls again.", player=name)
    return say("{player}'s turn to roll.", player=name)
