"""What the command serves around the app."""

import io
import json
from urllib.parse import urljoin
from urllib.request import Request, urlopen

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import button, phone
from tests.support.link import Link
from tests.support.servers import monopoly_panel


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    with monopoly_panel(f"sqlite:///{tmp_path_factory.mktemp('rooms') / 'rooms.sqlite'}") as server:
        yield server


def fetch(url, **headers):
    with urlopen(Request(url, headers=headers)) as answer:
        return answer.read()


@pytest.mark.lowest
def test_a_first_visit_through_a_remapped_port_is_at_most_900_kb(visitor, command):
    with Link(command.port) as link:
        page = visitor(link.url, **phone())
        expect(button(page, "Play here")).to_be_visible()
        first = link.bytes_down
        assert 500_000 < first <= 900_000
        page.reload()
        expect(button(page, "Play here")).to_be_visible()
        assert link.bytes_down - first < 40_000


def test_the_splash_shows_while_the_scripts_load_and_then_goes(visitor, command):
    page, waiting = visitor("about:blank", **phone(), locale="bn"), {}
    page.route("**/bokeh.min.js*", lambda route: waiting.update(script=route))
    with page.expect_request("**/bokeh.min.js*"):
        page.goto(command.url, wait_until="commit")
    expect(page.locator("#splash")).to_contain_text("বাংলাদেশি মনোপলি")
    expect(page).to_have_title("বাংলাদেশি মনোপলি")
    waiting["script"].continue_()
    expect(page.locator("#splash")).to_have_count(0)
    page.get_by_label("Language").select_option(label="English")
    expect(page).to_have_title("Bangladeshi Monopoly")


def test_it_has_an_icon_a_manifest_and_a_preview(visitor, command):
    page = visitor(f"{command.url}/?room=ABC234", java_script_enabled=False)
    links = {
        link.get_attribute("rel"): urljoin(page.url, link.get_attribute("href"))
        for link in page.locator("link").all()
    }
    manifest = json.loads(fetch(links["manifest"]))
    assert urljoin(links["manifest"], manifest["start_url"]) == f"{command.url}/"
    pictures = {
        urljoin(links["manifest"], icon["src"]): icon["sizes"] for icon in manifest["icons"]
    }
    pictures[links["apple-touch-icon"]] = "192x192"
    pictures[page.locator("meta[property='og:image']").get_attribute("content")] = "1200x630"
    for url, size in pictures.items():
        assert "{}x{}".format(*Image.open(io.BytesIO(fetch(url))).size) == size
    assert fetch(links["icon"]).startswith(b"<svg")


@pytest.mark.server
def test_a_client_that_cannot_unpack_gets_plain_scripts(command):
    script = fetch(f"{command.url}/static/js/bokeh.min.js", **{"Accept-Encoding": "identity"})
    assert b"register_plugin" in script
