"""A list of what a person has saved, each with a picture, a date and its buttons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import param

from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.component import Component

RENAME = "rename"  # the key of the button that opens the field for a name


@dataclass(frozen=True)
class Item:
    key: str
    title: str
    detail: str
    saved: float = 0  # the browser words it, as only it knows the time zone
    picture: str = ""  # from `markup.render`
    name: str = ""  # what the field for a name starts with
    choices: Sequence[Choice] = ()


class ItemList(Component):
    items = param.List(item_type=Item, precedence=-1, doc="What it lists. It stays on the server.")
    lines = param.List(doc="The same, as the browser draws it.")
    renamed = param.List(doc="The key of the item that last took its new name, and a count.")
    words = param.Dict({}, doc="Its labels, and the language of its dates.")

    _esm = script("components/item_list.js")
    _rename = {"items": None}

    def __init__(self, say: Language, rename: Callable[[str, str], bool]) -> None:
        """`rename` gets an item's key, and the name as typed. It says whether it took it."""
        words = {"name": say("Name"), "save": say("Save"), "cancel": say("Cancel")}
        super().__init__(words=words | {"language": say.code})
        self._give_name = rename

    @param.depends("items", watch=True)
    def _draw(self) -> None:
        self.lines = [
            vars(item) | {"choices": [*map(Choice.to_browser, item.choices)]} for item in self.items
        ]

    def receive(self, data: Any) -> None:
        offered = {(item.key, choice.key): choice for item in self.items for choice in item.choices}
        match data:
            case [str(item), str(key)] if (item, key) in offered:
                offered[item, key].run()
            case [str(item), str(), str(name)] if (item, RENAME) in offered:
                if self._give_name(item, name):
                    self.renamed = [item, 1 + sum(self.renamed[1:])]
