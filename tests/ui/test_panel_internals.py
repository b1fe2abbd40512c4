"""Fails, by name, when Panel changes something private that `ui/panel_internals.py` leans on."""

import ast
import inspect

import panel as pn
import pytest
from panel.custom import JSComponent
from panel.io import document
from pyviz_comms import Comm

import monopoly_panel as mp
from monopoly_panel.ui import panel_internals
from monopoly_panel.ui.assets import FOLDER
from tests.support.socket_page import in_a_loop, serving

pytestmark = pytest.mark.lowest
# Each mixin, with the classes that it is mixed into.
MIXINS = {
    "OwnStyleOnly": [JSComponent, pn.Column, pn.widgets.Button],
    "OnOwnLoop": [JSComponent, pn.widgets.Button],
    "OneWay": [JSComponent],
    "KnowsItsPages": [JSComponent],
    "FilledForEachPage": [pn.Column],
}
# Panel documents these for custom components, Param for custom parameters, and IPython the last.
DOCUMENTED = {"_esm", "_handle_msg", "_validate_value", "_repr_mimebundle_"}


def private(names):
    return {it for it in names if it.startswith("_") and not it.startswith("__")}


@pytest.mark.parametrize("mixin", MIXINS)
def test_each_override_still_has_something_to_override(mixin):
    ours = vars(getattr(panel_internals, mixin))
    for name in private(ours):
        for base in MIXINS[mixin]:
            assert hasattr(base, name), f"Panel's {base.__name__} no longer has {name}"
            if inspect.isfunction(ours[name]):
                theirs = inspect.signature(getattr(base, name)).parameters.values()
                named = {it.name: None for it in theirs if it.kind is it.KEYWORD_ONLY}
                placed = [it for it in theirs if it.kind is it.POSITIONAL_OR_KEYWORD]
                inspect.signature(ours[name]).bind(*placed, **named)


def test_what_it_reads_is_still_there():
    view = pn.Column()
    root = view.get_root()
    found, model, _document, comm = pn.state._views[root.ref["id"]]
    assert (found, model, comm, view._comms) == (view, root, None, {})
    assert pn.Column(width=7)._param__private.values["width"] == 7  # for `Model.publish`
    assert Comm(on_msg=print)._on_msg is print


def test_models_that_were_built_ahead_are_the_ones_that_are_shown():
    holder, content = pn.Column(), pn.Column("Hello")
    root = holder.get_root()
    panel_internals.build_ahead(content, holder)
    [(built, _)] = content._models.values()
    holder.objects = [content]
    assert root.children == [built]


@pytest.mark.skipif(not hasattr(document, "_WRITE_MSGS"), reason="This Panel strands no patch")
@in_a_loop
async def test_a_patch_that_panel_strands_is_sent(monkeypatch):
    dispatch, stranded = document._dispatch_msgs, []

    async def lose_the_first(doc):
        if stranded:
            await dispatch(doc)
        else:
            stranded.append(document._WRITE_BLOCK.pop(doc))

    async with serving(mp.play) as open_page:
        page = await open_page()
        monkeypatch.setattr(document, "_dispatch_msgs", lose_the_first)
        monkeypatch.setattr(document, "write_events", document.schedule_write_events)
        assert (await page.report(), len(stranded)) == (page.answers[-1], 1)


def test_no_other_module_uses_a_private_name_of_panels():
    bases = (JSComponent(), pn.Column(), pn.widgets.FileDownload(), pn.state)
    panels = private(name for it in bases for name in dir(it)) - DOCUMENTED
    used = {
        (path.name, name)
        for path in FOLDER.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if (name := getattr(node, "attr", None) or getattr(node, "name", None)) in panels
    }
    assert {it for it in used if it[0] != "panel_internals.py"} == set()
    assert ("panel_internals.py", "_get_model") in used
