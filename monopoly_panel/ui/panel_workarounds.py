"""Every private name of Panel's or Bokeh's that the package uses.

`SendsDataDirectly` is here for speed. Each of the others works around a fault that
`tests/ui/test_panel_workarounds.py` shows in plain Panel, and can go when that test fails on the
oldest Panel that is allowed.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn
from bokeh.document import Document
from panel.custom import JSComponent
from panel.io import document as panel_document
from panel.io.state import set_curdoc
from panel.viewable import Viewable

from monopoly_panel.models.base import Callback
from monopoly_panel.ui.assets import STYLE
from monopoly_panel.ui.hosting.page import PAGES, on_own_page

_LAYOUT = frozenset(JSComponent.param)  # these belong to the component, and not to its data


class OwnStyleOnly:
    """Panel links its stylesheets to a CDN, even with `inline=True`. This leaves them out."""

    own_styles: tuple[str, ...] = (STYLE,)

    def _process_param_change(self: Any, params: dict[str, Any]) -> dict[str, Any]:
        others = {name: value for name, value in params.items() if name != "stylesheets"}
        properties: dict[str, Any] = super()._process_param_change(others)  # type: ignore[misc]
        if "stylesheets" in params:
            properties["stylesheets"] = [*self.own_styles, *filter(None, self.stylesheets)]
        return properties

    def _get_properties(self: Any, doc: Any) -> dict[str, Any]:
        """The one in their place goes to a page once, and not with every widget."""
        properties: dict[str, Any] = super()._get_properties(doc)  # type: ignore[misc]
        if doc and (page := PAGES.get(doc)):
            sheets = properties["stylesheets"]
            properties["stylesheets"] = [page.stylesheet if css == STYLE else css for css in sheets]
        return properties


class SendsDataDirectly:
    """For a JSComponent whose parameters go to the browser and never come back.

    Panel and Bokeh search each new value for models, and guard against its echo. Skipping that
    saves over a fifth of the server's CPU in `tests/benchmarks/online_load.py`.
    """

    _linked_properties = ()

    def _update_properties(self: Any, *events: Any, doc: Any) -> Any:
        return self._process_param_change({event.name: event.new for event in events})

    def _update_model(self, events: Any, msg: Any, root: Any, model: Any, *rest: Any) -> None:
        if msg and all(name not in _LAYOUT and name not in model.children for name in events):
            model.data._property_values.update(msg)
            for name in msg:
                model.data.trigger(name, None, None)  # Bokeh reads the value itself
        else:
            super()._update_model(events, msg, root, model, *rest)  # type: ignore[misc]


class ChangedOnOwnPage:
    """With ipywidgets, Panel 1.9 drops the layout changes that a widget's watchers make.

    This makes a widget's change part of its page's work, where they are held and then sent.
    """

    def _change_event(self, doc: Document, *events: Any) -> None:
        on_own_page(partial(super()._change_event, doc, *events), doc)  # type: ignore[misc]


class NotCountedAsBusy:
    """Panel 1.9 counts its running callbacks with no lock, so two threads can lose a click."""

    def _process_bokeh_event(self: Any, doc: Document, event: Any) -> None:
        with set_curdoc(doc):
            self._process_event(event)


class KnowsItsPages:
    """An object in a layout is shared by every page, and is not told when one comes or goes."""

    def shown_on(self, document: Document, has_comm: bool) -> tuple[Callback, Viewable | None]:
        """Gives what to call when that page is gone, and what a layout is to hold on it alone."""
        raise NotImplementedError

    def _get_model(
        self, doc: Document, root: Any = None, parent: Any = None, comm: Any = None
    ) -> Any:
        end, content = self.shown_on(doc, comm is not None)
        model = super()._get_model(doc, root, parent, comm)  # type: ignore[misc]
        root = root or model
        if content is not None:
            model.children = [content._get_model(doc, root, model, comm)]
        vars(self).setdefault("_renderings", {})[root.ref["id"]] = end, content
        return model

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)  # type: ignore[misc]
        if root and (rendering := vars(self).get("_renderings", {}).pop(root.ref["id"], None)):
            end, content = rendering
            end()
            if content is not None:
                content._cleanup(root)


def divert_messages(document: Document, run: Callable[[Callback], None]) -> None:
    """Have `run` apply what a notebook's output sends to the kernel.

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
