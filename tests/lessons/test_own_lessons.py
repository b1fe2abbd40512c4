"""A lecturer's lessons: as dicts, in Markdown, in her own order, and on paper."""

import copy
import re

import pytest
from markupsafe import Markup

import monopoly_panel as mp
from monopoly_panel.formats.lessons import load_lesson
from monopoly_panel.lessons.courses import LESSON_FILES
from monopoly_panel.text.language import language
from monopoly_panel.text.lessons import StepWords
from tests.support.lessons import OWN_LESSON


def html_of(text, player="Asha"):
    step = {"text": text, "scenario": {"players": [player, "Rafi"]}}
    lesson = load_lesson({"title": "T", "steps": [step]})
    return StepWords(language(), lesson.steps[0], formatted=True)(lesson.steps[0].text)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**{price('banani')}** and *so*", "<strong>৳2,800</strong> and <em>so</em>"),
        ("{2 * 3 * 4}, `{2*3*4}`", "24, <code>24</code>"),
        (r"{{1, {2}}} $\frac{1}{6}$ {price(Banani)}", r"{1, 2} $\frac{1}{6}$ ৳2,800"),
        ("one\r\ntwo", "one<br />\ntwo"),
        ("\n\t\tA\n\n\t\t- b\n\t", "<p>A</p>\n<ul>\n<li>b</li>\n</ul>"),
        ("<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
    ],
)
def test_markdown_is_formatted_and_html_stays_text(text, html):
    assert html_of(text) == html


def test_a_name_is_not_markdown_and_nothing_is_fetched():
    assert html_of("{player(0)}", "*<b>[a](b)*") == "*&lt;b&gt;[a](b)*"
    assert "<img" not in html_of("![a](https://example.org/a.png)")


@pytest.mark.slow
@pytest.mark.parametrize("code", ["en", "bn"])
def test_no_built_in_text_is_changed_by_markdown(code):
    for step in (step for number in LESSON_FILES for step in load_lesson(number).steps):
        plain, formatted = (StepWords(language(code), step, flag) for flag in (False, True))
        for text in (step.text, step.question, *step.hints, *step.wrong.values()):
            assert Markup(formatted(text)).unescape() == plain(text)
        assert formatted.after.unescape() == plain.after


def test_a_dict_with_names_plays_in_either_language_and_is_copied():
    lesson = mp.learn(given := copy.deepcopy(OWN_LESSON), language="bn")
    given["steps"].clear()
    lesson.apply("roll"), lesson.apply("buy")
    assert (lesson.players[0].assets, lesson.model.steps) == ([29], 2)


@pytest.mark.parametrize(
    ("lessons", "words"),
    [
        ([], "needs 1 to"),
        ([2, 99], "from 1 to 22, not 99"),
        ([2, 2], r"lesson\[1\]: This is given twice"),
        ([2, {"title": "T", "steps": [{}]}], r"lesson\[1\]: step 1.text: This is missing"),
        (2.5, "not a whole number"),
    ],
)
def test_a_bad_course_is_refused_at_once(lessons, words):
    with pytest.raises(ValueError, match=words):
        mp.learn(lessons)


def test_a_handout_has_boards_and_keeps_its_answers_for_the_last_page(tmp_path):
    mp.learn([OWN_LESSON, 15]).to_handout(path := tmp_path / "handout.html")
    steps, answers = path.read_text("utf-8").split('<article class="answers">')
    assert re.findall("<h1>(.*)</h1>", steps)[0] == "Buying &lt;Banani&gt;"
    assert ("<svg" in steps, "<strong>Banani</strong>" in steps) == (True, True)
    for secret in ("Step 2: ৳1,400", "Only half", "Halve it"):
        assert (secret in steps, secret in answers) == (False, True)
    assert not re.search(r"<script|(src|href)=\"http", steps + answers)
    mp.learn(OWN_LESSON).to_handout(path, answers=False)
    assert ("mortgage" in path.read_text("utf-8"), "Only half" in path.read_text("utf-8")) == (
        True,
        False,
    )
    with pytest.raises(ValueError, match="print it from a browser"):
        mp.learn(4).to_handout(tmp_path / "handout.pdf")
    with pytest.raises(ValueError, match="Choose what to print"):
        mp.learn().to_handout(path)
