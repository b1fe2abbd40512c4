"""Trade: what an offer comes to."""

from dataclasses import replace

from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.rules.mortgage import mortgage_value
from monopoly_panel.ui.components.choices import Row
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.deed import kind_words
from monopoly_panel.ui.table.dialogs.holdings import asset_row, price_and_rent


def terms(
    context: DialogContext,
    offer: Action,
    seat: int,
    lead: str = "",
    listed: bool = True,
    by_name: bool = False,
) -> str:
    """As that seat sees it. Without `listed` it has only the totals."""
    say, is_proposer = context.say, seat == offer.seat
    given, got = (offer.give, offer.take) if is_proposer else (offer.take, offer.give)
    name = context.state.players[seat].name
    titles = (say("You give"), say("You get"))
    if by_name:  # both players are at this screen
        titles = say("{player} gives", player=name), say("{player} gets", player=name)
    sides = [
        {
            "title": title,
            "rows": listed and _rows(context, bundle),
            "total": _total(context, bundle),
        }
        for title, bundle in zip(titles, (given, got), strict=True)
    ]
    effects = _completions(context, offer)
    return render("offer", say, lead=lead, sides=sides, effects=effects, listed=listed)


def _rows(context: DialogContext, bundle: Bundle) -> list[Row]:
    say = context.say
    rows = [
        replace(asset_row(context, asset), detail=price_and_rent(context, asset))
        for asset in context.state.board.sorted_assets(bundle.assets)
    ]
    if bundle.jail_cards:
        rows.append(Row("cards", say("Jail cards"), say.number(bundle.jail_cards)))
    if bundle.cash:
        rows.append(Row("cash", context.money(bundle.cash), say("Cash")))
    return rows


def _total(context: DialogContext, bundle: Bundle) -> str:
    """As net worth counts it: cash, and prices less mortgages."""
    state = context.state
    assets = [state.board.spaces[position] for position in bundle.assets]
    loans = sum(mortgage_value(asset) for asset in assets if asset.position in state.mortgaged)
    return context.money(bundle.cash + sum(asset.price for asset in assets) - loans)


def _completions(context: DialogContext, offer: Action) -> list[str]:
    """The colour groups that each side would complete."""
    state, lines = context.state, []
    for seat, gets, gives in (
        (offer.seat, offer.take, offer.give),
        (offer.to, offer.give, offer.take),
    ):
        player = state.players[seat]
        for group in state.board.completed(player.assets, gets.assets, gives.assets):
            words = kind_words(context.say, state, state.board.spaces[min(group)])
            lines.append(
                context.say("{player} would complete: {group}.", player=player.name, group=words)
            )
    return lines
