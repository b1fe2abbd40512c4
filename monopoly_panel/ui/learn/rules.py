"""How to Play."""

from monopoly_panel.engine.settings import Settings
from monopoly_panel.text.rulebook import SECTION_TITLES, rulebook
from monopoly_panel.ui.components.widgets import box, button, html, set_html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.screen import Screen, board_address, board_picker
from monopoly_panel.ui.visit import Visit


class HowToPlay(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        say, picker = self.say, board_picker(visit)
        self._texts = [html() for _ in SECTION_TITLES]
        sections = [
            box(
                "panel",
                text,
                button(
                    say("Try lesson {number}", number=number),
                    self.link("lesson", source=number, step=0),
                ),
            )
            for number, text in enumerate(self._texts, start=1)
        ]
        self.layout = box("page narrow", self.heading(say("How to Play")), picker, *sections)

    @follows("visit.board")
    def _draw_rules(self) -> None:
        self.publish(address={"screen": "rules"} | board_address(self.visit.board))
        settings = self.visit.lobby.settings if self.visit.lobby else Settings()
        for at, section in enumerate(rulebook(self.say, self.visit.board, settings)):
            set_html(
                self._texts[at],
                render("rules", self.say, sections=[section], first=at + 1, tag="h2"),
            )
