"""The buttons of a player's turn, and the parts that every real game has."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.words import Verb
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.table.dialogs.context import DialogContext, DialogMaker
from monopoly_panel.ui.table.dialogs.decisions import tools
from monopoly_panel.ui.table.parts.auto_play import AutoPlayer
from monopoly_panel.ui.table.parts.out import OutOfTheGame
from monopoly_panel.ui.table.parts.part import Part
from monopoly_panel.ui.table.parts.stalemate import Stalemate
from monopoly_panel.ui.table.parts.tips import Tips


class Turn(Part):
    """Roll dice and End turn; Build, Mortgage and Trade."""

    def main_button(self) -> Choice | None:
        say, context, state = self.say, self.context, self.model.state
        if state.winner is not None:
            return None
        seat = context.me.seat if context.me else state.turn
        label, verb, hotkey = say("End turn"), Verb.END_TURN, "e"
        # The label changes only once the token has stopped, which keeps the landing a surprise.
        if state.may_roll or seat != state.turn or self.model.moving:
            label, verb, hotkey = say("Roll dice"), Verb.ROLL, "r"
        return context.move(label, Action(seat, verb), "primary", key="main", hotkey=hotkey)

    def tools(self) -> list[Choice]:
        return tools(self.context)


class Ending(Part):
    """Opens the results once, when the game ends."""

    _announced = ""

    def due_dialog(self) -> DialogMaker | None:
        if self.model.winner is None or self._announced == self.model.stamp:
            return None
        self._announced = self.model.stamp
        return self.context.results


def game_parts(context: DialogContext) -> list[Part]:
    """For a real game, as opposed to a lesson or a replay."""
    parts = [Turn, OutOfTheGame, AutoPlayer, Stalemate, Ending, *[Tips] * bool(context.visit)]
    return [part(context) for part in parts]
