"""How to Play."""

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.text.rulebook import rulebook, section_titles
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.widgets import box, button, html
from monopoly_panel.ui.screen import BoardPicker, Screen, board_address
from monopoly_panel.ui.visit import Visit


class RulesScreen(Screen):
    picker = param.ClassSelector(
        class_=BoardPicker, allow_None=NoNone, doc="Whose rules these are."
    )

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, picker=BoardPicker(visit))
        self._settings = visit.lobby.model.settings

    def __panel__(self) -> Viewable:
        say, board = self.say, self.picker.param.board
        note = say("These are the rules with the settings that you chose in the lobby.")
        if self._settings == Settings():
            note = say("These are the default rules. A game's menu has those in force there.")
        sections = [
            box(
                "panel",
                html(param.bind(self._section, board, number)),
                button(
                    say("Try lesson {number}", number=number),
                    self.link("lesson", source=number, step=0),
                ),
            )
            for number, _ in enumerate(section_titles(say, self.picker.board), start=1)
        ]
        heading = self.heading(say("How to Play"))
        return box("page narrow", heading, self.picker, html(markup.text(note, "muted")), *sections)

    def _section(self, board: Board, number: int) -> str:
        section = rulebook(self.say, board, self._settings)[number - 1]
        return markup.render("rules", self.say, sections=[section], first=number, tag="h2")

    @param.depends("picker.board")
    def address(self) -> dict[str, str]:
        return board_address(self.picker.board)
