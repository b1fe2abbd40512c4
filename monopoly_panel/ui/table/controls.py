"""One viewer's buttons and dialog, put together from the table's parts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.models.base import Callback, Model, Scheduler
from monopoly_panel.models.game import GameModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Dialog, Fragment, Sheet
from monopoly_panel.ui.components.preferences import Preferences
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.table.dialogs.auction import AuctionDialog
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.decisions import open_decision
from monopoly_panel.ui.table.dialogs.deed import DeedDialog
from monopoly_panel.ui.table.dialogs.menu import MenuDialog
from monopoly_panel.ui.table.dialogs.notices import Inbox
from monopoly_panel.ui.table.dialogs.portfolio import PortfolioDialog
from monopoly_panel.ui.table.dialogs.trade_form import TradeDialog
from monopoly_panel.ui.table.dialogs.winner import WinnerDialog
from monopoly_panel.ui.table.parts.part import Part


class TableControls(Model):
    context = param.ClassSelector(class_=DialogContext, allow_None=NoNone, doc="The viewer's.")
    model = param.ClassSelector(class_=GameModel, allow_None=NoNone, doc="The game.")
    inbox = param.ClassSelector(class_=Inbox, allow_None=NoNone, doc="Their notices.")
    picked = param.List(item_type=int, doc="The assets that are ticked in the open trade form.")
    is_reading = param.Boolean(allow_refs=True, doc='Whether the log has a "Why?" open.')

    def __init__(self, context: DialogContext, parts: Sequence[Part]) -> None:
        self.say, self.parts, in_app = context.say, parts, context.visit is not None
        self._auction = AuctionDialog(context, self._auction_buttons)
        super().__init__(context=context, model=context.model, inbox=Inbox(context))
        context.results = WinnerDialog(self._results_buttons)
        self.main = Choices(classes="main" if in_app else "large")
        self.tools, self.banner = Choices(classes="tools"), Fragment()
        self.dialog = Dialog("overlay" if in_app else "in-flow")
        self._passing = Fragment(self.inbox.param.passing, "over-board" if in_app else "")
        self._cards = [card for part in parts for card in part.cards()]
        self._later_cards = [card for part in parts for card in part.later_cards()]
        self._draw()

    def over_the_board(self) -> list[Viewable]:
        return [self.main, self._passing, self.dialog]

    def beside_the_board(self) -> list[Viewable]:
        return [*self._cards, self.tools, self.banner, *self._later_cards]

    def in_a_column(self) -> list[Viewable]:
        buttons = [self.banner, self.main, self.tools]
        return [*self._cards, *buttons, *self._later_cards, self._passing, self.dialog]

    def subscribe(self, schedule: Scheduler) -> Callback:
        """Automatic moves are made, and a dialog stops the timer, only while a page shows this."""

        def count(pages: int) -> None:
            self.context.pages += pages

        schedule(partial(count, 1))
        return partial(schedule, partial(count, -1))

    def poll(self) -> None:
        for part in self.parts:
            part.poll()

    def press_space(self, position: int) -> None:
        """It goes into the offer that is being composed, or else its deed is shown."""
        if not ((form := self._trade_form) and form.pick(position)):
            self.context.show(DeedDialog(position), replacing=DeedDialog | PortfolioDialog)

    def press_player(self, seat: int) -> None:
        self.context.show(PortfolioDialog(seat), replacing=DeedDialog | PortfolioDialog)

    @property
    def _trade_form(self) -> TradeDialog | None:
        top = self.context.opened[-1] if self.context.opened else None
        return top if isinstance(top, TradeDialog) else None

    @param.depends(
        *("model.revision", "inbox.unread", "is_reading"),
        *("context.opened", "context.refusal", "context.redraws", "context.pages"),
        watch=True,
    )
    def _draw(self) -> None:
        say, context = self.say, self.context
        sheet, main, warning = self._sheet(), self._main_button(), self._warning()
        if sheet and main and not main.why_not:
            main = replace(main, why_not=say("First finish with the open dialog."))
        menu = Choice(say("Menu"), self._open_menu, icon="menu", hotkey="q")
        self.main.choices = [main] if main else []
        self.tools.choices = [*(tool for part in self.parts for tool in part.tools()), menu]
        self.banner.markup = markup.text(warning, "banner warning")
        self.dialog.present(sheet and replace(sheet, body=self._heading(warning) + sheet.body))
        self.picked = form.picked if (form := self._trade_form) else []
        context.driver.set_dialog_open(self, bool((sheet or self.is_reading) and context.pages))

    def _main_button(self) -> Choice | None:
        context = self.context
        if button := next(filter(None, (part.main_button() for part in self.parts[::-1])), None):
            return button
        results = partial(context.show, context.results)
        is_over = self.model.winner is not None
        return (
            Choice(self.say("Results"), results, style="primary", key="main") if is_over else None
        )

    def _warning(self) -> str:
        own = self.say.reason(self.context.driver.problem) or self.context.refusal
        return own or next(filter(None, (part.warning() for part in self.parts)), "")

    def _heading(self, warning: str) -> str:
        """What a dialog would hide, and its reader must not miss."""
        model = self.model
        if model.countdown and model.countdown.idle and model.waiting_on in model.my_seats:
            warning = self.say("Time is running out: decide, or the game decides for you.")
        headings = (part.dialog_heading() for part in self.parts)
        return markup.text(warning, "banner warning") + "".join(headings)

    def _sheet(self) -> Sheet | None:
        """What the viewer opened comes first, then the notices, then the open decision."""
        context, parts = self.context, self.parts
        while context.opened:
            if sheet := context.opened[-1](context):
                form = self._trade_form
                more = [button for part in parts if form for button in part.trade_buttons(form)]
                return replace(sheet, buttons=[*sheet.buttons[:-1], *more, *sheet.buttons[-1:]])
            context.dismiss()
        # While a token walks, the rest of the page does not give away where it will land.
        if self.model.moving:
            return None
        if sheet := self.inbox.next_sheet():
            return sheet
        if dialog := next(filter(None, (part.due_dialog() for part in parts)), None):
            context.show(dialog)
            return dialog(context)
        if any(part.hides_decision() for part in parts):
            return None
        if (sheet := open_decision(context, self._auction)) is None:
            return None
        # On a small screen a decision covers the tools, and a keyboard cannot leave it.
        look = {"style": "icon-only corner", "icon": "menu", "hotkey": "q"}
        menu = Choice(self.say("More"), self._open_menu, **look)  # type: ignore[arg-type]
        more = [button for part in parts for button in part.decision_buttons()]
        return replace(sheet, buttons=[*sheet.buttons, *more, menu])

    def _open_menu(self) -> None:
        self.context.show(self._menu)

    @cached_property
    def _menu(self) -> MenuDialog:
        visit = self.context.visit
        fields = [field for part in self.parts for field in part.menu_fields()]
        preferences = [Preferences(self.say, visit.prefer, at_table=True)] if visit else []
        return MenuDialog(box("", *preferences, *fields), self._menu_buttons)

    def _menu_buttons(self) -> list[Choice]:
        return [button for part in self.parts for button in part.menu_buttons()]

    def _results_buttons(self) -> list[Choice]:
        return [button for part in self.parts for button in part.results_buttons()]

    def _auction_buttons(self) -> list[Choice]:
        return [button for part in self.parts for button in part.auction_buttons(self._auction)]
