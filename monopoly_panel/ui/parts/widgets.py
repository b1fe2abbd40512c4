"""Panel's own widgets and layouts, in the game's stylesheet."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.ui.parts.component import STYLE, OwnStyleOnly

AnyViewable = TypeVar("AnyViewable", bound=Viewable)


@cache
def _restyled(kind: type[Viewable]) -> Any:
    # With no priority, `pn.panel` never picks one of these panes for someone else's object.
    return type(f"Styled{kind.__name__}", (OwnStyleOnly, kind), {"priority": False})


def styled(kind: type[AnyViewable], classes: str = "", /, **params: Any) -> AnyViewable:
    if "value_input" in kind.param:
        params.setdefault("value_input", params.get("value", ""))
    viewable: AnyViewable = _restyled(kind)(**_style(kind, classes), **params)
    return viewable


def bound(kind: type[AnyViewable], parameter: Any, classes: str = "", **params: Any) -> AnyViewable:
    """A widget that follows a model's parameter, and sets it."""
    widget: AnyViewable = _restyled(kind).from_param(parameter, **_style(kind, classes), **params)
    return widget


def _style(kind: type[Viewable], classes: str) -> dict[str, Any]:
    unsized = {"width": None} if kind.param["width"].default else {}
    return {"css_classes": classes.split(), "stylesheets": [STYLE], "margin": 0, **unsized}


def box(classes: str, *children: Any) -> pn.Column:
    """A container whose layout comes from the stylesheet."""
    return styled(pn.Column, f"box {classes}", objects=list(children))


def html(markup: Any = "", classes: str = "") -> pn.pane.HTML:
    """For the output of `markup.render`, and never for raw text."""
    return styled(pn.pane.HTML, f"html {classes}", object=markup, disable_math=True)


def button(label: str, run: Callable[[], Any], classes: str = "") -> pn.widgets.Button:
    """`run` may be a coroutine function."""
    return styled(
        pn.widgets.Button,
        classes,
        label=label,
        on_click=lambda _: pn.state.execute(run, schedule=False),
    )


def typed_in(field: Any) -> str:
    """What a field holds now, whether or not the visitor has left it."""
    return field.value_input or ""


def set_html(pane: pn.pane.HTML, markup: str) -> None:
    if pane.object != markup:
        pane.object = markup


def upload(label: str, use: Callable[[Any], None]) -> pn.widgets.FileInput:
    """`use` gets the file's bytes. Its name is never looked at."""

    def receive(change: Any) -> None:
        if change.new is not None:
            use(change.new)
            field.clear()

    field = styled(pn.widgets.FileInput, label=label)
    # Panel drops a file input's label, and a screen reader needs it.
    field._rename = {**field._rename, "label": "title"}  # type: ignore[misc]
    field.param.watch(receive, "value")
    return field


def download(label: str, filename: str, content: Callable[[], Any]) -> pn.widgets.FileDownload:
    return styled(pn.widgets.FileDownload, label=label, filename=filename, callback=content)


def tick_box(label: str, ticked: bool, use: Callable[[bool], object]) -> pn.widgets.CheckBoxGroup:
    """A group of one, because the plain Checkbox does not tie its label to its box."""
    group = styled(pn.widgets.CheckBoxGroup, options={label: True}, value=[True] * ticked)
    group.param.watch(lambda change: use(bool(change.new)), "value")
    return group
