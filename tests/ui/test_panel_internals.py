"""Fails, by name, when Panel changes something private that `ui/panel_internals.py` leans on."""

import ast
import inspect

import panel as pn
import pytest
from panel.custom import JSComponent
from pyviz_comms import Comm

from monopoly_panel.ui import panel_internals
from monopoly_panel.ui.assets import FOLDER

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
