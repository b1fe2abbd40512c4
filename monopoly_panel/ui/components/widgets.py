"""Panel's own widgets and layouts, in the game's stylesheet."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.ui.hosts.host import hand_over
from monopoly_panel.ui.panel_internals import OnOwnLoop, OwnStyleOnly

AnyViewable = TypeVar("AnyViewable", bound=Viewable)


@cache
def _restyled(kind: type[Viewable]) -> Any:
    # With no priority, `pn.panel` never picks one of these panes for someone else's object.
    return type(f"Styled{kind.__name__}", (OwnStyleOnly, OnOwnLoop, kind), {"priority": False})


def styled(kind: type[AnyViewable], classes: str = "", /, **params: Any) -> AnyViewable:
    if "value_input" in kind.param:
        params.setdefault("value_input", params.get("value", ""))
    viewable: AnyViewable = _restyled(kind)(**_style(kind, classes), **params)
    return viewable


def on_change(widget: Viewable, use: Callable[[Any], object], name: str = "value") -> None:
    widget.param.watch(lambda change: use(change.new), name)


def select(
    label: str, options: dict[str, Any], value: Any, use: Callable[[Any], object], classes: str = ""
) -> pn.widgets.Select:
    widget = styled(pn.widgets.Select, classes, label=label, options=options, value=value)
    on_change(widget, use)
    return widget


class Picker:
    """A list that keeps the focus while its options change. `use` hears only the visitor."""

    def __init__(
        self,
        label: str,
        use: Callable[[Any], object],
        kind: type[pn.widgets.Widget] = pn.widgets.Select,
        classes: str = "",
    ) -> None:
        self.widget, self._is_drawing = styled(kind, classes, label=label), False
        on_change(self.widget, lambda value: self._is_drawing or use(value))

    def show(self, options: dict[str, Any], value: Any) -> None:
        """With no options, it is hidden."""
        self._is_drawing = True
        value = value if options else None  # or Panel would clear it later, as if by the visitor
        try:
            self.widget.param.update(options=options, value=value, visible=bool(options))
        finally:
            self._is_drawing = False


def bound_select(
    label: str, options: dict[str, Any], parameter: Any, classes: str = ""
) -> pn.widgets.Select:
    """Follows a model's parameter, and sets it."""
    model, name = parameter.owner, parameter.name
    widget = select(label, options, getattr(model, name), partial(model.set, name), classes)
    model.param.watch(lambda change: widget.param.update(value=change.new), name)
    return widget


def _style(kind: type[Viewable], classes: str) -> dict[str, Any]:
    unsized = {"width": None} if kind.param["width"].default else {}
    return {"css_classes": classes.split(), "margin": 0, **unsized}


def box(classes: str, *children: Any) -> pn.Column:
    """A container whose layout comes from the stylesheet."""
    return styled(pn.Column, f"box {classes}", objects=list(children))


def html(markup: Any = "", classes: str = "") -> pn.pane.HTML:
    """For the output of `markup.render`, and never for raw text."""
    return styled(pn.pane.HTML, f"html {classes}", object=markup, disable_math=True)


def button(label: str, run: Callable[[], Any], classes: str = "") -> pn.widgets.Button:
    """`run` may be a coroutine function."""
    return styled(pn.widgets.Button, classes, label=label, on_click=lambda _: hand_over(run))


def typed_in(field: Any) -> str:
    """What a field holds now, whether or not the visitor has left it."""
    return field.value_input or ""


def set_html(pane: pn.pane.HTML, markup: str) -> None:
    if pane.object != markup:
        pane.object = markup


def tick_box(label: str, ticked: bool, use: Callable[[bool], object]) -> pn.widgets.CheckBoxGroup:
    """A group of one, because the plain Checkbox does not tie its label to its box."""
    group = styled(pn.widgets.CheckBoxGroup, options={label: True}, value=[True] * ticked)
    on_change(group, lambda ticks: use(bool(ticks)))
    return group
