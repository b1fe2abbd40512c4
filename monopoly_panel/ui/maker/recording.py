"""The screen on which a step's moves are played."""

from dataclasses import replace
from functools import partial

from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.models.recording import RecordingTable
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.widgets import bound_select, box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.table.commands.base import Commands
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class RecordingCommands(Commands):
    table: RecordingTable
    is_real_game = False

    def __init__(self, say: Language, table: RecordingTable, visit: Visit) -> None:
        super().__init__(say, table, visit)
        faces = {say("any"): 0} | {say.number(it): it for it in range(1, 7)}
        dice = box(
            "pair",
            bound_select(say("First die"), faces, table.param.first_die),
            bound_select(say("Second die"), faces, table.param.second_die),
        )
        self._words, self._buttons = Fragment(), Choices()
        self._done = Choice(say("Done"), partial(visit.go, "maker", maker=table.maker), key="done")
        self.cards = [box("panel lesson tight", self._words, dice, self._buttons)]

    def _take_back(self) -> Choice:
        none = "" if self.table.game.history else self.say("There is nothing to undo.")
        run = partial(self.context.attempt, self.table.take_back)
        return Choice(self.say("Take back"), run, none, stamp=self.table.stamp)

    def decision(self) -> Sheet | None:
        """A step may end with a decision open, which the next step then makes."""
        sheet = super().decision()
        stop = Choice(self.say("End the step here"), self._done.run, style="quiet")
        return sheet and replace(sheet, buttons=[*sheet.buttons, stop])

    def menu_entries(self) -> list[Choice]:
        return [self._take_back(), self._done]

    @follows("table.stamp")
    def _draw_card(self) -> None:
        words = self.say(
            "Moves so far: {count}. You play every seat. The learner will make {player}'s moves.",
            count=len(self.table.game.history),
            player=self.table.state.players[0].name,
        )
        self._words.put(markup=markup.text(words))
        self._buttons.offer([self._take_back(), self._done])


class RecordingScreen(TableScreen):
    def __init__(self, visit: Visit, maker: LessonMaker) -> None:
        super().__init__(visit, RecordingCommands(visit.say, RecordingTable(maker), visit))
        self.layout.css_classes = [*self.layout.css_classes, "with-card"]
        self.publish(address={"maker": maker.draft_id, "record": str(maker.step + 1)})
