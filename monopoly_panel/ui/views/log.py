"""The log: the newest line on top."""

from typing import Any

import param

from monopoly_panel.drawing.scene import line_of
from monopoly_panel.models.cache import cached_by_identity
from monopoly_panel.text.log import log_line
from monopoly_panel.text.why import why
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.hosting.picture import Picture
from monopoly_panel.ui.views.view import View

MAX_LINES, LINES_IN_A_PICTURE = 300, 10
_line_of = cached_by_identity(line_of)


class LogView(View):
    """What has happened at a table or in a Game. Each line can be asked "Why?".

    >>> log = mp.LogView(mp.play(["Asha", "Rafi"]), height=150)
    """

    words = param.Dict({}, doc="Its labels.")
    batch = param.Dict({}, doc="The number of the first new line, and the new lines.")
    earlier = param.Dict({}, doc="The same, for the lines before those that the browser has.")
    explanation = param.Dict({}, doc="The number of the line that was asked about, and the answer.")
    is_explaining = param.Boolean(precedence=-1, doc="Whether an answer was opened in this turn.")

    _rename = {"is_explaining": None}
    _esm = script("views/view.js", "views/log.js")

    def __init__(self, source: Any, **params: Any) -> None:
        self._sent = self._jump = self._batches = self._requests = 0
        has_height = params.get("sizing_mode") in ("stretch_both", "stretch_height")
        super().__init__(source, **{"height": None if has_height else 240, **params})
        say = self.say
        words = {"title": say("Log"), "empty": say("The story of the game appears here.")}
        self.words = words | {"why": say("Why?"), "earlier": say("Earlier"), "most": MAX_LINES}

    @param.depends("model.all_events", "model.jump", "model.moving", watch=True)
    def _draw_lines(self) -> None:
        """The browser keeps the lines that it has, so only the new ones are sent."""
        model, log = self.model, self.model.all_events
        sent = self._sent if self._jump == model.jump else 0
        if sent and (model.moving or sent == len(log)):
            return
        self._sent, self._jump, self._batches = len(log), model.jump, self._batches + 1
        first = max(sent, len(log) - MAX_LINES)
        lines = [_line_of(self.say, model.state, event) for event in log[first:]]
        self.batch = {"first": first, "lines": lines, "whole": 0 if sent else self._batches}

    def picture(self) -> Picture:
        driver = self.model.driver
        latest = reversed(driver.all_events[-LINES_IN_A_PICTURE:])
        return Picture(
            self.say, None, tuple(log_line(self.say, driver.state, one) for one in latest)
        )

    def receive(self, data: Any) -> None:
        state, log = self.model.state, self.model.all_events
        self._requests += 1  # so that the same answer twice is still a change
        if data == "closed":
            self.is_explaining = False
        elif data == "resend":
            self._sent = 0
            self._draw_lines()
        elif isinstance(data, dict) and type(end := data.get("before")) is int:
            first = max(0, end - MAX_LINES)
            lines = [line_of(self.say, state, event) for event in log[first : max(0, end)]]
            self.earlier = {"first": first, "lines": lines, "request": self._requests}
        elif type(data) is int and 0 <= data < len(log):
            text = why(self.say, state, log[data])
            self.explanation = {"line": data, "text": text, "request": self._requests}
            self.is_explaining = True

    @param.depends("model.turn", "model.jump", watch=True)
    def _stop_explaining(self) -> None:
        """One that was left open in an earlier turn is no longer being read."""
        self.is_explaining = False
