"""The still picture that stands for a view wherever it cannot run."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from monopoly_panel.drawing.board import board_svg
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.state import State
from monopoly_panel.models.drivers.driver import Driver
from monopoly_panel.models.drivers.lesson import LessonDriver
from monopoly_panel.text.language import Language
from monopoly_panel.text.lessons import StepWords, lesson_title
from monopoly_panel.text.status import status_line


@dataclass(frozen=True)
class Picture:
    say: Language
    source: State | Board | None  # for a view that is no board
    lines: tuple[str, ...] = ()  # what is written under it
    values: Mapping[int, float] = field(default_factory=dict)
    highlight: Collection[int] = ()
    chart: str = ""  # an SVG

    @property
    def svg(self) -> str:
        if self.source is None:
            return self.chart
        return board_svg(self.source, self.say, self.values, self.highlight)

    @property
    def description(self) -> str:
        say, source = self.say, self.source
        if source is None:
            return " ".join(self.lines)
        if isinstance(source, Board):
            return say.known(source.name)
        money = source.board.money
        cash = (f"{player.name}: {say.value(money(player.cash))}" for player in source.players)
        return " ".join([status_line(say, source), ", ".join(cash)])


class Pictured:
    """A view that can give its picture."""

    def picture(self) -> Picture:
        raise NotImplementedError


def picture_of(say: Language, driver: Driver) -> Picture:
    if not isinstance(driver, LessonDriver):
        return Picture(say, driver.state if driver.seats else driver.board)
    lesson, step = driver.lesson, driver.this_step
    words = StepWords(say, step, formatted=True)
    lines = lesson_title(say, driver.number, lesson.title, lesson.board), words(step.text)
    return Picture(say, driver.state, (*lines, words.question), highlight=step.spotlight)
