"""Trade: what one player would give."""

import param
from panel.viewable import Viewable, Viewer

from monopoly_panel.drawing.palette import GROUP_CSS
from monopoly_panel.drawing.scene import group_letter
from monopoly_panel.engine.actions import Bundle
from monopoly_panel.engine.state import Player
from monopoly_panel.fields import MAX_MONEY, parse_whole
from monopoly_panel.models.base import Model
from monopoly_panel.storage.items import Json
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.widgets import CheckBoxGroup, Select, box, html, text_field
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.holdings import price_and_rent

MAX_CARDS_LISTED, MAX_TYPED = 20, 40


class SideForm(Model, Viewer):
    cash = param.String(doc="As typed.")
    assets: param.ListSelector = param.ListSelector(
        default=[], doc="The positions that are ticked."
    )
    cards: param.Selector[int] = param.Selector(objects=[0], doc="How many jail cards.")

    def __init__(
        self, context: DialogContext, title: str, cash_label: str, cards_label: str
    ) -> None:
        super().__init__()
        self._context, self._purse = context, html()
        self._assets = CheckBoxGroup.from_param(self.param.assets, classes="deeds")
        self._cards = Select.from_param(self.param.cards, label=cards_label)
        cash = text_field(self.param.cash, label=cash_label, placeholder=context.say.number(0))
        heading = html(markup.text(title, tag="h3"))
        self._layout = box("tight", heading, self._purse, cash, self._cards, self._assets)

    def __panel__(self) -> Viewable:
        return self._layout

    def fill(self, player: Player, entered: Json) -> None:
        """With as much of what was `entered` as the player still has."""
        context, say, state = self._context, self._context.say, self._context.state
        assets = state.board.sorted_assets(player.assets)
        labels: dict[str, int] = {}
        for asset in assets:
            group = f"{group_letter(say, state.board, asset.position)} · " if asset.colour else ""
            label = f"{say.value(asset)}\n{group}{price_and_rent(context, asset)}"
            labels[f"{label} #{asset.position}" if label in labels else label] = asset.position
        most_cards = min(player.jail_cards, MAX_CARDS_LISTED)
        self.param.assets.objects = labels
        self.param.cards.objects = {say.number(count): count for count in range(most_cards + 1)}
        self.param.update(
            cash=str(entered.get("cash", "")),
            assets=[
                position for position in entered.get("assets", ()) if position in player.assets
            ],
            cards=min(entered.get("cards", 0), most_cards),
        )
        purse = say("{player} has {cash}", player=player.name, cash=context.money(player.cash))
        self._purse.object = markup.text(purse, "muted")
        self._cards.visible = state.settings.trade_jail_cards and player.jail_cards > 0
        stripes = "".join(
            f"label:nth-child({number}){{--stripe:{GROUP_CSS.get(asset.colour, 'var(--edge)')}}}"
            for number, asset in enumerate(assets, start=1)
        )
        self._assets.stylesheets = [stripes]

    def toggle(self, position: int) -> None:
        self.assets = sorted({*self.assets} ^ {position})

    def entered(self) -> Json:
        return {"cash": self.cash[:MAX_TYPED], "assets": list(self.assets), "cards": self.cards}

    def bundle(self) -> Bundle | None:
        """None while the cash is not a number."""
        cash = parse_whole(self.cash.strip().removeprefix(self._context.state.board.currency) or 0)
        if cash is None or not 0 <= cash <= MAX_MONEY:
            return None
        return Bundle(cash, tuple(self.assets), self.cards)
