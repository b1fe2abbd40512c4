"""The log: the newest line on top."""

from typing import Any

from monopoly_panel.drawing.scene import line_of
from monopoly_panel.models.sharing import shared
from monopoly_panel.text.why import why
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Data
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.views.view import View

MAX_LINES = 300
_line_of = shared(line_of)


class LogView(View):
    """What has happened at a table or in a Game. Each line can be asked "Why?"."""

    words = Data({})
    batch = Data({}, doc="The number of the first new line, and the new lines.")
    earlier = Data({}, doc="The same, for the lines before those that the browser has.")
    explanation = Data({}, doc="The number of the line that was asked about, and the answer.")

    _esm = script("views/view.js", "views/log.js")

    def __init__(self, source: Any, **params: Any) -> None:
        has_height = params.get("sizing_mode") in ("stretch_both", "stretch_height")
        super().__init__(source, **{"height": None if has_height else 240, **params})
        say = self.say
        words = {"title": say("Log"), "empty": say("The story of the game appears here.")}
        self.words = words | {"why": say("Why?"), "earlier": say("Earlier"), "most": MAX_LINES}
        self._sent = self._wholes = 0

    @follows("table.rewinds")
    def _start_again(self) -> None:
        self._sent = 0

    @follows("table.all_events", "table.rewinds", "table.moving")
    def _draw_lines(self) -> None:
        """The browser keeps the lines that it has, so only the new ones are sent."""
        table, log = self.table, self.table.all_events
        if self._sent and (table.moving or self._sent == len(log)):
            return
        first, self._wholes = max(self._sent, len(log) - MAX_LINES), self._wholes + (not self._sent)
        lines = [_line_of(self.say, table.state, event) for event in log[first:]]
        self.put(batch={"first": first, "lines": lines, "whole": 0 if self._sent else self._wholes})
        self._sent = len(log)

    def receive(self, data: Any) -> None:
        super().receive(data)
        if data == "resend":
            self._start_again()
            self._draw_lines()
        elif isinstance(data, dict) and type(end := data.get("before")) is int:
            table, first = self.table, max(0, end - MAX_LINES)
            lines = [
                line_of(self.say, table.state, it) for it in table.all_events[first : max(0, end)]
            ]
            asked = self.earlier.get("asked", 0) + 1
            self.put(earlier={"first": first, "lines": lines, "asked": asked})
        elif type(data) is int and 0 <= data < len(self.table.all_events):
            text = why(self.say, self.table.state, self.table.all_events[data])
            asked = self.explanation.get("asked", 0) + 1
            self.put(explanation={"line": data, "text": text, "asked": asked})
