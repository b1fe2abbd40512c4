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


def keys_dialog(desk: Desk) -> Sheet:
    say = desk.say
    keys = {
        "R, E": (say("Roll dice"), say("End turn")),
        "B, A, S": (say("Buy"), say("Auction"), say("Skip")),
        "1–4, P": (say("Bid"), say("Pass")),
        "H, M, T": (say("Build"), say("Mortgage"), say("Trade")),
        "A, D": (say("Accept"), say("Decline")),
        "P, U": (say("Pay"), say("Use jail card")),
        "O, Esc": (say("OK"), say("Close")),
        "Z, C, Q": (say("Undo"), say("Coach"), say("Menu")),
    }
    note = say("Tab reaches everything. On the board and in the log, use the arrow keys.")
    return desk.closable(
        say("Keys"), desk.body(rows=[(", ".join(it), key) for key, it in keys.items()], note=note)
    )


class MenuDialog:
    def __init__(self, form: Viewable, entries: Callable[[], Sequence[Choice]]) -> None:
        self._form, self._entries = form, entries

    def __call__(self, desk: Desk) -> Sheet:
        rules = Choice(desk.say("How to Play"), lambda: desk.open(rules_dialog))
        keys = Choice(desk.say("Keys"), lambda: desk.open(keys_dialog))
        return desk.closable(
            desk.say("Menu"), form=self._form, rows=[rules, keys, *self._entries()]
        )
