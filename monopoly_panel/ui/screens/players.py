"""The players beside the board, with their cash and holdings."""

from functools import lru_cache

from markupsafe import Markup

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.state import Player
from monopoly_panel.models.table import Table
from monopoly_panel.text.language import Language
from monopoly_panel.ui.markup import render


def players_html(say: Language, table: Table) -> str:
    state = table.game.state
    rows = [
        {
            "name": player.name,
            "token": seat.token,
            "active": player.seat == (state.turn if state.winner is None else state.winner),
            "out": player.bankrupt,
            "cash": say("Bankrupt")
            if player.bankrupt
            else say.value(state.board.money(player.cash)),
            "tags": _tags(say, table, player),
            "chips": _chips(say, state.board, player.deeds, player.deeds & state.mortgaged),
        }
        for player, seat in zip(state.players, table.seats, strict=True)
    ]
    return render("players", say, players=rows)


def _tags(say: Language, table: Table, player: Player) -> list[str]:
    tags = [say(tag) for tag in table.tags(player.seat)]
    if player.in_jail:
        tags.append(say("in jail"))
    if player.jail_cards:
        tags.append(say("jail cards: {count}", count=player.jail_cards))
    return tags


@lru_cache(1024)
def _chips(say: Language, board: Board, deeds: frozenset[int], mortgaged: frozenset[int]) -> Markup:
    return Markup(render("chips", say, assets=board.sorted_assets(deeds), mortgaged=mortgaged))
