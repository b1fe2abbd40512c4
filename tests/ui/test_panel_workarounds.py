"""Shows, in plain Panel, each fault that `ui/panel_workarounds.py` works around.

A test that fails here is good news: Panel has mended the fault, and its workaround may go.
"""

import ast
import asyncio
import inspect
from types import SimpleNamespace

import panel as pn
import param
import pytest
from bokeh.document import Document
from bokeh.protocol import Protocol
from panel.custom import JSComponent
from panel.io import document as panel_document
from panel.io.notebook import push
from panel.io.resources import CDN_DIST, set_resource_mode
from panel.util.parameters import edit_readonly
from pyviz_comms import Comm

import monopoly_panel as mp
from monopoly_panel.ui.assets import FOLDER
from tests.support.socket_page import in_a_loop, serving, until

pytestmark = pytest.mark.lowest
on_panel_1_9 = pytest.mark.skipif(not pn.__version__.startswith("1.9."), reason="Mended since")
# Panel documents these for custom components, Param for custom parameters, and IPython the last.
DOCUMENTED = {"_esm", "_handle_msg", "_rename", "_validate_value", "_repr_mimebundle_"}


def test_inline_resources_still_link_stylesheets_to_a_cdn():
    with set_resource_mode("inline"):
        sheets = pn.widgets.Button().get_root(Document(), Comm()).stylesheets
    assert any(getattr(sheet, "url", "").startswith(CDN_DIST) for sheet in sheets)


def test_a_viewer_in_a_layout_is_built_once_and_for_no_page():
    pages = []

    class Greeting(pn.viewable.Viewer):
        def __panel__(self):
            pages.append(pn.state.curdoc)
            return pn.pane.HTML("Hello")

    layout = pn.Column(Greeting())
    for _ in range(2):
        layout.server_doc(Document())
    assert pages == [None]


@on_panel_1_9
def test_without_a_comm_or_a_session_a_layouts_change_is_never_sent():
    """That is how Panel renders with ipywidgets."""
    layout, document, sent = pn.Column(), Document(), []
    document.add_root(layout.get_root(document))
    document.on_change(sent.append)
    layout.append("Hello")
    assert (len(document.roots[0].children), sent) == (1, [])


@on_panel_1_9
def test_two_threads_that_count_themselves_busy_get_in_each_others_way():
    """These are the steps of `_update_busy_counter`, in an order that two threads can take."""
    first, second = edit_readonly(pn.state), edit_readonly(pn.state)
    assert "with edit_readonly(self)" in inspect.getsource(pn.state._update_busy_counter)
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    try:
        with pytest.raises(TypeError, match="Read-only"):
            pn.state.busy = False
    finally:
        with edit_readonly(pn.state):  # it puts the flags back as `first` left them
            second.__exit__(None, None, None)


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_message_from_a_notebook_discards_the_changes_that_wait_to_be_sent(is_interrupted):
    pane, document, comm, sent = pn.pane.HTML(), Document(), Comm(), []
    comm.send, comm._comm = lambda *message, **_: sent.append(message), object()
    document.add_root(root := pane.get_root(document, comm))
    document.hold()
    root.text = "Hello"
    if is_interrupted:
        nothing = SimpleNamespace(apply_to_document=lambda *_: None)
        pane._on_msg(root.ref["id"], SimpleNamespace(assemble=lambda _: nothing), {})
    push(document, comm)
    assert bool(sent) != is_interrupted


@on_panel_1_9
@pytest.mark.skipif(pn.__version__ == "1.9.0", reason="The fault came later")
@in_a_loop
async def test_a_patch_that_is_queued_while_another_is_written_is_forgotten(monkeypatch):
    class Socket: ...

    class Connection:
        _socket, protocol = Socket(), Protocol()

    writing, written = asyncio.Future(), []
    monkeypatch.setitem(
        panel_document.extra_socket_handlers,
        Socket,
        lambda _, msg: written.append(msg) or [writing],
    )
    monkeypatch.setattr(Connection.protocol, "create", lambda _, events: events)
    document, connections = Document(), [Connection()]
    panel_document.schedule_write_events(document, connections, ["first"])
    await until(lambda: written)
    writing.set_result(None)
    panel_document.schedule_write_events(document, connections, ["second"])
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
    assert written == [["first"]]


@on_panel_1_9
@in_a_loop
async def test_the_app_sends_such_a_patch(monkeypatch):
    dispatch, stranded = panel_document._dispatch_msgs, []

    async def lose_the_first(doc):
        if stranded:
            await dispatch(doc)
        else:
            stranded.append(panel_document._WRITE_BLOCK.pop(doc))

    async with serving(mp.play) as open_page:
        page = await open_page()
        monkeypatch.setattr(panel_document, "_dispatch_msgs", lose_the_first)
        monkeypatch.setattr(panel_document, "write_events", panel_document.schedule_write_events)
        assert (await page.report(), len(stranded)) == (page.answers[-1], 1)


def test_no_other_module_uses_a_private_name_of_panels_or_params():
    plain = param.Parameterized()
    objects = (JSComponent(), pn.Column(), pn.widgets.FileDownload(), pn.state, plain, plain.param)
    private = {name for one in objects for name in dir(one) if name[0] == "_" != name[1]}
    folders = (FOLDER, FOLDER.parent / "models")
    nodes = [
        (path.name, node)
        for path in (path for folder in folders for path in folder.rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute | ast.FunctionDef)
    ]
    ours = {node.attr for _, node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)}
    used = {(file, getattr(node, "attr", None) or node.name) for file, node in nodes}
    found = {(file, name) for file, name in used if name in private - DOCUMENTED - ours}
    assert {file for file, _ in found} == {"panel_workarounds.py"}
