"""A replay: a slider, a list of moves, the way back, and a way to play on in a copy."""

from collections.abc import Callable
from functools import partial

from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.slider import Slider
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.maker.ways import maker_for
from monopoly_panel.ui.route import Route, Search
from monopoly_panel.ui.table.commands.base import Commands
from monopoly_panel.ui.visit import Visit

MOVES_LISTED = 5


class ReplayCommands(Commands):
    table: ReplayTable
    is_real_game = False

    def __init__(
        self,
        say: Language,
        table: ReplayTable,
        visit: Visit | None = None,
        back: Route | Search | None = None,
        review: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(say, table, visit)
        self._back, self._review = back, review
        self._slider, self._steps = Slider(table.go_to), Choices(css_classes=["even"])
        self._moves = Choices(css_classes=["moves"])
        self.cards = [box("panel tight", self._slider, self._steps)]
        self.later_cards = [box("panel tight", self._moves)]

    @follows("table.move")
    def _draw_moves(self) -> None:
        say, table = self.say, self.table
        first = max(0, min(table.move - 1 - MOVES_LISTED // 2, table.length - MOVES_LISTED))
        self._moves.offer(
            Choice(
                f"{say.number(number)}. {table.seats[seat].name}: {say(words)}",
                partial(table.go_to, number),
                style="shown" if number == table.move else "quiet",
                key=str(number),
                repeats=True,
            )
            for number, (seat, words) in enumerate(table.listed(first, MOVES_LISTED), first + 1)
        )

    @follows("table.move", "table.playing")
    def _draw_slider(self) -> None:
        say, at, length = self.say, self.table.move, self.table.length
        label = say("Move {number} of {count}", number=at, count=length)
        self._slider.put(scale={"label": label, "value": at, "end": length})
        start = "" if at else say("This is the start of the game.")
        end = "" if at < length else say("This is the last move.")
        play = say("Pause") if self.table.playing else say("Autoplay")
        toggle = partial(self.table.set, "playing", not self.table.playing)
        self._steps.offer(
            [
                Choice(
                    say("Previous move"), partial(self._step, -1), start, hotkey="p", repeats=True
                ),
                Choice(play, toggle, "" if length else end, key="autoplay", hotkey="a"),
                Choice(say("Next move"), partial(self._step, 1), end, hotkey="n", repeats=True),
            ]
        )

    def _step(self, by: int) -> None:
        self.table.go_to(self.table.move + by)

    def tool_buttons(self) -> list[Choice]:
        say, is_over = self.say, self.table.winner is not None
        review = [Choice(say("Review"), self._review, icon="coach")] if self._review else []
        if is_over and self._back:
            results = partial(self.context.show, self._winner)
            return [*review, Choice(say("Results"), results, icon="crown")]
        play_on = Choice(
            say("Play on from here"),
            self._play_on,
            say.reason(self.table.why_not_play_on()),
            icon="go_on",
            note=say("in a copy"),
        )
        lesson = Choice(
            say("Make a lesson"),
            partial(self.context.attempt, self._make_lesson),
            full_name=say("Make a lesson from here"),
            icon="rename",
        )
        return [*review, play_on, lesson] if self.visit and not is_over else review

    def _make_lesson(self) -> None:
        assert self.visit
        step = {"text": "", "scenario": self.table.scenario()}
        (maker := maker_for(self.visit, board=self.table.board, step=step)).keep()
        self.visit.go("maker", maker=maker)

    def main_button(self) -> Choice | None:
        if self.visit and self._back:
            back = partial(self.visit.go_by, self._back)
            return Choice(self.say("Back to game"), back, style="primary", key="main")
        return None if self.table.winner is None else super().main_button()

    def _play_on(self, seat: int | None = None) -> None:
        library, saver = self.visit and self.visit.library, self.table.source.autosave
        name = library.games.summary(saver.game_id).name if library and saver else ""
        self.play_on(self.table.play_on(name, seat))
