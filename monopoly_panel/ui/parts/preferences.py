"""Each visitor's own language, look and sound. Their browser remembers them."""

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.text.language import language, language_codes
from monopoly_panel.ui.parts.widgets import box, styled
from monopoly_panel.ui.visit import Visit


def preferences(visit: Visit) -> Viewable:
    say = visit.say

    def select(name: str, label: str, options: dict[str, str], value: str) -> Viewable:
        widget = styled(pn.widgets.Select, label=label, options=options)
        widget.value = value if value in options.values() else widget.value
        widget.param.watch(lambda change: visit.prefer(name, change.new), "value")
        return widget

    looks = {say("Automatic"): "", say("Light"): "light", say("Dark"): "dark"}
    return box(
        "triple",
        select(
            "language",
            say("Language"),
            {language(it).name: it for it in language_codes()},
            say.code,
        ),
        select("look", say("Look"), looks, visit.remembered("look")),
        select(
            "sound", say("Sound"), {say("On"): "", say("Muted"): "muted"}, visit.remembered("sound")
        ),
    )
