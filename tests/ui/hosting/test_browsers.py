"""Browsers other than today's Chromium."""

import re

import pytest
from playwright.sync_api import expect

from monopoly_panel.ui.assets import FOLDER
from tests.support.browser import CARELESS, click, dialog, expect_line, phone, table_url
from tests.support.games import position
from tests.support.other_browsers import Firefox, WebKit
from tests.support.servers import wait_until

# What iOS 16.0 or Chrome 108 lacks, and is tempting.
TOO_NEW = (
    r"light-dark\(.+\)|color-mix\(|@starting-style|@scope|\bsubgrid|\d(r?lh)\b|^\s*&|popover"
    r"|userActivation|checkVisibility|\.toSorted|\.toReversed|groupBy|withResolvers|\(\?<[=!]"
    r"|AbortSignal\.any|URL\.(parse|canParse)|requestIdleCallback|field-sizing"
)


@pytest.mark.browser
@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_few_turns_against_a_bot(server, kind):
    def lines():
        return [line["name"] for line in browser.find(".lines summary")]

    with kind() as browser:
        browser.open(table_url(server, position(seed=1, dice=[[1, 2]]), bots=[1]))
        [shown] = wait_until(
            lambda: browser.find("dialog[open]") or browser.press_any(["Roll dice"])
        )
        assert shown["background"] == "rgb(251, 253, 249)"
        wait_until(
            lambda: (
                sum("Rafi rolled" in line for line in lines()) >= 3 or browser.press_any(CARELESS)
            )
        )
        browser.open(browser.evaluate("location.href"))
        wait_until(lambda: sum("Rafi rolled" in line for line in lines()) >= 3)


def test_the_scripts_and_styles_use_nothing_that_the_oldest_phones_lack():
    files = [*FOLDER.parent.rglob("*.css"), *FOLDER.parent.rglob("*.js")]
    code = {path: re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.S) for path in files}
    found = {name: re.search(TOO_NEW, text, re.MULTILINE) for name, text in code.items()}
    assert {"theme.css", "sound.js"} < {path.name for path in found}
    assert {name: match[0] for name, match in found.items() if match} == {}


def test_the_look_follows_the_device_until_one_is_chosen(open_table):
    page = open_table(position(board="dhaka"), color_scheme="dark")
    click(page, "Menu")
    expect(dialog(page, "Menu")).to_have_css("background-color", "rgb(20, 53, 42)")
    page.emulate_media(color_scheme="light")
    expect(dialog(page, "Menu")).to_have_css("background-color", "rgb(255, 250, 238)")
    page.get_by_label("Look").select_option(label="Dark")
    expect(dialog(page, "Menu")).to_have_css("background-color", "rgb(20, 53, 42)")


def test_sound_is_started_from_inside_a_tap_as_ios_demands(open_table):
    page = open_table(position(dice=[[4, 6]]), **phone())
    page.evaluate(
        """() => {
            window.tones = 0;
            OscillatorNode.prototype.start = () => tones++;
            OscillatorNode.prototype.stop = () => {};
            window.AudioContext = class extends AudioContext {
                get state() { return this.allowed ? "running" : "interrupted" }
                async resume() { this.allowed ||= /click|touchend/.test(window.event?.type) }
            };
        }"""
    )
    click(page, "Roll dice")
    expect_line(page, "Asha rolled")
    page.wait_for_function("tones > 0")
