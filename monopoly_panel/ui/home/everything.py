"""Export everything, and Import everything."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any

import param
from panel.viewable import Viewable

from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.exports import Entry
from monopoly_panel.formats.files import MAX_UPLOAD_BYTES
from monopoly_panel.messages import Message
from monopoly_panel.models.everything import (
    CHOICES,
    Export,
    Report,
    export_everything,
    import_everything,
)
from monopoly_panel.storage.items import BOARDS, GAMES, LESSONS
from monopoly_panel.storage.library import Library
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import box, html, html_if_any, upload
from monopoly_panel.ui.screen import Section
from monopoly_panel.ui.visit import Visit

MOST_NAMED = 5  # of the reasons for leaving things out, and of the things for each
BUSY = Message("Wait until this export or import has finished.")


class Everything(Section):
    percent = param.Integer(None, doc="How far the export or import is; None if there is none.")
    left_out = param.List(doc="The name of each thing that the last one left out, and why.")
    rest = param.List(item_type=Entry, doc="What the last export had no room for.")

    def __init__(self, visit: Visit, library: Library, on_import: Callable[[], object]) -> None:
        super().__init__(visit)
        self._library, self._on_import, self._files_made = library, on_import, 0

    def __panel__(self) -> Viewable:
        lead = self.say(
            "One file holds your games, boards, lessons, progress and choices, to keep as a backup"
            " or to import on another device or site."
        )
        file = upload(self.say("Import everything"), MAX_UPLOAD_BYTES, self.import_file)
        words = html(markup.text(lead, "muted"))
        return box("panel", words, Choices(self._buttons), file, html_if_any(self._status))

    def import_file(self, content: bytes) -> None:
        self._start(partial(import_everything, self._library, content), self._imported)

    def _export(self, rest: Sequence[Entry] = ()) -> None:
        self._files_made *= bool(rest)
        self._start(partial(export_everything, self._library, rest), self._exported)

    def _start(self, work: Callable[..., Report], use: Callable[[Any], None]) -> None:
        """One at a time, as each holds a whole file in memory."""
        if self.percent is not None:
            self.visit.tell(BUSY)
            return
        self.visit.tell(None)
        self.param.update(percent=0, left_out=[])
        show = partial(setattr, self, "percent")

        def progress(share: float) -> None:
            if (percent := 5 * int(20 * share)) != self.percent:
                self.page.run(partial(show, percent))

        def run() -> Report:
            try:
                return work(progress=progress)
            finally:
                self.page.run(partial(show, None))

        self.page.compute(run, use, self._refuse)

    def _refuse(self, error: RefusalError) -> None:
        self.visit.tell(error.told)

    def _exported(self, export: Export) -> None:
        self.rest, told = [*export.rest], Message("There is nothing to export yet.")
        if export.counts:
            self._files_made += 1
            number = f"-{self._files_made}" if export.rest or self._files_made > 1 else ""
            self.visit.download(name := f"monopoly-{date.today()}{number}.zip", export.content)
            told = Message(
                "Exported: {things}. Look for {file} in your downloads.",
                things=_things(export),
                file=name,
            )
        if export.rest:
            told = Message(
                "{news} One file cannot hold it all: press Export the rest, and import each file.",
                news=told,
            )
        self._tell(told, export)

    def _imported(self, report: Report) -> None:
        self._on_import()
        if report.counts:
            told = Message("Added: {things}.", things=_things(report))
        elif report.left_out:
            told = Message("Nothing was added.")
        else:
            told = Message("Nothing was added: all that the file holds is here already.")
        self._tell(told, report)

    def _tell(self, news: Message, report: Report) -> None:
        self.left_out = report.left_out
        if count := len(report.left_out):
            news = Message("{news} Left out: {count}, listed below.", news=news, count=count)
        self.visit.tell(news)

    @param.depends("rest")
    def _buttons(self) -> list[Choice]:
        say = self.say
        buttons = [Choice(say("Export everything"), self._export)]
        if self.rest:
            export = partial(self._export, self.rest)
            buttons.append(Choice(say("Export the rest"), export, style="primary"))
        return buttons

    @param.depends("percent", "left_out")
    def _status(self) -> str:
        say, names = self.say, dict[str, list[str]]()
        if self.percent is not None:
            return markup.text(say("Working… {share}", share=say.percent(self.percent / 100)))
        for name, reason in self.left_out:
            names.setdefault(say(reason), []).append(name[:80])
        lines = [say("{what}: {why}", what=_few(some), why=why) for why, some in names.items()]
        return "".join(markup.text(line, "warning") for line in _few(lines))


def _few(texts: list[str]) -> list[str]:
    return texts[:MOST_NAMED] + ["…"] * (len(texts) > MOST_NAMED)


def _things(report: Report) -> list[Message]:
    counts = report.counts
    words = {
        GAMES: Message("games ({count})", count=counts[GAMES]),
        BOARDS: Message("boards ({count})", count=counts[BOARDS]),
        LESSONS: Message("lessons ({count})", count=counts[LESSONS]),
        "progress": Message("progress in lessons"),
        CHOICES: Message("your choices"),
    }
    return [message for kind, message in words.items() if counts[kind]]
