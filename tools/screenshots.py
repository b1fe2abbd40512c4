"""Takes the manual's pictures, and draws the app's icons: `python -m tools.screenshots`."""

import base64
import os
import tempfile

from playwright.sync_api import Browser, sync_playwright

import monopoly_panel as mp
from tests.support.browser import DESKTOP, click, launch, phone, press_any, table_url
from tests.support.games import BOARDS, NAMES, play_out, position
from tests.support.servers import APP, ROOT, SCENARIO_APP, panel_serve

IMAGES = ROOT / "docs" / "images"
STATIC = ROOT / "monopoly_panel" / "ui" / "static"


def mid_game() -> dict[str, object]:
    """A position from a bots' game, with its last round still to be seen in the log."""
    game = play_out(mp.Game(NAMES[:4], seed=12), turns=64)
    snapshot = game.snapshot()
    scenario = {key: snapshot[key] for key in ("players", "assets", "turn")}
    last_round = play_out(mp.Game.from_scenario(scenario), turns=4)
    return scenario | {"actions": [action.to_dict() for action in last_round.history]}


def draw_icons(chromium: Browser) -> None:
    """Phones and chat apps want PNGs of `icon.svg`."""
    icon = (STATIC / "icon.svg").read_text()
    for name, width, height in (
        ("icon-192", 192, 192),
        ("icon-512", 512, 512),
        ("preview", 1200, 630),
    ):
        page = chromium.new_page(viewport={"width": width, "height": height})
        page.set_content(
            f'<body style="margin:0; height:100vh; display:flex; background:#0a5a42">{icon}'
        )
        page.locator("svg").evaluate("it => it.style.flex = 1")
        page.screenshot(path=STATIC / f"{name}.png")


def draw_boards(chromium: Browser, server) -> None:
    pictures = []
    for board in BOARDS:
        page = chromium.new_page(viewport=DESKTOP)
        page.goto(table_url(server, position(board=board)))
        picture = base64.b64encode(page.locator(".board[data-move]").screenshot()).decode()
        pictures.append(f'<img width="300" src="data:image/png;base64,{picture}">')
        page.close()
    page = chromium.new_page(viewport={"width": 1240, "height": 624})
    row = "display:flex; flex-wrap:wrap; justify-content:center; gap:8px"
    page.set_content(f'<body style="{row}">{"".join(pictures)}')
    page.screenshot(path=IMAGES / "boards.png")


def draw_class(chromium: Browser, server) -> None:
    teacher = chromium.new_page(viewport=DESKTOP)
    teacher.goto(f"{server.url}/app?screen=teach")
    click(teacher, "Clear the ticks")
    for title in ("Two dice", "Expected rent", "Payback time"):
        teacher.get_by_role("checkbox", name=title).check()
    click(teacher, "Start class")
    teacher.wait_for_url("**class=*")
    tries = ["6 1/12", "3 6 1/11", "6 8.3% 1/216", "7 5 12", "৬ ১/১২", "6 4/36 3/36"]
    for name, typed in zip(NAMES, tries, strict=False):
        pupil = chromium.new_page(reduced_motion="reduce")
        pupil.goto(teacher.url)
        pupil.get_by_label("Your name").fill(name)
        click(pupil, "Join")
        for answer in typed.split():
            pupil.get_by_label("Your answer").fill(answer)
            click(pupil, "Check")
            pupil.wait_for_timeout(1500)
            press_any(pupil, ["Next"])
            pupil.wait_for_timeout(500)
    teacher.get_by_label("Step").select_option(index=1)
    click(teacher, "Teacher's link", "Hide the link", "Show answers here")
    teacher.set_viewport_size({"width": 1440, "height": 1200})
    teacher.wait_for_timeout(1000)
    teacher.screenshot(path=IMAGES / "class.png")


def draw_review(chromium: Browser, server, folder: str) -> None:
    game = mp.Game(NAMES[:4], seed=5)
    bots = [mp.Bot(level) for level in ("easy", "normal", "hard", "normal")]
    while game.waiting_on is not None:
        game.apply(bots[game.waiting_on].choose(game))
    game.save(path := f"{folder}/reviewed.json")
    page = chromium.new_page(viewport=DESKTOP)
    page.goto(f"{server.url}/app?screen=saves")
    page.get_by_label("Upload a saved game").set_input_files(path)
    click(page, "Review")
    page.get_by_text("Worst decisions").wait_for()
    page.wait_for_timeout(2000)
    page.screenshot(path=IMAGES / "review.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["MONOPOLY_PANEL_DATA"] = folder
        chromium = launch(playwright)
        draw_icons(chromium)
        with panel_serve(APP, SCENARIO_APP) as server:
            draw_boards(chromium, server)
            draw_class(chromium, server)
            draw_review(chromium, server, folder)
            table = table_url(server, mid_game(), bots=[1, 2, 3], speed="normal")
            shots = {
                "table": (table, [], {"viewport": DESKTOP}),
                "phone": (table, [], {**phone(), "locale": "bn", "device_scale_factor": 2}),
                "lesson": (
                    f"{server.url}/app",
                    ["Learn", "Start: Buildings and mortgages", "Build"],
                    {"viewport": DESKTOP},
                ),
            }
            for name, (url, buttons, options) in shots.items():
                page = chromium.new_page(**options)
                page.goto(url)
                click(page, *buttons)
                page.wait_for_timeout(3000)
                page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
