"""The table's menu, and the rules in force."""

from collections.abc import Callable, Sequence

from panel.viewable import Viewable

from monopoly_panel.text.rulebook import rulebook
from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.dialog import Sheet


def rules_dialog(desk: Desk) -> Sheet:
    sections = rulebook(desk.say, desk.state.board, desk.state.settings)
    body = render("rules", desk.say, sections=sections, first=1, tag="h3")
    return desk.closable(desk.say("How to Play"), body)


class MenuDialog:
    def __init__(self, form: Viewable, entries: Callable[[], Sequence[Choice]]) -> None:
        self._form, self._entries = form, entries

    def __call__(self, desk: Desk) -> Sheet:
        rules = Choice(desk.say("How to Play"), lambda: desk.open(rules_dialog))
        return desk.closable(desk.say("Menu"), form=self._form, rows=[rules, *self._entries()])
