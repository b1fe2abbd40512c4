"""The table's menu, and the rules in force."""

from collections.abc import Callable, Sequence

from panel.viewable import Viewable

from monopoly_panel.text.rulebook import rulebook
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext


def rules_dialog(context: DialogContext) -> Sheet:
    sections = rulebook(context.say, context.state.board, context.state.settings)
    body = render("rules", context.say, sections=sections, first=1, tag="h3")
    return context.closable(context.say("How to Play"), body)


def keys_dialog(context: DialogContext) -> Sheet:
    say = context.say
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
    return context.closable(
        say("Keys"),
        context.body(rows=[(", ".join(labels), key) for key, labels in keys.items()], note=note),
    )


class MenuDialog:
    def __init__(self, form: Viewable, entries: Callable[[], Sequence[Choice]]) -> None:
        self._form, self._entries = form, entries

    def __call__(self, context: DialogContext) -> Sheet:
        rules = Choice(context.say("How to Play"), lambda: context.show(rules_dialog))
        keys = Choice(context.say("Keys"), lambda: context.show(keys_dialog))
        return context.closable(
            context.say("Menu"), form=self._form, rows=[rules, keys, *self._entries()]
        )
