"""What our custom components share."""

import json
from functools import partial
from typing import Any
from zlib import crc32

import param
from panel.custom import JSComponent
from panel.io.state import set_curdoc

from monopoly_panel.ui.assets import STYLE
from monopoly_panel.ui.hosts.host import HOSTS, hand_over


class OwnStyleOnly:
    """Leaves out the stylesheets that Panel links to. In a notebook they come from a CDN."""

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        properties: dict[str, Any] = super()._process_param_change(params)  # type: ignore[misc]
        if "stylesheets" in properties:
            properties["stylesheets"] = list(self.stylesheets)  # type: ignore[attr-defined]
        return properties

    def _get_properties(self, doc: Any) -> dict[str, Any]:
        """The one stylesheet goes to a page once, and not with every widget."""
        properties: dict[str, Any] = super()._get_properties(doc)  # type: ignore[misc]
        if doc and (host := HOSTS.get(doc)) and "stylesheets" in properties:
            sheets = properties["stylesheets"]
            properties["stylesheets"] = [host.style if it == STYLE else it for it in sheets]
        return properties


class OnOwnLoop:
    """Takes whatever the browser sends to the host's loop, before Panel acts on it.

    It also keeps out of Panel's count of busy callbacks, which in 1.9 can raise when threads meet
    there, and so lose a click.
    """

    _busy__ignore = ["value", "value_input", "_clicks", "filename", "mime_type"]

    def _change_event(self, doc: Any) -> None:
        hand_over(partial(super()._change_event, doc), doc)  # type: ignore[misc]

    def _process_bokeh_event(self, doc: Any, event: Any) -> None:
        def process() -> None:
            with set_curdoc(doc):
                self._process_event(event)  # type: ignore[attr-defined]

        hand_over(process, doc)


class Data(param.Parameter[Any]):
    """Lists and dicts that travel as JSON text, which Bokeh need not search for models."""


class Component(OwnStyleOnly, OnOwnLoop, JSComponent):
    """Data goes one way, to the browser, which answers with messages.

    Knowing that, it skips Panel's guards against echoes and its search for styles and bundles,
    which would otherwise take most of a busy server's time.
    """

    __abstract = True
    _bundle_path = None

    def __init__(self, **params: Any) -> None:
        super().__init__(**{"margin": 0, "stylesheets": [STYLE], **params})  # type: ignore[no-untyped-call]

    def receive(self, data: Any) -> object:
        """A message from the browser, on the models' loop. It may give a coroutine."""

    def _handle_msg(self, data: Any) -> None:
        hand_over(partial(self.receive, data))

    def put(self, **values: Any) -> None:
        """Send the browser only what differs."""
        for name, value in values.items():
            if getattr(self, name) != value:
                setattr(self, name, value)

    @property
    def _synced_params(self) -> list[str]:
        return [name for name, it in type(self).param.objects().items() if isinstance(it, Data)]

    @property
    def _linked_properties(self) -> tuple[str, ...]:
        return ()

    def _get_properties(self, doc: Any) -> dict[str, Any]:
        properties = super()._get_properties(doc)
        # Or else a page with ipywidgets sends each update back, late, over the next one.
        properties["data"].syncable = False
        # The script is plain JavaScript. Naming it as a bundle spares the browser transpiling it.
        return properties | {"bundle": f"{type(self).__name__}-{crc32(properties['esm'].encode())}"}

    def _init_params(self) -> dict[str, Any]:
        looks = ("css_classes", "stylesheets", "margin", "sizing_mode")
        return super()._init_params() | {name: getattr(self, name) for name in looks}

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        data = {name: _json(params[name]) for name in self._synced_params if name in params}
        return super()._process_param_change(params | data)

    def _update_properties(self, *events: Any, doc: Any) -> dict[str, Any]:
        return {event.name: _json(event.new) for event in events}

    def _update_model(
        self, _events: Any, msg: dict[str, Any], _root: Any, model: Any, *_: Any
    ) -> None:
        model.data.update(**msg)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
