"""Tips for a first game. Each shows once, when it matters, and none needs a click."""

from collections.abc import Callable
from functools import cached_property

import param
from panel.viewable import Viewable

from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Phase
from monopoly_panel.messages import N_
from monopoly_panel.storage.notes import Note
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Row
from monopoly_panel.ui.table.dialogs.auto_play import AutoPlayDialog
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.part import Part

_IN_DIALOGS = {
    Phase.BUY: N_("Buy when you can: a whole colour group doubles its rents, and lets you build."),
    Phase.AUCTION: N_(
        "Each button raises the price by that much. If you pass, you are out of this auction."
    ),
    Phase.DEBT: N_("Mortgage or sell first. You are bankrupt only if that is not enough."),
    Phase.TRADE: N_("Check whether it completes a colour group for them. You can ask for more."),
}
_BETWEEN_MOVES = {
    "build": N_("You have a whole group. Press Build: three houses raise the rent most."),
    "trade": N_("You lack one street of a group, and another player has it. Try Trade."),
    "deed": N_("Press any space to see its rents."),
    "quicker": N_("Too many taps? The table can end your turn and bid for you."),
}


def _lacks_a_rivals_street(state: State, player: Player) -> bool:
    lacking = (group - player.assets for group in state.board.groups)
    return any(len(rest) == 1 and state.owners[min(rest)] is not None for rest in lacking)


_MATTERS: dict[str, Callable[[State, Player], object]] = {
    "build": lambda _, player: player.groups,
    "trade": _lacks_a_rivals_street,
    "deed": lambda state, _: state.round > 1,
    "quicker": lambda state, _: state.round > 3,
}


class Tips(Part):
    def __init__(self, context: DialogContext) -> None:
        self._card = Choices(classes="tip", visible=False)
        self._tip, self._moment = "", (0, 0, Phase.OVER)
        super().__init__(context)

    @cached_property
    def _seen(self) -> Note:
        library = self.context.library
        return Note(library.notes if library else None, "tips")

    def later_cards(self) -> list[Viewable]:
        return [self._card]

    def dialog_heading(self) -> str:
        self._choose()
        words = None if self.context.opened else _IN_DIALOGS.get(self._tip)  # type: ignore[call-overload]
        return markup.text(self.say(words), "reminder") if words and self._is_decision else ""

    @property
    def _is_decision(self) -> bool:
        return self._tip == self.model.state.phase

    @param.depends("model.state", "model.moving", "context.pages", watch=True)
    def _choose(self) -> None:
        """A tip stays for as long as the decision that it is about."""
        state, me = self.model.state, self.context.me
        if self.model.moving or self._moment == (self.model.jump, state.turns, state.phase):
            return
        tip = ""
        if me and me.seat == state.waiting_on and self.context.pages:
            self._moment = self.model.jump, state.turns, state.phase
            due = (name for name, matters in _MATTERS.items() if matters(state, me))
            wanted = [state.phase] if state.phase in _IN_DIALOGS else due
            seen = self._seen.data
            tip = next((str(name) for name in wanted if name not in seen), "")
        if tip:
            self._seen.update(lambda seen: seen | {tip: True})
        self._show(tip)

    def _show(self, tip: str) -> None:
        if tip == self._tip:
            return
        say, self._tip, buttons = self.say, tip, []
        if words := _BETWEEN_MOVES.get(tip):
            row = Row(tip, say("Tip"), say(words), "var(--gold)")
            buttons = [Choice(say("Got it"), lambda: self._show(""), style="quiet", row=row)]
            if tip == "quicker":
                buttons = [Choice(say("Choose"), self._open_choices, row=row)]
        self._card.param.update(choices=buttons, visible=bool(buttons))

    def _open_choices(self) -> None:
        self._show("")
        self.context.show(AutoPlayDialog(self.context))
