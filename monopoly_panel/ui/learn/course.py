"""The nine lessons, with the visitor's progress."""

from monopoly_panel.storage.folder import unsaved
from monopoly_panel.storage.library import DONE
from monopoly_panel.text.rulebook import section_titles
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices, Row
from monopoly_panel.ui.components.widgets import box, button, html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.screen import Screen, board_address, board_picker
from monopoly_panel.ui.visit import Visit


def note_progress(visit: Visit, number: int, step: int, is_finished: bool) -> None:
    """A lesson from a file has no number."""
    try:
        if number and visit.library:
            visit.library.note_progress(number, DONE if is_finished else step)
    except OSError as error:
        visit.tell(unsaved(error))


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

    @follows("visit.key", "visit.pulse")
    def _draw_lessons(self) -> None:
        say, choices, has_next = self.say, [], False
        progress = self.visit.library.progress() if self.visit.library else {}
        for number, title in enumerate(section_titles(say, self.visit.board), start=1):
            reached = progress.get(number, 0)
            label, detail = say("Start"), ""
            if reached == DONE:
                label, detail = say("Again"), "✓ " + say("Done")
            elif reached:
                label, detail = say("Continue"), say("At step {number}", number=reached + 1)
            style = "" if has_next or reached == DONE else "primary"
            has_next |= bool(style)
            row = Row(
                str(number),
                f"{say.number(number)}. {title}",
                detail,
                "var(--accent)" if reached == DONE else "",
            )
            run = self.link("lesson", source=number, step=0 if reached == DONE else reached)
            choices.append(
                Choice(label, run, style=style, key=row.key, full_name=f"{label}: {title}", row=row)
            )
        self._lessons.offer(choices)
