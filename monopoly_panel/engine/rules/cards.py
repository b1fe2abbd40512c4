"""Chance and Community Chest."""

from collections.abc import Callable

from monopoly_panel.engine.board import HOTEL, SIZE, STATIONS, UTILITIES, Card
from monopoly_panel.engine.events import CardDrawn, Payment
from monopoly_panel.engine.rules.jail import send_to_jail
from monopoly_panel.engine.rules.money import charge, transfer
from monopoly_panel.engine.rules.movement import move, steps_to_next
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Cause, Reason

CARDS_PER_ROLL = 4

# The cards that move a token: how far, given where it stands and the card's value.
STEPS: dict[str, Callable[[int, int], int]] = {
    "goto": lambda start, target: (target - start) % SIZE,
    "nearest": lambda start, _: steps_to_next(start, STATIONS),
    "nearest_utility": lambda start, _: steps_to_next(start, UTILITIES),
    "back": lambda _, count: -count,
}


def draw(state: State, player: Player, deck_name: str) -> Card | None:
    """Play the top card and put it at the bottom. Return it if it moved the token."""
    deck = state.decks[deck_name]
    index = deck[0]
    deck.rotate(-1)
    card = state.board.deck(deck_name)[index]
    state.events.append(CardDrawn(player.seat, deck_name, index))
    if card.action not in STEPS:
        EFFECTS[card.action](state, player, card)
        return None
    if steps := STEPS[card.action](player.position, card.value or 0):
        move(state, player, steps)
    return card if steps else None


def _money(state: State, player: Player, card: Card) -> None:
    amount = card.value or 0
    if amount < 0:
        charge(state, Payment(player.seat, None, -amount, Reason.CARD))
    else:
        transfer(state, Payment(None, player.seat, amount, Reason.CARD))


def _jail(state: State, player: Player, _card: Card) -> None:
    send_to_jail(state, player, Cause.CARD)


def _jail_card(_state: State, player: Player, _card: Card) -> None:
    player.jail_cards += 1


def _repairs(state: State, player: Player, card: Card) -> None:
    """Charge an amount for each house and another for each hotel."""
    levels = [state.buildings[position] for position in player.assets]
    hotels = levels.count(HOTEL)
    houses = sum(levels) - HOTEL * hotels
    figures = {"houses": houses, "hotels": hotels, "house": card.house, "hotel": card.hotel}
    amount = houses * card.house + hotels * card.hotel
    charge(state, Payment(player.seat, None, amount, Reason.REPAIRS, None, figures))


def _birthday(state: State, player: Player, card: Card) -> None:
    """Each other player pays, in seat order after the drawer."""
    guests = state.seats_from(player.seat)[1:]
    state.agenda[:0] = [
        Payment(guest, player.seat, card.value or 0, Reason.BIRTHDAY) for guest in guests
    ]


def _pay_each(state: State, player: Player, card: Card) -> None:
    """Each payment is a charge of its own, in seat order after the drawer."""
    others = state.seats_from(player.seat)[1:]
    state.agenda[:0] = [
        Payment(player.seat, other, card.value or 0, Reason.PAY_EACH) for other in others
    ]


EFFECTS: dict[str, Callable[[State, Player, Card], None]] = {
    "money": _money,
    "jail": _jail,
    "jailcard": _jail_card,
    "repairs": _repairs,
    "birthday": _birthday,
    "pay_each": _pay_each,
}
