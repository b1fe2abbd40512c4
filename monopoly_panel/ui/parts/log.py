"""The log: the newest line on top."""

from typing import Any

from monopoly_panel.engine.events import TurnStarted
from monopoly_panel.models.table import Table
from monopoly_panel.text.language import Language
from monopoly_panel.text.log import actor, log_line
from monopoly_panel.text.palette import SEAT_COLOURS
from monopoly_panel.text.why import why
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.parts.component import Component, Data

MOST_LINES = 300


class Log(Component):
    """The browser keeps the lines that it has, so a move costs the same late in a game."""

    words = Data({})
    batch = Data({}, doc="The number of the first new line, and the new lines.")

    explanation = Data({}, doc="The number of the line that was asked about, and the answer.")

    _esm = script("parts/log.js")

    def __init__(self, say: Language, table: Table) -> None:
        words = {"title": say("Log"), "empty": say("The story of the game appears here.")}
        super().__init__(
            words=words | {"why": say("Why?"), "most": MOST_LINES}, css_classes=["log"]
        )
        self._say, self._table = say, table
        self._sent, self._rewinds = 0, table.rewinds

    def refresh(self) -> None:
        table = self._table
        if self._rewinds != table.rewinds:
            self._sent, self._rewinds = 0, table.rewinds
        elif self._sent == len(table.log):
            return
        first = max(self._sent, len(table.log) - MOST_LINES)
        lines = [self._line(number) for number in range(first, len(table.log))]
        self.put(
            batch={"first": first, "lines": lines, "whole": not self._sent, "of": table.rewinds}
        )
        self._sent = len(table.log)

    def _line(self, number: int) -> list[object]:
        event = self._table.log[number]
        seat = actor(event)
        text = log_line(self._say, self._table.game.state, event)
        return [text, "" if seat is None else SEAT_COLOURS[seat], isinstance(event, TurnStarted)]

    def receive(self, data: Any) -> None:
        if data == "resend":
            self._sent = 0
            self.refresh()
        elif type(data) is int and 0 <= data < len(self._table.log):
            text = why(self._say, self._table.game.state, self._table.log[data])
            self.put(
                explanation={
                    "line": data,
                    "text": text,
                    "asked": self.explanation.get("asked", 0) + 1,
                }
            )
