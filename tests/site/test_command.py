"""`monopoly-panel site`, as far as it goes without a browser."""

import pytest

from monopoly_panel.cli import main
from monopoly_panel.site import downloads
from monopoly_panel.site.folder import Site

PACKS = {"python": b"1", "libraries": b"2", "game": b"3", "scripts": b"4"}


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_a_new_version_replaces_only_the_files_that_changed(tmp_path):
    (tmp_path / "CNAME").write_text("monopoly.example.org")
    Site(tmp_path).write(PACKS)
    before, page = names(tmp_path), (tmp_path / "index.html").read_bytes()
    Site(tmp_path).write(PACKS)
    assert (tmp_path / "index.html").read_bytes() == page
    Site(tmp_path).write(PACKS | {"game": b"5"})
    assert [name.split("-")[1] for name in names(tmp_path) ^ before] == ["game", "game"]
    assert "CNAME" in names(tmp_path)


def test_the_servers_address_stays_text_in_the_page(tmp_path):
    Site(tmp_path, " https://example.org/</script><b>?room=1 ").write(PACKS)
    page = (tmp_path / "index.html").read_text("utf-8")
    assert r'"server": "https://example.org/\u003c/script\u003e\u003cb\u003e"' in page


@pytest.mark.parametrize(
    ("server", "cause"),
    [
        ("example.org", "as in https://"),
        ("javascript:alert(1)", "as in https://"),
        ("https://asha:secret@example.org", "cannot hold a password"),
    ],
)
def test_a_wrong_server_is_refused(tmp_path, capsys, server, cause):
    assert main(["site", str(tmp_path), "--server", server]) == 1
    assert cause in capsys.readouterr().err
    assert names(tmp_path) == set()


def test_another_site_is_not_overwritten(tmp_path, capsys):
    (page := tmp_path / "index.html").write_text("Run monopoly-panel to play.")
    assert main(["site", str(tmp_path)]) == main(["site", str(page)]) == 1
    errors = capsys.readouterr().err
    assert "belongs to another site" in errors
    assert "is a file" in errors
    assert page.read_text() == "Run monopoly-panel to play."


def test_it_says_that_it_needs_node(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "needs node. Install Node.js" in capsys.readouterr().err


def test_a_failed_download_is_not_cached(tmp_path, monkeypatch):
    def fail(what, *_):
        raise ValueError(f"{what} failed")

    monkeypatch.setenv(downloads.CACHE_VARIABLE, str(tmp_path))
    monkeypatch.setattr(downloads, "run", fail)
    with pytest.raises(ValueError, match="with pip failed"):
        downloads.libraries()
    assert names(tmp_path) == set()
