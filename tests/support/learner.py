"""A learner who knows nothing: they press what is highlighted, and guess at questions."""

import re
import time
from contextlib import suppress
from itertools import count

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support.browser import press_any


def take_lesson(page, number):
    card = page.locator(".lesson")
    expect(card.get_by_role("heading")).to_contain_text(f"{number}. ")
    deadline = time.monotonic() + 150
    for attempt in count():
        assert time.monotonic() < deadline, (
            f"Stuck at: {card.locator('.lesson-words').text_content()}"
        )
        if press_any(page, ["OK"]) or press_any(page, ["Next"]):
            pass
        elif press_any(page, ["Next lesson", "Finish"]):
            return
        else:
            with suppress(PlaywrightTimeout):
                _try_something(page, card, attempt)
        page.wait_for_timeout(120)


def _try_something(page, card, attempt):
    dialog = page.get_by_role("dialog")
    wish = re.search(
        r"Offer \w+ (.+) for (.+)\.", "".join(card.locator(".task").all_text_contents())
    )
    for name in wish.groups() if wish and dialog.count() else ():
        dialog.get_by_role("checkbox", name=name).check(timeout=1000)
    answers = card.locator("button[aria-keyshortcuts]:not(.primary)")
    lit = (dialog if dialog.count() else page).locator(
        "button.spotlit:not([aria-disabled], .space)"
    )
    if options := answers.count():
        answers.nth(attempt % options).click(timeout=500)
    elif lit.count():
        lit.first.click(timeout=500)
