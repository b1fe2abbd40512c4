"""The players, with their cash and holdings."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

import param
from markupsafe import Markup

from monopoly_panel.drawing.scene import face_of
from monopoly_panel.engine.board import Board
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.hosting.picture import Picture
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.views.view import View

_DRAWN = (
    *("name", "cash", "net_worth", "in_jail", "jail_cards"),
    *("bankrupt", "assets", "mortgaged", "tags"),
)


class PlayersView(View):
    """Each player of a table or a Game: their token, money and holdings, and whose turn it is.

    >>> players = mp.PlayersView(mp.play(["Asha", "Rafi"]), width=300)
    """

    title = param.String(doc="The list's name, for a screen reader.")
    tokens = param.List(item_type=str, doc="The HTML of each player's token.")
    rows = param.List(item_type=str, doc="The HTML of the rest of each player's row.")

    _esm = script("views/view.js", "views/players.js")

    def __init__(self, source: Any, **params: Any) -> None:
        super().__init__(source, **params)
        self._on_click: list[Callable[[int], object]] = []

    def on_click(self, callback: Callable[[int], object]) -> None:
        """It is called with the seat of the player who was pressed."""
        self._on_click.append(callback)

    def picture(self) -> Picture:
        return Picture(self.say, None, (super().picture().description,))

    def receive(self, data: Any) -> None:
        if type(data) is int and 0 <= data < len(self.model.seats):
            for callback in (*self._on_click, *(view.press_player for view in self._neighbours)):
                callback(data)

    @param.depends("model.seats", watch=True)
    def _draw_tokens(self) -> None:
        seats = enumerate(self.model.seats)
        tokens = [
            render("token", self.say, seat=index, token=seat.token, face=face_of(seat))
            for index, seat in seats
        ]
        self.param.update(title=self.say("Players"), tokens=tokens)

    @param.depends("model.revision", watch=True)
    def _draw_players(self) -> None:
        model = self.model
        # While a token walks, this does not give away where it will land.
        if not (model.moving and self.rows):
            active = model.winner if model.waiting_on is None else model.turn
            if model.players[model.turn].bankrupt and model.winner is None:  # the bank auctions
                active = model.waiting_on
            self.rows = [
                _row(self.say, model.board, player.seat == active, *_facts(player))
                for player in model.players
            ]


def _facts(player: PlayerModel) -> Iterator[object]:
    values = attrgetter(*_DRAWN)(player)
    return (tuple(value) if isinstance(value, list) else value for value in values)


@lru_cache(2048)
def _row(say: Language, board: Board, is_active: bool, *facts: object) -> str:
    player: Any = SimpleNamespace(**dict(zip(_DRAWN, facts, strict=True)))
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
