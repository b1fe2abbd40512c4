import re

import pytest

import monopoly_panel as mp
from monopoly_panel.fields import parse_whole
from monopoly_panel.formats.lessons import load_lesson
from monopoly_panel.text.language import language, language_codes, preferred
from monopoly_panel.text.log import log_line
from monopoly_panel.text.rulebook import rulebook
from monopoly_panel.text.settings import HOUSE_RULES, rounds_words
from monopoly_panel.text.status import status_line
from monopoly_panel.text.why import why
from tests.support.games import NAMES, play_out
from tools.catalogue import template


@pytest.mark.parametrize("code", language_codes()[1:])
def test_every_string_is_translated_with_its_placeholders(code):
    say, english = language(code), [message.id for message in template() if message.id]
    assert len(english) > 1000
    assert [text for text in english if text not in say._catalogue] == []

    def braces(text):
        return set(re.findall(r"\{[^{}]*\}|[{}]", text))

    assert [text for text in english if braces(text) != braces(say.known(text))] == []


def test_bangla_has_its_own_digits_and_grouping_both_ways():
    assert language("bn").value(mp.load_board().money(150_000)) == "৳১,৫০,০০০"
    assert parse_whole("১,৫০,০০০") == 150_000


@pytest.mark.parametrize("board", ["dhaka", "bangladesh", "dhoni", "buet"])
def test_a_whole_game_reads_without_a_latin_letter_or_digit(board):
    say, game = language("bn"), play_out(mp.Game(["আশা", "রাফি", "মিতা", "নীলা"], board, seed=1))
    events = [event for _, happened in game.replay() for event in happened]
    lines = {tell(say, game.state, event) for event in events for tell in (log_line, why)}
    assert [line for line in lines if re.search("[A-Za-z0-9]", line)] == []


@pytest.mark.parametrize(
    ("header", "code"), [("bn-BD,en;q=0.8", "bn"), ("fr,BN", "bn"), ("en-GB,bn", "en"), ("", "en")]
)
def test_the_browsers_first_known_language_wins(header, code):
    assert preferred(header) == code


def test_a_street_is_translated_only_if_a_built_in_board_has_it():
    say = language("bn")
    assert (say.known("Close"), say.known("Kazipara")) == ("Close", "কাজীপাড়া")


def test_a_board_that_was_printed_in_bangla_reads_in_english_too():
    names = [language().known(entry.id) for entry in template("en") if entry.id]
    assert "Gulshan" in names
    assert [name for name in names if not name.isascii()] == []


def test_a_boards_own_corners_and_decks_are_named_everywhere():
    say, rules = language(), dict.fromkeys(HOUSE_RULES, True)
    game = play_out(mp.Game(NAMES[:4], "buet", seed=1, settings=rules), turns=200)
    lines = set()
    for now, happened in game.replay():
        lines |= {tell(say, now.state, event) for event in happened for tell in (log_line, why)}
        lines.add(status_line(say, now.state))
    for section in rulebook(say, game.board, game.settings):
        lines |= {section.title, *section.rules}
    for step in (step for number in range(1, 10) for step in load_lesson(number, "buet").steps):
        texts = step.text, step.after, step.question, step.right, *step.wrong, *step.wrong.values()
        lines |= {step.afterwards.fill(text, say.value) for text in texts}
    usual = r"\bGO\b|Free Parking|Chance|Community Chest|\b[Jj]ail\b(?! card)"
    assert [line for line in lines if re.search(usual, line)] == []
    assert "Asha went to Supplementary Exam" in lines


def test_one_is_not_plural():
    assert [rounds_words(language(), rounds) for rounds in (1, 2)] == ["1 round", "2 rounds"]
