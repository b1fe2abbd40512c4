"""A visitor's saved games."""

import math
from functools import partial

import param

from monopoly_panel.models.base import Model
from monopoly_panel.storage.documents import DAMAGED
from monopoly_panel.storage.games import Games, SaveSummary
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components import Item
from monopoly_panel.ui.components.widgets import file_name
from monopoly_panel.ui.saved_items import File, SavedItems, thumbnail
from monopoly_panel.ui.visit import Visit


def title_of(say: Language, save: SaveSummary) -> str:
    title = save.name or ", ".join(save.names) or save.id + Games.suffix
    return say("{name} (copy)", name=title) if save.is_copy else title


def detail_of(say: Language, save: SaveSummary) -> str:
    if save.is_damaged:
        return say(DAMAGED)
    if not save.names:
        return say("Opening…")
    stage = say("Finished") if save.is_over else say("Round {number}", number=save.round)
    return " · ".join([", ".join(save.names)] * bool(save.name) + [say.known(save.board), stage])


class SaveList(Model):
    """A save that has no summary yet is read in the background, once."""

    summaries = param.List(item_type=SaveSummary, constant=True, doc="The newest first.")

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit, self._is_reading = visit, False
        self._stamp: int | None = None
        self.poll()

    def poll(self) -> None:
        if self._visit.library and self._stamp != self._visit.library.games.stamp():
            self.read(self._visit.library.games)

    def read(self, games: Games) -> None:
        self._stamp = games.stamp()
        self.publish(summaries=games.summaries(0))
        if not (self._is_reading or all(save.names or save.is_damaged for save in self.summaries)):
            self._is_reading = True
            self._visit.page.compute(partial(games.summaries, math.inf), partial(self._take, games))

    def _take(self, games: Games, summaries: list[SaveSummary]) -> None:
        self._is_reading, ids = False, games.ids()
        self.publish(summaries=[save for save in summaries if save.id in ids])


class MyGames(SavedItems):
    def __init__(self, visit: Visit, games: Games) -> None:
        self._games, self._saves = games, SaveList(visit)
        super().__init__(visit, games, visit.say("Your games are saved here after every move."))
        self._saves.param.watch(lambda _: self.draw(), "summaries")

    def poll(self) -> None:
        self._saves.read(self._games)
        self.draw()

    def items(self, limit: int, deleted: bool = False) -> list[Item]:
        saves = self._games.deleted_summaries(limit) if deleted else self._saves.summaries[:limit]
        return [*map(self._item, saves)]

    def rename(self, item_id: str, name: str) -> None:
        self._games.rename(item_id, name)

    def file(self, item: Item) -> File:
        name = file_name(item.title.removesuffix(Games.suffix), ".json")
        return name, self._games.content(item.key)

    def _item(self, save: SaveSummary) -> Item:
        say, title = self.say, title_of(self.say, save)
        links = {"game": (say("Continue"), {"game": save.id})} if save.can_go_on else {}
        if save.names and not save.is_damaged:
            links["replay"] = say("Replay"), {"replay": save.id}
            if save.is_over:
                links["review"] = say("Review"), {"replay": save.id, "review": "1"}
        choices = [
            self.choice(label, title, key, partial(self.visit.go_to_address, address))
            for key, (label, address) in links.items()
        ]
        picture = thumbnail(tuple(save.colours), tuple(save.owners), tuple(save.positions))
        return Item(save.id, title, detail_of(say, save), save.saved, picture, save.name, choices)
