"""A learner who knows nothing: they press what is highlighted, and guess at questions."""

import re
from contextlib import suppress
from itertools import count

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support.browser import press_any
from tests.support.servers import wait_until


def take_lesson(page, number):
    card = page.locator(".lesson")
    expect(card.get_by_role("heading")).to_contain_text(f"{number}. ")
    attempts = count()

    def has_finished():
        step = card.locator("header small").text_content()
        if press_any(page, ["OK"]):
            return False
        if press_any(page, ["Next"]):
            # A second press counts too, and would skip the step that is on its way.
            expect(card.locator("header small")).not_to_have_text(step)
            return False
        if press_any(page, ["Next lesson", "Finish"]):
            return True
        with suppress(PlaywrightTimeout):
            _try_something(page, card, next(attempts))
        return False

    wait_until(has_finished, 300)


def _try_something(page, card, attempt):
    dialog = page.get_by_role("dialog")
    wanted = re.search(
        r"Offer \w+ (.+) for (.+)\.", "".join(card.locator(".task").all_text_contents())
    )
    for name in wanted.groups() if wanted and dialog.count() else ():
        dialog.get_by_role("checkbox", name=name).check(timeout=2000)
    answers = card.locator("button[aria-keyshortcuts]:not(.primary)")
    lit = (dialog if dialog.count() else page).locator(
        "button.spotlit:not([aria-disabled], .space)"
    )
    if options := answers.count():
        answers.nth(attempt % options).click(timeout=2000)
    elif lit.count():
        lit.first.click(timeout=2000)
