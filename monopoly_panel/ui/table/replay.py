"""The screen of a replay, and of a review."""

from collections.abc import Callable
from functools import partial

import param

from monopoly_panel.coach.review import Review
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.ui.components import Choice
from monopoly_panel.ui.maker.drafts import maker_for
from monopoly_panel.ui.routes import Address, Loader, Place
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.loading import read_save, replay_place, review_of, start_game
from monopoly_panel.ui.table.parts.part import Buttons, Part
from monopoly_panel.ui.table.parts.replay import ReplaySlider
from monopoly_panel.ui.table.parts.review import ReviewCards
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


async def load_replay(visit: Visit, address: Address, progress: Progress) -> Place:
    game_id, move, place = address["replay"], int(address.get("move", 0)), visit.opening
    try:
        offline = await read_save(visit, game_id, progress)
    except RefusalError as error:
        return Place("saves", {"problem": error})
    if offline is None and place.route == "replay":
        place.arguments["driver"].go_to(move)
    elif offline := offline or (visit.drivers.offline.offline if visit.drivers.offline else None):
        place = replay_place(offline, game_id, move)
    return await review_of(place, progress) if "review" in address else place


class ReplayScreen(TableScreen):
    def __init__(
        self,
        visit: Visit,
        driver: ReplayDriver,
        source: dict[str, str],
        back: Place | Loader | None = None,
        review: Review | None = None,
        companion: Callable[[Screen], object] | None = None,
    ) -> None:
        """`source` is the game's own address, and `back` leads to that game.

        `companion` is called with this screen, and can have it follow something more.
        """
        self.driver, self._source, self._back, self._review = driver, source, back, review
        self._companion = companion
        super().__init__(visit, driver, "with-card" if review else "")
        if companion:
            companion(self)

    def parts(self, context: DialogContext) -> list[Part]:
        driver, home = self.driver, Buttons(context, menu=[self.home_button()])
        links = ReplayLinks(context, self.visit, driver, self._back)
        slider = ReplaySlider(context, driver, is_first=self._review is None)
        if self._review:
            return [ReviewCards(context, driver, self._review, links.play_on), slider, links, home]
        arguments = {"source": self._source, "back": self._back, "companion": self._companion}
        here = Place("replay", {"driver": driver, **arguments})
        review = partial(self.visit.go_to, partial(review_of, here))
        to_review = Buttons(context, tools=[Choice(self.say("Review"), review, icon="coach")])
        return [slider, to_review, links, home]

    @param.depends("model.move")
    def address(self) -> dict[str, str]:
        review = {"review": "1"} if self._review else {}
        return self._source | review | {"move": str(self.model.move)}


class ReplayLinks(Part):
    """Back to the game, or on from this move in a copy or in a lesson."""

    def __init__(
        self,
        context: DialogContext,
        visit: Visit,
        driver: ReplayDriver,
        back: Place | Loader | None,
    ) -> None:
        super().__init__(context)
        self._visit, self._driver, self._back = visit, driver, back

    def main_button(self) -> Choice | None:
        if self._back is None:
            return None
        back = partial(self._visit.go_to, self._back)
        return Choice(self.say("Back to game"), back, style="primary", key="main")

    def tools(self) -> list[Choice]:
        say, context = self.say, self.context
        if self.model.winner is not None:
            results = Choice(say("Results"), partial(context.show, context.results), icon="crown")
            return [results] if self._back else []
        play_on = Choice(
            say("Play on from here"),
            self.play_on,
            say.reason(self._driver.why_not_play_on()),
            icon="go_on",
            note=say("in a copy"),
        )
        lesson = Choice(
            say("Make a lesson"),
            partial(context.attempt, self._make_lesson),
            full_name=say("Make a lesson from here"),
            icon="rename",
        )
        return [play_on, lesson]

    def play_on(self, seat: int | None = None) -> None:
        library, save = self._visit.library, self._driver.source.autosave
        name = library.games.summary(save.game_id).name if library and save else ""
        start_game(self._visit, self._driver.play_on(name, seat))

    def _make_lesson(self) -> None:
        step = {"text": "", "scenario": self._driver.scenario()}
        (maker := maker_for(self._visit, board=self.model.board, step=step)).save()
        self._visit.go("maker", maker=maker)
