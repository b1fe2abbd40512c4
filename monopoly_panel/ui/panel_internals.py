"""Every private name of Panel's that the package uses, each with its reason.

`tests/ui/test_panel_internals.py` fails when Panel changes one, or another module uses one.
`tests/benchmarks/panel_internals.py` measures those that are here for speed.
"""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from typing import Any
from zlib import crc32

import panel as pn
import param
from bokeh.document import Document
from panel.io import document as panel_document
from panel.io.state import set_curdoc
from panel.viewable import Viewable
from tornado.web import RequestHandler

from monopoly_panel.ui.assets import STYLE
from monopoly_panel.ui.hosts.host import HOSTS, hand_over

_LOOKS = [name for name in Viewable.param if name != "loading"]


class OwnStyleOnly:
    """Leaves out the stylesheets that Panel links to. In a notebook they come from a CDN."""

    own_styles: tuple[str, ...] = (STYLE,)
    _design: Any

    def _process_param_change(self: Any, params: dict[str, Any]) -> dict[str, Any]:
        has_sheets, given = "stylesheets" in params, sum(map(bool, self.stylesheets))
        if not given:
            params = {name: it for name, it in params.items() if name != "stylesheets"}
        properties: dict[str, Any] = super()._process_param_change(params)  # type: ignore[misc]
        if has_sheets:
            sheets = properties.get("stylesheets", [])
            properties["stylesheets"] = [*self.own_styles, *sheets[len(sheets) - given :]]
        return properties

    def _get_properties(self: Any, doc: Any) -> dict[str, Any]:
        """The one stylesheet goes to a page once, and not with every widget."""
        # Finding the design's stylesheets, only to drop them, would be half the cost of a screen.
        design, self._design = self._design, None
        try:
            properties: dict[str, Any] = super()._get_properties(doc)  # type: ignore[misc]
        finally:
            self._design = design
        if doc and (host := HOSTS.get(doc)) and "stylesheets" in properties:
            sheets = properties["stylesheets"]
            properties["stylesheets"] = [host.style if it == STYLE else it for it in sheets]
        return properties


class OnOwnLoop:
    """Takes whatever the browser sends to the host's loop, before Panel acts on it.

    It also keeps out of Panel's count of busy callbacks, which in 1.9 can raise when threads meet
    there, and so lose a click.
    """

    _busy__ignore = ["value", "value_input"]

    def _change_event(self, doc: Any) -> None:
        hand_over(partial(super()._change_event, doc), doc)  # type: ignore[misc]

    def _process_bokeh_event(self, doc: Any, event: Any) -> None:
        def process() -> None:
            with set_curdoc(doc):
                self._process_event(event)  # type: ignore[attr-defined]

        if host := HOSTS.get(doc):
            host.take_held_input()
        hand_over(process, doc)


class Data(param.Parameter[Any]):
    """Lists and dicts that travel as JSON text, which Bokeh need not search for models.

    It is on its way out, so nothing can watch it.
    """

    def __init__(self, default: object, doc: str | None = None) -> None:
        super().__init__(default, doc=doc, allow_refs=False)

    def __get__(self, component: Any, kind: Any = None) -> Any:
        return self.default if component is None else vars(component).get(self.name, self.default)

    def __set__(self, component: Any, value: Any) -> None:
        component.put(**{str(self.name): value})


class OneWay:
    """For a component whose Data goes to the browser and never comes back.

    That lets it skip Param's events, Panel's guards against echoes, and its search for bundles.
    """

    _bundle_path = None

    def put(self: Any, **values: object) -> None:
        """Send the browser only what differs."""
        changed = {name: it for name, it in values.items() if getattr(self, name) != it}
        vars(self).update(changed)
        if changed and (pages := getattr(self, "_models", None)):
            texts = {name: _json(it) for name, it in changed.items()}
            for ref, (model, _) in list(pages.items()):
                host = model.document and HOSTS.get(model.document)
                if host and host.served and host.is_working:  # so the document is locked and held
                    model.data.update(**texts)
                else:
                    self._apply_update({}, texts, model, ref)

    def _update_model(
        self, events: Any, msg: dict[str, Any], root: Any, model: Any, *rest: Any
    ) -> None:
        if events:
            super()._update_model(events, msg, root, model, *rest)  # type: ignore[misc]
        else:
            model.data.update(**msg)

    @property
    def _synced_params(self) -> list[str]:
        return _LOOKS

    @property
    def _linked_properties(self) -> tuple[str, ...]:
        return ()

    def _get_properties(self: Any, doc: Any) -> dict[str, Any]:
        properties: dict[str, Any] = super()._get_properties(doc)  # type: ignore[misc]
        parameters: dict[str, object] = type(self).param.objects()
        names = (name for name, it in parameters.items() if isinstance(it, Data))
        # Or else a page with ipywidgets sends each update back, late, over the next one.
        properties["data"].update(syncable=False, **{it: _json(getattr(self, it)) for it in names})
        # The script is plain JavaScript. Naming it as a bundle spares the browser transpiling it.
        return properties | {"bundle": f"{type(self).__name__}-{crc32(properties['esm'].encode())}"}


_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class KnowsItsPages:
    """Panel has no public event for "this is being rendered", nor for "that output is gone"."""

    def rendered(self, page: object, document: Document, has_comm: bool) -> None:
        """`page` stands for this one rendering."""

    def removed(self, page: object) -> None:
        """From any thread: a cell's output was cleared, or a session ended."""

    def _get_model(
        self, doc: Document, root: Any = None, parent: Any = None, comm: Any = None
    ) -> Any:
        self.rendered(page := object(), doc, comm is not None)
        model = super()._get_model(doc, root, parent, comm)  # type: ignore[misc]
        vars(self).setdefault("_pages", {})[(root or model).ref["id"]] = page
        return model

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)  # type: ignore[misc]
        if root and (page := vars(self).get("_pages", {}).pop(root.ref["id"], None)):
            self.removed(page)


class FilledForEachPage:
    """For a layout that holds something else wherever it is rendered."""

    def fill(self, document: Document, has_comm: bool) -> tuple[Viewable, Callable[[], None]]:
        """The content, and what to call when that rendering is gone."""
        raise NotImplementedError

    def _get_objects(
        self, model: Any, _old: Any, doc: Document, root: Any, comm: Any = None
    ) -> tuple[list[Any], list[Any]]:
        content, end = self.fill(doc, comm is not None)
        vars(self).setdefault("_fillings", {})[root.ref["id"]] = content, end
        return [content._get_model(doc, root, model, comm)], []

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)  # type: ignore[misc]
        if root and (filling := vars(self).get("_fillings", {}).pop(root.ref["id"], None)):
            filling[1]()
            filling[0]._cleanup(root)


def build_ahead(content: Any, holder: Any, with_defaults: bool = False) -> None:
    """Make the models that `holder` will find ready. On any thread, while nothing changes either.

    Panel would make them on the loop, at some milliseconds for each.
    """
    for ref, (parent, _) in list(holder._models.items()):
        if page := pn.state._views.get(ref):
            with set_curdoc(page[2]):
                model = content._get_model(page[2], page[1], parent)
            for part in model.references() if with_defaults else ():
                part.properties_with_values()  # Bokeh makes defaults when they are first read


def divert_messages(document: Document, run: Callable[[Callable[[], object]], None]) -> None:
    """Have `run` apply what an output sends to the kernel.

    JupyterLab's thread would apply it under a hold of its own, and so discard what the kernel's
    loop was about to send.
    """
    for ref, (view, _, doc, _) in list(pn.state._views.items()):
        if doc is document and (comms := getattr(view, "_comms", {}).get(ref)):
            handle = comms[1]._on_msg
            comms[1]._on_msg = lambda message, handle=handle: run(partial(handle, message))


def send_stranded(document: Document) -> None:
    """Panel 1.9 forgets a patch that it queued while writing another, until there is a third."""
    if document in getattr(panel_document, "_WRITE_MSGS", ()):
        if document not in panel_document._WRITE_BLOCK:
            panel_document.schedule_write_events(document, [], [])
        asyncio.get_running_loop().call_later(0.05, send_stranded, document)


def add_route_first(server: Any, route: str, handler: type[RequestHandler]) -> None:
    """Bokeh's own static route would come before any `extra_patterns`."""
    server._tornado.add_handlers(".*", [(route, handler)])
