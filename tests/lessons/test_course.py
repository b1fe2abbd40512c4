import pytest

import monopoly_panel as mp
from monopoly_panel.formats.lessons import LessonError, load_lesson
from monopoly_panel.lessons.arithmetic import measure
from monopoly_panel.models.drivers.lesson import LessonDriver
from monopoly_panel.text.language import language
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.text.rulebook import section_titles
from tests.support.games import BOARDS, play_out
from tests.support.servers import FILES

EXAMPLE = FILES / "lesson-1.toml"
OTHER_GROUPS = (1, 6, 11, 21, 26, 31, 37)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("number", range(1, 20))
def test_every_step_plays_on_every_board(number, board, clock):
    driver = LessonDriver(load_lesson(number, board), number, clock)
    driver.subscribe(lambda: None, is_viewer=True)
    for index, step in enumerate(driver.lesson.steps):
        driver.go_to(index)
        words = StepWords(language("bn"), step)
        for key, why in step.wrong.items():
            answer = words.say.value(step.answer.slips[key]) if step.answer else key
            assert step.answer or words(answer) != words(step.right)
            driver.answer(answer)
            assert (driver.asking, words.why_wrong(driver.wrong_answer)) == (True, words(why))
        driver.answer(words.right if step.answer else step.right)
        for _ in range(len(step.moves) + 1):
            clock.advance(30)
            if driver.expected:
                driver.send(driver.expected, driver.stamp)
        assert (driver.step_done, driver.game.state) == (True, step.afterwards.state)


def test_the_rules_are_taught_under_the_rulebooks_titles():
    titles = section_titles(language(), mp.load_board())
    assert [load_lesson(number).title for number in range(1, 10)] == list(titles[:9])


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(
    ("number", "step", "larger", "smaller"),
    [
        (10, 1, "odds(16, 18, 19)", ["odds(31, 32, 34)"]),
        (10, 2, "1 / payback(19, 3)", [f"1 / payback({at}, 3)" for at in OTHER_GROUPS]),
        (11, 1, "deed(19, 3) - deed(19, 2)", ["deed(19, 2) - deed(19, 1)"]),
        (11, 2, "deed(19, 3) + rent(16) + rent(18)", ["deed(16, 1) + deed(18, 1) + deed(19, 1)"]),
        (11, 3, "deed(18, 3) - deed(18, 2)", ["deed(19, 4) - deed(19, 3)", "deed(16, 1)"]),
        (14, 1, "deed(19, 3)", ["2 * price(19)"]),
        (14, 3, "group_rent(24, 3)", ["group_rent(19, 3)"]),
        (18, 3, "odds(19) * (deed(19, 3) - deed(19, 2))", ["odds(5) * deed(5, 0)"]),
        (19, 2, "odds(10)", [f"odds({at})" for at in range(40) if at != 10]),
    ],
)
def test_what_a_step_claims_holds_on_every_board(board, number, step, larger, smaller):
    figures = load_lesson(number, board).steps[step - 1].before
    amounts = [measure(figures.value(formula)).amount for formula in (larger, *smaller)]
    assert amounts[0] > max(amounts[1:])


def test_each_kind_of_wrong_move_has_a_reason_of_its_own():
    for step in (step for number in range(1, 20) for step in load_lesson(number).steps):
        game, words = mp.Game.from_state(step.start.copy()), StepWords(language(), step)
        for wanted in step.moves:
            others = {action.do: action for action in game.legal_actions() if action != wanted}
            others = {verb: action for verb, action in others.items() if verb != "resign"}
            if step.is_learners(wanted):
                reasons = {
                    words.why_not_move(game.state, action, wanted) for action in others.values()
                }
                assert len(reasons) == len(others), (step.text, reasons)
            game.apply(wanted)


def test_the_course_uses_every_move():
    steps = [step for number in range(1, 10) for step in load_lesson(number).steps]
    unused = set(mp.engine.actions.VERBS) - {move.do for step in steps for move in step.moves}
    assert unused == {"cancel", "counter", "time_up", "finish"}


def test_a_wrong_move_changes_nothing_and_the_game_can_be_played_on(clock):
    driver = LessonDriver(load_lesson(EXAMPLE, "classic"), clock=clock)
    driver.speed = "instant"
    for verb in ("roll", "skip"):
        driver.send(mp.Action(0, verb), driver.stamp)
    assert (driver.wrong_move.do, driver.game.phase) == ("skip", "buy")
    assert driver.lesson.steps[1].before.fill("{paid} {-paid * 2 + 1}") == "$200 −$399"
    assert play_out(driver.play_on()(lambda _: None).game, turns=20).state.turns == 21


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
        ("{price(39)}.", "{price(4)}.", r"step 1\.text: Income Tax has no price"),
        ("{price(39)}.", "{price(39).", r"step 1\.text: .*curly bracket"),
        ('[["{price(39)}"', '[["{mortgage(39)}"', r"step 2\.wrong\[0\]: .*same as the right"),
        ('moves = ["mortgage 39"]', "", r"step 2\.right: No move of this step pays"),
        ("spotlight", "spotlite", r'step 1\.spotlite: .*Did you mean "spotlight"'),
    ],
)
def test_a_mistake_names_the_step_and_the_cause(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(EXAMPLE.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(LessonError, match=rf"mine\.toml: {message}"):
        load_lesson(tmp_path / "mine.toml")
