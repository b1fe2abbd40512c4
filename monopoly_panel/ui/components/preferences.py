"""Each visitor's own language, look and sound. Their browser remembers them."""

from collections.abc import Callable
from typing import Any

import param

from monopoly_panel.text.language import Language, language, language_codes
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component


class Preferences(Component):
    """Not Panel's Selects, as a choice is stored at once, without a trip to the server."""

    fields = param.Dict({}, doc="For each preference: its label, and its options by their values.")
    language = param.String(doc="The code of the one in use.")
    words = param.Dict({}, doc="Labels for those that only the browser needs to know.")

    _esm = script("shell/storage.js", "components/preferences.js")

    def __init__(
        self, say: Language, on_choice: Callable[[str, str], None], at_table: bool = False
    ) -> None:
        looks = {"": say("Automatic"), "light": say("Light"), "dark": say("Dark")}
        self._offered = {
            "language": [say("Language"), {code: language(code).name for code in language_codes()}],
            "look": [say("Look"), looks],
            "sound": [say("Sound"), {"": say("On"), "muted": say("Muted")}],
        }
        words = {"volume": say("Volume"), "vibration": say("Vibrate on my turn")}
        words["notify"] = say("Notify me of my turn")
        super().__init__(fields=self._offered, language=say.code, words=words if at_table else {})
        self._on_choice = on_choice

    def receive(self, data: Any) -> None:
        match data:
            case [str(name), str(value)] if value in self._offered.get(name, ["", {}])[1]:
                self._on_choice(name, value)
