"""A sale to a rival that lets a debtor pay when mortgages cannot, if the house rules allow it."""

from monopoly_panel.bots.appraisal import Appraisal
from monopoly_panel.bots.cash import raised_by
from monopoly_panel.bots.trade import prices
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.state import Player, State


def rescue_offer(values: Appraisal, state: State, player: Player, memory: Memory) -> Action | None:
    """Offer the fewest assets for which a normal bot would pay enough, once in a turn."""
    debt = state.debt
    may_ask = state.settings.trade_in_debt and memory.last_offer_turn != state.turns
    if not (debt and may_ask) or (short := debt.amount - most_cash(state, player)) <= 0:
        return None
    free = [at for at in sorted(player.assets) if not state.family_is_built(at)]
    offers = []
    # The creditor would get it all for nothing, so only the others are asked.
    for seat in set(state.seats_from(0)) - {player.seat, debt.payee}:
        rival = state.players[seat]
        best_first = sorted(free, key=lambda at: -_above_bank(values, state, player, rival, (at,)))
        for count in range(1, len(free) + 1):
            give = tuple(sorted(best_first[:count]))
            if _above_bank(values, state, player, rival, give) >= short:
                price = _price(values, state, player, rival, give)
                offers.append((count, -price, prices.offer_of(player, rival, give, (), -price)))
                break
    ranked = (offer for *_, offer in sorted(offers, key=lambda entry: (*entry[:2], entry[2].to)))
    return next(
        (offer for offer in ranked if offer not in memory.declined and not refusal(state, offer)),
        None,
    )


def _price(
    values: Appraisal, state: State, seller: Player, buyer: Player, assets: tuple[int, ...]
) -> int:
    """What the buyer would pay while keeping some cash."""
    asked = prices.asking_price(values, state, buyer, seller, assets, ())
    return -prices.round_up(state, max(asked, -buyer.cash * 3 // 4))


def _above_bank(
    values: Appraisal, state: State, seller: Player, buyer: Player, assets: tuple[int, ...]
) -> int:
    loan = raised_by(state, [at for at in assets if at not in state.mortgaged])
    return _price(values, state, seller, buyer, assets) - loan
