"""What a good player would do now, and the numbers behind it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from monopoly_panel.bots import cash
from monopoly_panel.bots.bot import Bot
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.rules.rent import rent_now
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.messages import N_, Message
from monopoly_panel.odds.chain import landing_shares

ROLLS_IN_A_TURN = 1 + 1 / 6 + 1 / 36
Reasons = Iterator[Message]


@dataclass(frozen=True)
class Advice:
    action: Action
    reasons: list[Message]


def advise(game: RememberedMatch) -> Advice:
    """For the seat that decides next. Like that player, the coach cannot see the dice to come."""
    bot, state = Bot("hard"), game.state
    action = bot.choose(game)
    player, explain = state.players[action.seat], _REASONS.get(action.do)
    reasons = [*explain(bot.strategy(game.board), state, player, action)] if explain else []
    return Advice(action, [*reasons, *_danger(state, player)])


def _danger(state: State, player: Player) -> Reasons:
    charges = [(chance, amount) for chance, amount in cash.charges_ahead(state, player) if amount]
    if not charges:
        yield Message("Your next roll cannot land on any rent or tax.")
        return
    yield Message(
        "Your next roll has a {chance}% chance of landing on rent or tax, {worst} at worst. The"
        " chance that it is more than your cash is {ruin}%.",
        chance=round(100 * sum(chance for chance, _ in charges)),
        worst=state.board.money(max(amount for _, amount in charges)),
        ruin=round(100 * sum(chance for chance, amount in charges if amount > player.cash)),
    )


def _asset(strategy: Normal, state: State, player: Player, _action: Action) -> Reasons:
    position = state.auction.position if state.auction else player.position
    board, family = state.board, state.board.family[position]
    yield Message(
        "{place} ends {share}% of all rolls, and you hold {mine} of the {size} in its set.",
        place=board.spaces[position],
        share=round(100 * landing_shares(board)[position], 1),
        mine=len(family & player.deeds),
        size=len(family),
    )
    yield Message(
        "Counting what it completes or blocks, it is worth about {worth} to you. Its price is"
        " {price}, and you have {cash}.",
        worth=board.money(strategy.worth(state, player, position)),
        price=board.money(board.spaces[position].price),
        cash=board.money(player.cash),
    )


def _building(_strategy: Normal, state: State, _player: Player, action: Action) -> Reasons:
    board, position = state.board, action.position
    street, before = board.spaces[position], rent_now(state, position)
    after = street.rents[state.buildings[position] + 1]
    yield Message(
        "Its rent goes from {before} to {after}.",
        before=board.money(before),
        after=board.money(after),
    )
    visits = landing_shares(board)[position] * ROLLS_IN_A_TURN * (len(state.seats_from(0)) - 1)
    if visits and after > before:
        rounds = round(street.house_cost / (visits * (after - before)))
        yield Message(
            N_("At {cost}, this building pays for itself in about {rounds} rounds.")
            if rounds > 1
            else N_("At {cost}, this building pays for itself in about a round."),
            cost=board.money(street.house_cost),
            rounds=rounds,
        )


def _trade(strategy: Normal, state: State, _player: Player, action: Action) -> Reasons:
    offer, values = state.offer or action, strategy.values
    for seat, gets, gives in (
        (offer.seat, offer.take, offer.give),
        (offer.to, offer.give, offer.take),
    ):
        side = state.players[seat]
        got, given = (
            it.cash + values.face_value(it.assets, state.mortgaged) for it in (gets, gives)
        )
        groups = values.bonus_change(side.deeds, gets.assets, gives.assets)
        yield Message(
            "For {player} it is worth {total}: {plain} in cash and prices, and {groups} in sets.",
            player=side.name,
            total=state.board.money(got - given + groups),
            plain=state.board.money(got - given),
            groups=state.board.money(groups),
        )


def _raising(_strategy: Normal, state: State, _player: Player, _action: Action) -> Reasons:
    yield Message("Of the ways to raise cash, this one gives up the least rent.")
    if state.phase == Phase.END:
        yield Message("The cash will earn more as a building.")


def _lifting(_strategy: Normal, _state: State, _player: Player, _action: Action) -> Reasons:
    yield Message("You have cash to spare, and a mortgaged asset earns nothing.")


def _hopeless(_strategy: Normal, state: State, player: Player, _action: Action) -> Reasons:
    most = state.board.money(most_cash(state, player))
    yield Message(
        "Selling and mortgaging everything would bring you only to {amount}.", amount=most
    )


def _jail(strategy: Normal, state: State, player: Player, _action: Action) -> Reasons:
    if player.in_jail and strategy.likes_jail(state, player):
        yield Message(
            "Rivals have built, so {jail} is the safest place. Your rents still come in.",
            **state.board.names,
        )
    elif player.in_jail:
        yield Message("Nothing out there is dangerous yet. A roll for doubles works 1 time in 6.")


def _resting(strategy: Normal, state: State, player: Player, _action: Action) -> Reasons:
    reserve = state.board.money(strategy.reserve(state, player))
    yield Message("Keep about {amount} for rents. Nothing else is worth doing now.", amount=reserve)


_REASONS: dict[Verb, Callable[[Normal, State, Player, Action], Reasons]] = {
    **dict.fromkeys((Verb.BUY, Verb.AUCTION, Verb.SKIP, Verb.BID, Verb.PASS), _asset),
    **dict.fromkeys((Verb.OFFER, Verb.ACCEPT, Verb.DECLINE), _trade),
    **dict.fromkeys((Verb.MORTGAGE, Verb.SELL), _raising),
    **dict.fromkeys((Verb.ROLL, Verb.PAY_BAIL, Verb.USE_JAIL_CARD), _jail),
    Verb.BUILD: _building,
    Verb.UNMORTGAGE: _lifting,
    Verb.BANKRUPT: _hopeless,
    Verb.END_TURN: _resting,
}
