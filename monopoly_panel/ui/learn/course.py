"""The nine lessons, with the visitor's progress."""

import re

from monopoly_panel.text.rulebook import SECTION_TITLES
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices, Row
from monopoly_panel.ui.components.widgets import box, button, html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.screen import Screen, board_address, board_picker
from monopoly_panel.ui.visit import Visit

DONE = "done"


def progress(visit: Visit, number: int) -> str:
    """Empty, DONE, or the index of the step that was reached. The browser keeps it."""
    kept = visit.remembered(f"lesson {number}")
    return kept if re.fullmatch(f"{DONE}|[1-9][0-9]?", kept) else ""


def note_progress(visit: Visit, number: int, step: int, is_finished: bool) -> None:
    """A lesson from a file has no number, and a finished one stays finished."""
    reached = DONE if is_finished else str(step or "")
    if number and visit.key and reached and progress(visit, number) != DONE:
        visit.remember(f"lesson {number}", reached)


class Course(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        say = self.say
        self._lessons = Choices(css_classes=["panel"])
        self.layout = box(
            "page narrow",
            self.heading(say("Learn")),
            html(
                markup.text(say("Nine short lessons on the real table teach you the whole game."))
            ),
            self._lessons,
            board_picker(visit),
            button(say("Landing odds"), lambda: visit.go("odds", board=visit.board)),
        )

    @follows("visit.board")
    def _name_the_board(self) -> None:
        self.publish(address={"screen": "course"} | board_address(self.visit.board))

    @follows("visit.stored")
    def _draw_lessons(self) -> None:
        say, choices, has_next = self.say, [], False
        for number, title in enumerate(map(say, SECTION_TITLES), start=1):
            reached = progress(self.visit, number)
            label, detail = say("Start"), ""
            if reached == DONE:
                label, detail = say("Again"), "✓ " + say("Done")
            elif reached:
                label, detail = say("Continue"), say("At step {number}", number=int(reached) + 1)
            style = "" if has_next or reached == DONE else "primary"
            has_next |= bool(style)
            row = Row(
                str(number),
                f"{say.number(number)}. {title}",
                detail,
                "var(--accent)" if reached == DONE else "",
            )
            run = self.link("lesson", source=number, step=int(reached) if reached.isdigit() else 0)
            choices.append(
                Choice(label, run, style=style, key=row.key, full_name=f"{label}: {title}", row=row)
            )
        self._lessons.offer(choices)
