"""What our custom components share."""

from typing import Any

from panel.custom import JSComponent

from monopoly_panel.ui.assets import source

STYLE = source("style.css")


class OwnStyleOnly:
    """Leaves out the stylesheets that Panel links to. In a notebook they come from a CDN."""

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        properties: dict[str, Any] = super()._process_param_change(params)  # type: ignore[misc]
        if "stylesheets" in properties:
            properties["stylesheets"] = list(self.stylesheets)  # type: ignore[attr-defined]
        return properties


class Component(OwnStyleOnly, JSComponent):
    __abstract = True
    # There is no compiled bundle, and Panel's search for one is slow enough to matter.
    _bundle_path = None

    def __init__(self, **params: Any) -> None:
        super().__init__(**{"margin": 0, "stylesheets": [STYLE], **params})  # type: ignore[no-untyped-call]

    def put(self, **values: Any) -> None:
        """Send the browser only what differs."""
        changed = {name: value for name, value in values.items() if getattr(self, name) != value}
        if changed:
            self.param.update(**changed)
