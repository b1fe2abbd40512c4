"""How to Play."""

from monopoly_panel.engine.settings import Settings
from monopoly_panel.text.rulebook import rulebook, section_titles
from monopoly_panel.ui.components.widgets import box, button, html, set_html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.markup import render, text
from monopoly_panel.ui.screen import Screen, board_address, board_picker
from monopoly_panel.ui.visit import Visit


class HowToPlay(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        say, picker = self.say, board_picker(visit)
        self._texts = [html() for _ in section_titles(say, visit.board)]
        self._note = html()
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
        self.layout = box(
            "page narrow", self.heading(say("How to Play")), picker, self._note, *sections
        )

    @follows("visit.board")
    def _draw_rules(self) -> None:
        self.publish(address={"screen": "rules"} | board_address(self.visit.board))
        say, settings = self.say, self.visit.lobby.model.settings
        note = say("These are the rules with the settings that you chose in the lobby.")
        if settings == Settings():
            note = say("These are the default rules. A game's menu has those in force there.")
        set_html(self._note, text(note, "muted"))
        for at, section in enumerate(rulebook(self.say, self.visit.board, settings)):
            set_html(
                self._texts[at],
                render("rules", self.say, sections=[section], first=at + 1, tag="h2"),
            )
