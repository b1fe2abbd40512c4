"""One player: what they have, where they stand, and how they got there."""

from dataclasses import dataclass, replace
from itertools import groupby

from monopoly_panel.drawing.palette import GROUP_CSS
from monopoly_panel.engine import events
from monopoly_panel.engine.rules.ending import by_wealth, net_worth
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Stage
from monopoly_panel.text.log import log_line
from monopoly_panel.ui.components import Choice, Row, Sheet
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.deed import buildings_words, kind_words
from monopoly_panel.ui.table.dialogs.holdings import rent_words

LINES_ON_A_PAGE = 25
# A long game's old events are played again to be read, which must not hold up the server.
EVENTS_SEARCHED = 1500


@dataclass(frozen=True)
class PortfolioDialog:
    seat: int
    until: int | None = None  # its history is of the events before this one; None for now

    def __call__(self, context: DialogContext) -> Sheet:
        say, player = context.say, context.state.players[self.seat]
        lines, reached = self._history(context)
        body = render(
            "portfolio",
            say,
            figures=_figures(context, player) if self.until is None else [],
            groups=_groups(context, player) if self.until is None else [],
            lines=lines,
        )
        earlier = replace(self, until=reached)
        more = [Choice(say("Earlier"), lambda: context.show(earlier), stamp=str(self.until))]
        return context.closable(player.name, body, rows=more if reached else [])

    def _history(self, context: DialogContext) -> tuple[list[str], int]:
        """The newest first, and the number of the oldest event that was looked at."""
        log, lines = context.model.all_events, list[str]()
        end = number = len(log) if self.until is None else self.until
        while number > max(0, end - EVENTS_SEARCHED) and len(lines) < LINES_ON_A_PAGE:
            number -= 1
            if self.seat in _parties(event := log[number]):
                lines.append(log_line(context.say, context.state, event))
        return lines, number


def _parties(event: events.Event) -> tuple[int | None, ...]:
    """Whose fortunes it changed."""
    match event:
        case events.Payment(payer, payee, amount) if amount:
            return payer, payee
        case events.Trade(Stage.ACCEPTED, seat, other) | events.WentBankrupt(seat, other):
            return seat, other
        case events.Jailed(seat) | events.Dealt(seat):
            return (seat,)
    return ()


def _figures(context: DialogContext, player: Player) -> list[tuple[str, str]]:
    say, state = context.say, context.state
    if player.bankrupt:
        return [(say("Standing"), say("Bankrupt"))]
    ranked = [other.seat for other in by_wealth(state)]
    standing = say(
        "Number {rank} of {count}", rank=ranked.index(player.seat) + 1, count=len(ranked)
    )
    place = state.board.names["in_jail"] if player.in_jail else state.board.spaces[player.position]
    return [
        (say("Net worth"), context.money(net_worth(state, player))),
        (say("Standing"), standing),
        (say("Cash"), context.money(player.cash)),
        (say("Where"), say.value(place)),
        *[(say("Jail cards"), say.number(player.jail_cards))] * bool(player.jail_cards),
    ]


def _groups(context: DialogContext, player: Player) -> list[tuple[Row, list[tuple[str, str]]]]:
    say, state, board = context.say, context.state, context.state.board
    assets = board.sorted_assets(player.assets)
    assets.sort(key=lambda asset: (not asset.colour, min(board.family[asset.position])))
    groups = []
    for family, members in groupby(assets, lambda asset: board.family[asset.position]):
        rents = []
        for asset in members:
            level = state.buildings[asset.position]
            name = say.value(asset) + (f" ({buildings_words(say, level)})" if level else "")
            rents.append((name, rent_words(context, asset)))
        count = say("holds {held} of {count}", held=len(rents), count=len(family))
        title, colour = kind_words(say, state, asset), GROUP_CSS.get(asset.colour, "")
        groups.append((Row("", title, count, colour), rents))
    return groups
