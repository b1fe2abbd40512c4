"""The first screen."""

from monopoly_panel.text.palette import TOKENS
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.widgets import box, button, html
from monopoly_panel.ui.screens.screen import Screen
from monopoly_panel.ui.visit import Visit


class Home(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        say = self.say
        self.layout = box(
            "page narrow",
            html(render("hero", say, tokens=list(TOKENS))),
            button(say("Play here"), self.link("lobby"), "primary large"),
            box(
                "pair",
                button(say("Play online"), self.link("online"), "large"),
                button(say("Learn"), self.link("course"), "large"),
            ),
            box(
                "triple",
                button(say("Board editor"), self.link("editor")),
                button(say("How to Play"), self.link("rules")),
                button(say("Made By"), self.link("made_by")),
            ),
        )


class MadeBy(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        credits_ = html(render("made_by", self.say), "panel")
        self.layout = box("page narrow", self.heading(self.say("Made By")), credits_)
