"""A list of things that a person has made, each with a picture, a date and its buttons."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.component import Component, Data

RENAME = "rename"  # the key of the button that opens the field for a name


@dataclass(frozen=True)
class Line:
    key: str
    title: str
    detail: str
    saved: float = 0  # the browser words it, as only it knows the time zone
    picture: str = ""  # from `markup.render`
    name: str = ""  # what the field for a name starts with
    choices: Sequence[Choice] = ()


class Things(Component):
    lines = Data([])
    words = Data({})

    _esm = script("components/things.js")

    def __init__(self, say: Language, rename: Callable[[str, str], object]) -> None:
        """`rename` gets a line's key, and the name as typed."""
        words = {"name": say("Name"), "save": say("Save"), "cancel": say("Cancel")}
        super().__init__(words=words | {"language": say.code})
        self._give_name = rename
        self._offered: dict[tuple[str, str], Choice] = {}

    def offer(self, lines: Iterable[Line]) -> None:
        listed = list(lines)
        self._offered = {(line.key, it.key): it for line in listed for it in line.choices}
        self.put(
            lines=[vars(it) | {"choices": [*map(Choice.to_browser, it.choices)]} for it in listed]
        )

    def receive(self, data: Any) -> object:
        match data:
            case [str(line), str(key)] if (line, key) in self._offered:
                return self._offered[line, key].run()
            case [str(line), str(), str(name)] if (line, RENAME) in self._offered:
                return self._give_name(line, name)
        return None
