"""Each visitor's own language, look and sound. Their browser remembers them."""

from typing import Any

from monopoly_panel.text.language import language, language_codes
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component, Data
from monopoly_panel.ui.visit import Visit


class Preferences(Component):
    """Not Panel's Selects, as a choice is stored at once, without a trip to the server."""

    fields = Data({}, doc="For each preference: its label, and its options by their values.")
    language = Data("")
    words = Data({}, doc="Labels for those that only the browser needs to know.")

    _esm = script("shell/storage.js", "shell/preferences.js")

    def __init__(self, visit: Visit, at_table: bool = False) -> None:
        say = visit.say
        fields = {
            "language": [say("Language"), {it: language(it).name for it in language_codes()}],
            "look": [
                say("Look"),
                {"": say("Automatic"), "light": say("Light"), "dark": say("Dark")},
            ],
            "sound": [say("Sound"), {"": say("On"), "muted": say("Muted")}],
        }
        words = {"volume": say("Volume"), "vibration": say("Vibrate on my turn")}
        super().__init__(fields=fields, language=say.code, words=words if at_table else {})
        self._visit = visit

    def receive(self, data: Any) -> None:
        match data:
            case [str(name), str(value)] if name in self.fields and value in self.fields[name][1]:
                self._visit.prefer(name, value)
