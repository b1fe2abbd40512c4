"""The manual's examples run, and it names what there is."""

import doctest
import inspect
import pydoc
import re

import panel as pn
import pytest

import monopoly_panel as mp
from monopoly_panel.analysis.result import Result
from monopoly_panel.drawing.assets import theme
from monopoly_panel.drawing.looks import look_named
from monopoly_panel.ui.application import App
from monopoly_panel.ui.entry import LessonsApp
from tests.support.servers import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("page", ["reference", "views", "notebooks"])
def test_the_examples_give_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, flags = str(ROOT / "docs" / f"{page}.md"), doctest.NORMALIZE_WHITESPACE
    result = doctest.testfile(path, module_relative=False, optionflags=flags, encoding="utf-8")
    assert (result.failed, result.attempted >= 10) == (0, True)


def test_the_readmes_examples_run():
    names = {}
    for code in re.findall(r"```python\n(.*?)```", read("README.md"), re.DOTALL):
        exec(code, names)
    assert names["board"].model.driver is names["table"].model.driver


def test_the_reference_has_every_public_name():
    assert set(mp.__all__) - set(re.findall(r"\bmp\.(\w+)", read("docs/reference.md"))) == set()


def test_every_css_variable_is_documented():
    pattern = r"--monopoly-(?!seat|group)[a-z-]+"
    in_use = theme() + look_named("world").page_style
    assert set(re.findall(pattern, in_use)) == set(re.findall(pattern, read("docs/views.md")))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_file_that_a_page_names_exists(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    paths = re.findall(r"`([\w/]+/\w+\.(?:py|js|css))`", text)
    homes = (ROOT, ROOT / "monopoly_panel")
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert [path for path in paths if not any((home / path).exists() for home in homes)] == []


def test_help_starts_with_a_quick_start():
    assert 'mp.play(["Asha"' in pydoc.render_doc(mp)[:800]


def members_of(kind):
    public = (name for name in dir(kind) if not name.startswith("_"))
    found = (getattr(kind, name) for name in public)
    return [one for one in found if inspect.isroutine(one) or isinstance(one, property)]


@pytest.mark.server
def test_every_public_name_has_an_example_that_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [getattr(mp, name) for name in mp.__all__]
    assert [one for one in names if ">>>" not in one.__doc__] == []
    members = [one for kind in (mp.Game, mp.Board, mp.Bot, Result) for one in members_of(kind)]
    assert [one for one in members if not inspect.getdoc(one)] == []
    runner, parser = doctest.DocTestRunner(), doctest.DocTestParser()
    for one in (*names, *members, Result, App, App.apply, App.player, LessonsApp.to_handout):
        runner.run(
            parser.get_doctest(inspect.getdoc(one), {"mp": mp, "pn": pn}, repr(one), None, 0)
        )
    assert (runner.failures, runner.tries > 60) == (0, True)


def test_the_version_is_the_changelogs():
    assert re.search(r"## (\S+)", read("CHANGELOG.md"))[1] == mp.__version__
