"""What a part of a table's controls can add."""

from collections.abc import Sequence

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.models.base import Model
from monopoly_panel.models.game import GameModel
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.table.dialogs.auction import AuctionDialog
from monopoly_panel.ui.table.dialogs.context import DialogContext, DialogMaker
from monopoly_panel.ui.table.dialogs.trade_form import TradeDialog


class Part(Model):
    """`TableControls` calls these methods again after every change. Override those you need."""

    context = param.ClassSelector(class_=DialogContext, allow_None=NoNone, doc="The viewer's.")
    model = param.ClassSelector(class_=GameModel, allow_None=NoNone, doc="The game.")

    def __init__(self, context: DialogContext) -> None:
        self.say = context.say
        super().__init__(context=context, model=context.model)

    def cards(self) -> list[Viewable]:
        """What stands above the row of tools. It is asked once."""
        return []

    def later_cards(self) -> list[Viewable]:
        """What stands below it. It is asked once."""
        return []

    def menu_fields(self) -> list[Viewable]:
        """Widgets for the menu. It is asked once."""
        return []

    def main_button(self) -> Choice | None:
        """The large button. A later part's takes the place of an earlier one's."""
        return None

    def tools(self) -> list[Choice]:
        return []

    def menu_buttons(self) -> list[Choice]:
        return []

    def results_buttons(self) -> list[Choice]:
        return []

    def decision_buttons(self) -> list[Choice]:
        return []

    def trade_buttons(self, form: TradeDialog) -> list[Choice]:
        return []

    def auction_buttons(self, form: AuctionDialog) -> list[Choice]:
        """They stand beside the field for a sum."""
        return []

    def hides_decision(self) -> bool:
        """Whether the viewer is spared the dialog for the decision that the game waits on."""
        return False

    def due_dialog(self) -> DialogMaker | None:
        """One that should open now, without a click."""
        return None

    def warning(self) -> str:
        """Words for the banner."""
        return ""

    def dialog_heading(self) -> str:
        """HTML that goes at the top of any dialog."""
        return ""

    def poll(self) -> None:
        """Look for what the visitor's other tabs have saved."""


class Buttons(Part):
    """Buttons that never change, such as links to other screens."""

    def __init__(
        self,
        context: DialogContext,
        tools: Sequence[Choice] = (),
        menu: Sequence[Choice] = (),
        results: Sequence[Choice] = (),
    ) -> None:
        super().__init__(context)
        self._tools, self._menu, self._results = list(tools), list(menu), list(results)

    def tools(self) -> list[Choice]:
        return self._tools

    def menu_buttons(self) -> list[Choice]:
        return self._menu

    def results_buttons(self) -> list[Choice]:
        return self._results
