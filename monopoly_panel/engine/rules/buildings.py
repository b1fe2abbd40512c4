"""Houses and hotels."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import HOTEL, Space
from monopoly_panel.engine.events import Payment
from monopoly_panel.engine.rules.money import lacks_cash, transfer
from monopoly_panel.engine.rules.ownership import not_owned
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Reason
from monopoly_panel.messages import Message

BANK_HOUSES, BANK_HOTELS = 32, 12


def sale_value(street: Space) -> int:
    """Half of one house cost, rounded down."""
    return street.house_cost // 2


def bank_stock(state: State) -> tuple[int, int]:
    """The houses and hotels that the bank has left, under the house rule that limits them."""
    hotels = state.buildings.count(HOTEL)
    return BANK_HOUSES - (sum(state.buildings) - HOTEL * hotels), BANK_HOTELS - hotels


def check_build(state: State, player: Player, action: Action) -> Message | None:
    """Building needs the whole colour group, with none of it mortgaged."""
    street, group = state.board.spaces[action.position], state.board.family.get(action.position)
    if group is None or group not in player.groups:
        return not_owned(state, player, street.position) or _no_whole_group(street)
    if not group.isdisjoint(state.mortgaged):
        return Message("First lift the mortgages in the colour group of {place}.", place=street)
    if state.buildings[street.position] == HOTEL:
        return Message("{place} already has a hotel.", place=street)
    return (
        _uneven(state, street, +1)
        or _out_of_stock(state, street)
        or lacks_cash(state, player, street.house_cost)
    )


def _no_whole_group(asset: Space) -> Message:
    if asset.type != "street":
        return Message("Only streets can be built on.")
    return Message("Building needs the whole colour group of {place}.", place=asset)


def build(state: State, player: Player, action: Action) -> None:
    street = state.board.spaces[action.position]
    level = state.buildings[street.position] + 1
    state.set_buildings(street.position, level)
    figures = {"level": level}
    transfer(
        state, Payment(player.seat, None, street.house_cost, Reason.BUILD, street.position, figures)
    )


def check_sell(state: State, player: Player, action: Action) -> Message | None:
    street = state.board.spaces[action.position]
    if refusal := not_owned(state, player, street.position):
        return refusal
    if not state.buildings[street.position]:
        return Message("{place} has no building to sell.", place=street)
    return _uneven(state, street, -1)


def sell(state: State, player: Player, action: Action) -> None:
    sell_levels(state, player, action.position, levels_sold(state, action.position))


def levels_sold(state: State, position: int) -> int:
    """How many levels a sale removes: one, or more for a hotel if the bank lacks houses."""
    if state.settings.limited_buildings and state.buildings[position] == HOTEL:
        return max(1, HOTEL - max(0, bank_stock(state)[0]))
    return 1


def sell_levels(state: State, player: Player, position: int, levels: int) -> None:
    amount = levels * sale_value(state.board.spaces[position])
    state.set_buildings(position, state.buildings[position] - levels)
    figures = {"levels": levels, "level": state.buildings[position]}
    transfer(state, Payment(None, player.seat, amount, Reason.SELL, position, figures))


def _uneven(state: State, street: Space, change: int) -> Message | None:
    """House rule: build on a group's lowest street, and sell from its highest."""
    if state.settings.even_building:
        for other in sorted(state.board.family[street.position]):
            if (state.buildings[street.position] - state.buildings[other]) * change > 0:
                place = state.board.spaces[other]
                return Message("The group must stay even, so start with {place}.", place=place)
    return None


def _out_of_stock(state: State, street: Space) -> Message | None:
    if not state.settings.limited_buildings:
        return None
    houses, hotels = bank_stock(state)
    if state.buildings[street.position] == HOTEL - 1:
        return None if hotels > 0 else Message("The bank has no hotels left.")
    return None if houses > 0 else Message("The bank has no houses left.")
