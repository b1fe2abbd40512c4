"""How to Play."""

from monopoly_panel.engine.settings import Settings
from monopoly_panel.text.rulebook import SECTION_TITLES, rulebook
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.widgets import box, button, html, set_html
from monopoly_panel.ui.screens.screen import Screen, board_address, board_picker
from monopoly_panel.ui.visit import Visit


class HowToPlay(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        say, picker = self.say, board_picker(visit, self.request_refresh)
        self._texts = [html() for _ in SECTION_TITLES]
        sections = [
            box(
                "panel",
                text,
                button(
                    say("Try lesson {number}", number=number), self.link("lesson", source=number)
                ),
            )
            for number, text in enumerate(self._texts, start=1)
        ]
        self.layout = box("page narrow", self.heading(say("How to Play")), picker, *sections)

    @property
    def address(self) -> dict[str, str]:
        return {"screen": "rules"} | board_address(self.visit.board)

    def refresh(self) -> None:
        settings = self.visit.lobby.settings if self.visit.lobby else Settings()
        for at, section in enumerate(rulebook(self.say, self.visit.board, settings)):
            set_html(
                self._texts[at],
                render("rules", self.say, sections=[section], first=at + 1, tag="h2"),
            )
