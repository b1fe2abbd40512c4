"""`monopoly-panel` on a teacher's laptop: its addresses, its sockets, its cookie and its log."""

import json
import os
import socket
from contextlib import ExitStack
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

import monopoly_panel as mp
from monopoly_panel import network
from tests.support.browser import button
from tests.support.rooms import secret_of
from tests.support.servers import APP, Server, panel_serve, wait_until
from tests.support.socket_page import SocketPage, in_a_loop, serving, until

WITH_256_FILES = "tests.support.few_files", "--port={port}", "--no-browser"


def use_adapters(monkeypatch, addresses):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


def request(server, method, path, **headers):
    """The connection stays open on this side, as a browser's does."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, headers=headers)
    answer = connection.getresponse()
    answer.body, answer.connection = answer.read(), connection
    return answer


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    if os.name != "posix":
        pytest.skip("Windows has no limit on open files to set")
    env = {"MONOPOLY_PANEL_DATA": str(tmp_path_factory.mktemp("laptop"))}
    with Server(*WITH_256_FILES, env=env) as server:
        yield server


@pytest.mark.parametrize(
    ("virtual", "real"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "Intel(R) Wi-Fi 6 AX201"),
        ("vboxnet0", "en0"),
        ("eth1", "eth0"),
    ],
)
def test_the_real_network_comes_before_virtual_ones(monkeypatch, virtual, real):
    others = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "v6": ("fe80::1", 0, 2),
        "x": "169.254.3.4",
    }
    use_adapters(monkeypatch, {virtual: "192.168.56.1", **others, real: "10.20.1.37"})
    assert network.hosts_for("0.0.0.0") == ["localhost", "10.20.1.37", "192.168.56.1", "172.17.0.1"]
    assert network.hosts_for("127.0.0.1") == ["localhost"]


@in_a_loop
async def test_a_link_follows_the_wifi_and_the_choice_made_on_the_laptop(library, monkeypatch):
    monkeypatch.setattr(network.SHARING, "is_on", True)
    monkeypatch.setattr(network.SHARING, "chosen", "")
    use_adapters(monkeypatch, {"vboxnet0": "192.168.56.1", "wlan0": "10.20.1.37"})
    async with serving(mp.play()) as open_page:
        page = await open_page(query="?screen=devices")
        await until(lambda: page.shows("http://10.20.1.37:") and page.shows("firewall"))
        use_adapters(monkeypatch, {"vboxnet0": "192.168.56.1", "wlan0": "10.20.1.99"})
        await page.report()
        await until(lambda: page.shows("http://10.20.1.99:"))
        page.choose("Address for phones", "192.168.56.1")
        await until(lambda: page.shows("http://192.168.56.1:"))


@pytest.mark.server
@pytest.mark.lowest
def test_the_cookie_and_the_stored_secret_restore_each_other(laptop):
    def exchange(stored, cookie=""):
        headers = {"X-Monopoly-Secret": stored, "Cookie": f"monopoly_panel_secret={cookie}"}
        answer = request(laptop, "POST", "/monopoly-secret", **headers)
        return json.loads(answer.body)["secret"], answer.headers["Set-Cookie"]

    secret, cookie = exchange(asha := secret_of("Asha"), secret_of("Another"))
    assert (secret, asha in cookie, "HttpOnly" in cookie, "expires=" in cookie) == (
        asha,
        *[True] * 3,
    )
    assert exchange("none", asha)[0] == asha != exchange("none", "rubbish")[0]
    as_asha = {"Cookie": f"monopoly_panel_secret={asha}"}
    assert request(laptop, "POST", "/monopoly-secret", **as_asha).status == 400


@pytest.mark.server
def test_a_key_is_not_logged(laptop):
    assert request(laptop, "GET", "/mistyped?class=ADDA23&key=ABCD-EFGH-JKMN").status == 404
    wait_until(lambda: "class=ADDA23" in laptop.output)
    assert "EFGH" not in laptop.output


@pytest.mark.server
@in_a_loop
async def test_sixty_phones_fit_in_256_files_and_beyond_that_it_refuses_and_stays_up(laptop):
    icon, pages, kept = "/static/extensions/monopoly_panel/icon.svg", [], []
    for number in range(61):
        kept += [request(laptop, "GET", icon) for _ in range(5)]
        pages.append(await SocketPage(f"Pupil {number}").open(laptop.port))
    assert {answer.status for answer in kept} == {200}
    with ExitStack() as crowd:
        for _ in range(200):
            crowd.enter_context(socket.create_connection(("127.0.0.1", laptop.port)))
        await until(lambda: "turned away" in laptop.output)
        await pages[0].press("Play here", "Start game", "Roll dice")
    await until(lambda: request(laptop, "GET", "/health").status == 200)
    assert "Too many open files" not in laptop.output
    for page in pages:
        page.close()


def test_panel_serve_sets_the_cookie_with_the_plugin_even_under_a_prefix(visitor):
    with panel_serve(APP, "--plugins=monopoly_panel.plugin", "--prefix=/games") as server:
        page = visitor(f"{server.url}/games/app")
        button(page, "Play here").wait_for()
        [cookie] = page.context.cookies()
        assert cookie["httpOnly"]
        assert cookie["value"] in page.evaluate("localStorage['monopoly-panel']")
