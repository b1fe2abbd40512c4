import pytest

import monopoly_panel as mp
from monopoly_panel.formats.lessons import LessonError, load_lesson
from monopoly_panel.models.lesson import LessonTable
from monopoly_panel.text.language import language
from monopoly_panel.text.rulebook import section_titles
from tests.support.games import BOARDS, play_out
from tests.support.servers import FILES

EXAMPLE = FILES / "lesson-1.toml"


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("number", range(1, 10))
def test_every_step_plays_on_every_board(number, board, clock):
    table = LessonTable(load_lesson(number, board), number, clock)
    table.attend(None, True)
    assert table.lesson.title == section_titles(language(), mp.load_board())[number - 1]
    for index, step in enumerate(table.lesson.steps):
        table.go_to(index)
        for answer in step.wrong:
            assert step.before.fill(answer) != step.before.fill(step.right)
            table.answer(answer)
            assert (table.asking, table.wrong_answer) == (True, answer)
        table.answer(step.right)
        for _ in range(len(step.moves) + 1):
            clock.advance(30)
            if table.expected:
                table.send(table.expected, table.stamp)
        assert (table.step_done, table.game.state) == (True, step.afterwards.state)


def test_the_course_uses_every_move():
    steps = [step for number in range(1, 10) for step in load_lesson(number).steps]
    unused = set(mp.engine.actions.VERBS) - {move.do for step in steps for move in step.moves}
    assert unused == {"cancel", "counter", "time_up", "finish"}


def test_a_wrong_move_changes_nothing_and_the_game_can_be_played_on(clock):
    table = LessonTable(load_lesson(EXAMPLE, "classic"), clock=clock)
    table.speed = "instant"
    for verb in ("roll", "skip"):
        table.send(mp.Action(0, verb), table.stamp)
    assert (table.wrong_move.do, table.game.phase) == ("skip", "buy")
    assert table.lesson.steps[1].before.fill("{paid} {-paid * 2 + 1}") == "$200 −$399"
    assert play_out(table.play_on()(lambda _: None).game, turns=20).state.turns == 21


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{price(39)}.", "{prise(39)}.", r'step 1\.text: .*Did you mean "price"'),
        ("{place(39)}", "{place(40)}", r"step 1\.text: The formula"),
        ("{paid}", "{__import__('os').getcwd()}", r"step 2\.right: The formula"),
        ("{paid}", "{9 ** 9 ** 9}", r"step 2\.right: The formula"),
        ('"mortgage 39"', '"build 39"', r"step 2\.moves\[0\]: Building needs the whole"),
        ("position = 36", 'cash = "= salry"', r"step 1\.scenario\.players\[0\]\.cash: "),
        ('right = "{paid}"', "", "step 2: A question needs"),
        ("spotlight", "spotlite", r'step 1\.spotlite: .*Did you mean "spotlight"'),
    ],
)
def test_a_mistake_names_the_step_and_the_cause(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(EXAMPLE.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(LessonError, match=rf"mine\.toml: {message}"):
        load_lesson(tmp_path / "mine.toml")
