"""Trade: what one player would give."""

from collections.abc import Callable

import panel as pn

from monopoly_panel.drawing.palette import GROUP_CSS
from monopoly_panel.engine.actions import Bundle
from monopoly_panel.engine.state import Player
from monopoly_panel.fields import MAX_MONEY, parse_whole
from monopoly_panel.storage.documents import Json
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.widgets import (
    box,
    html,
    on_change,
    set_html,
    styled,
    typed_in,
)
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.holdings import price_and_rent


class SideForm:
    """What one player would give."""

    def __init__(
        self, context: DialogContext, title: str, cash_label: str, cards_label: str
    ) -> None:
        self._context = context
        self._purse = html()
        self._assets = styled(pn.widgets.CheckBoxGroup, "deeds")
        self._cash = styled(
            pn.widgets.TextInput, label=cash_label, placeholder=context.say.number(0)
        )
        self._cards = styled(pn.widgets.Select, label=cards_label, options=[0])
        heading = html(markup.text(title, tag="h3"))
        self.layout = box("tight", heading, self._purse, self._cash, self._cards, self._assets)

    def watch(self, changed: Callable[..., None]) -> None:
        on_change(self._assets, changed)
        on_change(self._cards, changed)
        on_change(self._cash, changed, "value_input")

    def fill(self, player: Player, entered: Json) -> None:
        """With as much of what was `entered` as the player still has."""
        say, state = self._context.say, self._context.state
        assets = state.board.sorted_assets(player.deeds)
        labels: dict[str, int] = {}
        for asset in assets:
            label = f"{say.value(asset)}\n{price_and_rent(self._context, asset)}"
            labels[f"{label} #{asset.position}" if label in labels else label] = asset.position
        stripes = "".join(
            f"label:nth-child({at}){{--stripe:{GROUP_CSS.get(asset.colour, 'var(--edge)')}}}"
            for at, asset in enumerate(assets, start=1)
        )
        purse = say(
            "{player} has {cash}", player=player.name, cash=self._context.money(player.cash)
        )
        set_html(self._purse, markup.text(purse, "muted"))
        ticked = [it for it in entered.get("assets", ()) if it in player.deeds]
        self._assets.param.update(options=labels, value=ticked, stylesheets=[stripes])
        typed = str(entered.get("cash", ""))
        self._cash.param.update(value=typed, value_input=typed)
        counts = {say.number(count): count for count in range(min(player.jail_cards, 20) + 1)}
        tradable = state.settings.trade_jail_cards and player.jail_cards > 0
        cards = min(entered.get("cards", 0), len(counts) - 1)
        self._cards.param.update(options=counts, value=cards, visible=tradable)

    def toggle(self, position: int) -> None:
        self._assets.value = sorted({*self._assets.value} ^ {position})

    def entered(self) -> Json:
        cash = typed_in(self._cash)[:40]
        return {"cash": cash, "assets": list(self._assets.value), "cards": self._cards.value or 0}

    def bundle(self) -> Bundle | None:
        """None while the cash is not a number."""
        typed = typed_in(self._cash).strip().removeprefix(self._context.state.board.currency)
        cash = parse_whole(typed or 0)
        if cash is None or not 0 <= cash <= MAX_MONEY:
            return None
        return Bundle(cash, tuple(self._assets.value), self._cards.value or 0)
