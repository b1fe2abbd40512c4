"""The first screen."""

from functools import partial

from monopoly_panel.text.names import TOKENS
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import box, button, html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.home.saves import continue_game
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.shell.preferences import Preferences
from monopoly_panel.ui.visit import Visit


class Home(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, address={"screen": "home"})
        say = self.say
        self._play = Choices(css_classes=["large"])
        others = {
            "rules": say("How to Play"),
            "saves": say("Saved games"),
            "editor": say("Board editor"),
            "made_by": say("Made By"),
        }
        self.layout = box(
            "page narrow",
            html(render("hero", say, tokens=list(TOKENS))),
            self._play,
            box(
                "pair",
                button(say("Play online"), self.link("online"), "large"),
                button(say("Learn"), self.link("course"), "large"),
            ),
            box("pair", *(button(label, self.link(screen)) for screen, label in others.items())),
            Preferences(visit),
        )

    @follows("visit.key")
    def _draw_ways_in(self) -> None:
        unfinished = self.visit.saves.unfinished_games() if self.visit.saves else []
        last = [
            Choice(
                self.say("Continue"), partial(continue_game, self.visit, game.id), style="primary"
            )
            for game in unfinished[:1]
        ]
        self._play.offer(
            [
                *last,
                Choice(self.say("Play here"), self.link("lobby"), style="" if last else "primary"),
            ]
        )


class MadeBy(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, address={"screen": "made_by"})
        credits_ = html(render("made_by", self.say), "panel")
        self.layout = box("page narrow", self.heading(self.say("Made By")), credits_)
