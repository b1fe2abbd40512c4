"""A visitor's saved games."""

import math
from functools import partial

from monopoly_panel.models.model import Model, shown
from monopoly_panel.storage.documents import DAMAGED
from monopoly_panel.storage.games import Games, SaveSummary
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.download import File, file_name
from monopoly_panel.ui.components.things import Line
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.kept_list import KeptList, thumbnail
from monopoly_panel.ui.visit import Visit


def title_of(say: Language, card: SaveSummary) -> str:
    title = card.name or ", ".join(card.names) or card.id + Games.suffix
    return say("{name} (copy)", name=title) if card.is_copy else title


def detail_of(say: Language, card: SaveSummary) -> str:
    if card.is_damaged:
        return say(DAMAGED)
    if not card.names:
        return say("Opening…")
    stage = say("Finished") if card.is_over else say("Round {number}", number=card.round)
    return " · ".join([", ".join(card.names)] * bool(card.name) + [say.known(card.board), stage])


class Cards(Follower, Model):
    """Follows the folder. A save without a card is read in the background, once."""

    cards: list[SaveSummary] = shown("The newest first.", ())

    def __init__(self, visit: Visit, games: Games) -> None:
        super().__init__()
        self.visit, self._games = visit, games
        self._stamp: int | None = None
        self._is_reading = False

    @follows("visit.pulse")
    def _look(self) -> None:
        if self._stamp != self._games.stamp():
            self.read()

    def read(self) -> None:
        self._stamp = self._games.stamp()
        self.publish(cards=self._games.summaries(0))
        if not (self._is_reading or all(it.names or it.is_damaged for it in self.cards)):
            self._is_reading = True
            self.compute(partial(self._games.summaries, math.inf), self._take)

    def _take(self, cards: list[SaveSummary]) -> None:
        self._is_reading, kept = False, self._games.ids()
        self.publish(cards=[it for it in cards if it.id in kept])


class MyGames(KeptList):
    def __init__(self, visit: Visit, games: Games) -> None:
        super().__init__(visit, games, visit.say("Your games are saved here after every move."))
        self._games, self.listing = games, self.adopt(Cards(visit, games))

    def refresh(self) -> None:
        self.listing.read()
        self.draw()

    @follows("listing.cards", on_init=False)
    def _follow_cards(self) -> None:
        self.draw()

    def lines(self, most: int) -> list[Line]:
        return [*map(self._line, self.listing.cards[:most])]

    def deleted_lines(self, most: int) -> list[Line]:
        return [*map(self._line, self._games.deleted_summaries(most))]

    def rename(self, thing_id: str, name: str) -> None:
        self._games.rename(thing_id, name)

    def file(self, line: Line) -> File:
        return file_name(line.title.removesuffix(Games.suffix), ".json"), self._games.content(
            line.key
        )

    def _line(self, card: SaveSummary) -> Line:
        say, title = self.say, title_of(self.say, card)
        ways = {"game": (say("Continue"), {"game": card.id})} if card.can_go_on else {}
        if card.names and not card.is_damaged:
            ways["replay"] = say("Replay"), {"replay": card.id}
            if card.is_over:
                ways["review"] = say("Review"), {"replay": card.id, "review": "1"}
        choices = [
            self.choice(label, title, key, partial(self.visit.go_to, address))
            for key, (label, address) in ways.items()
        ]
        picture = thumbnail(tuple(card.colours), tuple(card.owners), tuple(card.positions))
        return Line(card.id, title, detail_of(say, card), card.saved, picture, card.name, choices)
