"""The screen of an offline game."""

from functools import partial
from typing import Any

import param

from monopoly_panel.background import in_turn
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Callback
from monopoly_panel.odds.chain import study
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import STANDS_IN, human_seats, seats_from_words, seats_in_words
from monopoly_panel.ui.components import Choice, ShareLink
from monopoly_panel.ui.routes import Address, Place
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.loading import read_save, replay_place, review_of
from monopoly_panel.ui.table.parts.offline import offline_parts, speed_field
from monopoly_panel.ui.table.parts.part import Buttons, Part
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit

MOVED_ON = Message("This game has gone on elsewhere. This is where it is now.")


async def load_game(visit: Visit, address: Address, progress: Progress) -> Place:
    try:
        offline = await read_save(visit, address["game"], progress)
    except RefusalError as error:
        return Place("saves", {"problem": error})
    return Place("table", {"offline": offline}) if offline else visit.opening


async def load_position(visit: Visit, address: Address, progress: Progress) -> Place:
    def at_a_table() -> OfflineGame:
        game = Game.from_code(address["position"])
        study(game.board)
        words = address.get("seats")
        return OfflineGame(game, seats_from_words(words, game) if words else human_seats(game))

    try:
        return Place("table", {"offline": await in_turn(at_a_table)})
    except RefusalError as error:
        return Place("saves", {"problem": error})


class OfflineScreen(TableScreen):
    game_id = param.String(doc="Names the autosave. It is empty until there is one.")

    def __init__(self, visit: Visit, offline: OfflineGame | None = None) -> None:
        """With no game, it shows the one that the visitor played last."""
        self.driver = visit.drivers.for_game(offline)
        super().__init__(visit, self.driver)
        if offline and (
            own := [seat.stands_in_for for seat in offline.seats if seat.stands_in_for]
        ):
            visit.tell(Message(STANDS_IN, names=own))
        self.side.append(speed_field(self.controls.context))

    def parts(self, context: DialogContext) -> list[Part]:
        visit, driver, home = self.visit, self.driver, self.home_button()

        def replay() -> Place:
            return replay_place(driver.offline, driver.game_id)

        to_replay = Choice(self.say("Replay"), lambda: visit.go_to(replay()))
        to_review = Choice(self.say("Review"), lambda: visit.go_to(partial(review_of, replay())))
        share = [Choice(self.say("Share this position"), partial(self._share, context))]
        links = Buttons(
            context,
            menu=[to_replay, *share * self.page.has_address, home],
            results=[to_review, to_replay, home],
        )
        return [*offline_parts(context, driver), links]

    def _share(self, context: DialogContext) -> None:
        title, seats = self.say("Share this position"), seats_in_words(self.model.seats)
        link = f"{self.visit.address}?seats={seats}&position={self.model.game.to_code()}"
        lead = self.say("Whoever opens the link gets a game of their own from here, with new dice.")
        buttons = ShareLink(self.say, url=link, text=self.say("What would you do here?"))
        context.show(lambda _: context.closable(title, context.body(lead=lead), form=buttons))

    def open(self) -> Callback:
        self.driver.visitor = self.page.visitor
        if self.visit.library:
            self.driver.save_in(self.visit.library)
        return super().open()

    def arguments(self) -> dict[str, Any]:
        return {"offline": None}

    @param.depends("game_id")
    def address(self) -> dict[str, str]:
        return {"game": self.game_id} if self.game_id else {}

    @param.depends("model.game")
    def stage(self) -> str:
        return str(id(self.model.game))

    @param.depends("model.revision", watch=True, on_init=True)
    def _follow_game_id(self) -> None:
        if self.game_id != self.driver.game_id:
            self.game_id = self.driver.game_id
            if self.game_id and self.visit.library:
                self.visit.library.note_opened("game", self.game_id)

    def poll(self) -> None:
        """Tabs of one process share their game. Those of another have only its save."""
        super().poll()
        if (autosave := self.driver.offline.autosave) and autosave.problem:
            autosave.save()  # another tab may have made room
        if autosave and autosave.is_behind:
            self.visit.go_to_address({"game": autosave.game_id})
            self.visit.tell(MOVED_ON)
