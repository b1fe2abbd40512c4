"""A visitor's saved games."""

from functools import partial

from monopoly_panel.storage.games import Games, SaveSummary
from monopoly_panel.storage.items import DAMAGED
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components import Item
from monopoly_panel.ui.components.widgets import file_name
from monopoly_panel.ui.saved_items import File, SavedItems, thumbnail
from monopoly_panel.ui.visit import Visit


def title_of(say: Language, save: SaveSummary) -> str:
    title = save.name or ", ".join(save.names) or f"{save.id}.json"
    return say("{name} (copy)", name=title) if save.is_copy else title


def detail_of(say: Language, save: SaveSummary) -> str:
    if save.is_damaged:
        return say(DAMAGED)
    stage = say("Finished") if save.is_over else say("Round {number}", number=save.round)
    return " · ".join([", ".join(save.names)] * bool(save.name) + [say.known(save.board), stage])


class MyGames(SavedItems):
    def __init__(self, visit: Visit, games: Games) -> None:
        self._games = games
        super().__init__(visit, games, visit.say("Your games are saved here after every move."))

    def items(self, limit: int, deleted: bool = False) -> list[Item]:
        return [*map(self._item, self._games.summaries(deleted)[:limit])]

    def rename(self, item_id: str, name: str) -> None:
        self._games.rename(item_id, name)

    def file(self, item: Item) -> File:
        name = file_name(item.title.removesuffix(".json"), ".json")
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
