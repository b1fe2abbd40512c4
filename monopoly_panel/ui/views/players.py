"""The players, with their cash and holdings."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from markupsafe import Markup

from monopoly_panel.engine.board import Board
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Data
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.views.view import View

_SHOWN = (
    *("name", "cash", "net_worth", "in_jail", "jail_cards"),
    *("bankrupt", "assets", "mortgaged", "tags"),
)


class PlayersView(View):
    """Each player of a table or a Game: their token, money and holdings, and whose turn it is."""

    title = Data("")
    tokens = Data([], doc="The HTML of each player's token.")
    rows = Data([], doc="That of the rest, which changes.")

    _esm = script("views/view.js", "views/players.js")

    def __init__(self, source: Any, **params: Any) -> None:
        super().__init__(source, **params)
        self._on_click: list[Callable[[int], object]] = []

    def on_click(self, callback: Callable[[int], object]) -> None:
        """It is called with the seat of the player who was pressed."""
        self._on_click.append(callback)

    def receive(self, data: Any) -> None:
        super().receive(data)
        if type(data) is int and 0 <= data < len(self.table.seats):
            for callback in (*self._on_click, *(it.press_player for it in self._neighbours)):
                callback(data)

    @follows("table.seats")
    def _draw_tokens(self) -> None:
        seats = enumerate(self.table.seats)
        tokens = [render("token", self.say, seat=at, token=it.token) for at, it in seats]
        self.put(title=self.say("Players"), tokens=tokens)

    @follows("table.players")
    def _follow_players(self) -> None:
        self.follow(self._draw_players, *(it.param[n] for it in self.table.players for n in _SHOWN))

    @follows("table.players", "table.board", "table.turn", "table.winner", "table.moving")
    def _draw_players(self) -> None:
        # While a token walks, this does not give away where it will land.
        table = self.table
        if table.moving and self.rows:
            return
        active = table.turn if table.winner is None else table.winner
        self.put(
            rows=[
                _row(self.say, table.board, seat == active, *_facts(player))
                for seat, player in enumerate(table.players)
            ],
        )


def _facts(player: PlayerModel) -> Iterator[object]:
    return (tuple(it) if isinstance(it, list) else it for it in attrgetter(*_SHOWN)(player))


@lru_cache(2048)
def _row(say: Language, board: Board, is_active: bool, *facts: object) -> str:
    player: Any = SimpleNamespace(**dict(zip(_SHOWN, facts, strict=True)))
    tags = [say(tag) for tag in player.tags]
    if player.in_jail:
        tags.append(say.value(board.names["in_jail"]))
    if player.jail_cards:
        tags.append(say("jail cards: {count}", count=player.jail_cards))
    cash = say("Bankrupt") if player.bankrupt else say.value(board.money(player.cash))
    chips = _chips(say, board, player.assets, player.mortgaged)
    worth = "" if player.bankrupt else say("worth {amount}", amount=board.money(player.net_worth))
    parts = {"cash": cash, "worth": worth, "tags": tags, "chips": chips}
    return render("player", say, player=player, active=is_active, **parts)


@lru_cache(1024)
def _chips(
    say: Language, board: Board, deeds: tuple[int, ...], mortgaged: tuple[int, ...]
) -> Markup:
    return Markup(render("chips", say, assets=board.sorted_assets(deeds), mortgaged=mortgaged))
