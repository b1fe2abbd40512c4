"""Panel's own widgets and layouts, in the game's stylesheet."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import panel as pn
import param
from panel.viewable import Viewable, Viewer

from monopoly_panel.drawing.looks import look_named
from monopoly_panel.formats.files import MEGABYTE
from monopoly_panel.ui.hosting.page import on_own_page
from monopoly_panel.ui.panel_workarounds import ChangedOnOwnPage, NotCountedAsBusy, OwnStyleOnly


class Styled(OwnStyleOnly, ChangedOnOwnPage):
    """Its size and spacing come from `style.css`, by its `classes`."""

    def __init__(self, classes: str = "", **params: Any) -> None:
        params.pop("description", None)  # `from_param` gives the doc, which is not for players
        super().__init__(**{"css_classes": classes.split(), "margin": 0, "width": None, **params})


class Column(Styled, pn.Column): ...


class Button(Styled, NotCountedAsBusy, pn.widgets.Button): ...


class Select(Styled, pn.widgets.Select): ...


class CheckBoxGroup(Styled, pn.widgets.CheckBoxGroup): ...


class RadioBoxGroup(Styled, pn.widgets.RadioBoxGroup): ...


class RadioButtonGroup(Styled, pn.widgets.RadioButtonGroup): ...


class TextInput(Styled, pn.widgets.TextInput): ...


class PasswordInput(Styled, pn.widgets.PasswordInput): ...


class TextAreaInput(Styled, pn.widgets.TextAreaInput): ...


class FileDownload(Styled, pn.widgets.FileDownload): ...


class FileInput(Styled, pn.widgets.FileInput): ...


# With no priority, `pn.panel` never picks these panes for someone else's object.
class HTML(Styled, pn.pane.HTML):
    priority = False


class Chart(Styled, pn.pane.Bokeh):
    priority = False


def box(classes: str, *children: Any, **params: Any) -> Column:
    return Column(f"box {classes}", **{"objects": list(children), **params})


def html(markup: Any = "", classes: str = "") -> HTML:
    """For the output of `markup.render`, and never for raw text."""
    return HTML(f"html {classes}", object=markup, disable_math=True)


def html_if_any(markup: Any) -> HTML:
    """It takes no room while it is empty."""
    pane = html(markup)
    pane.visible = pane.param.object.rx.bool()
    return pane


def button(label: str, run: Callable[[], object], classes: str = "") -> Button:
    return Button(classes, label=label, on_click=lambda _: on_own_page(run))


def text_field(parameter: Any, kind: type[pn.widgets.Widget] = TextInput, **params: Any) -> Any:
    """A field that sets the parameter at every key."""
    field: Any = kind.from_param(parameter, onkeyup=True, **params)
    field.value_input = field.value

    def show(change: Any) -> None:
        # Panel's `value` lags behind the typing, and the browser hears only of a change in it.
        if change.new != field.value_input:
            field.value = field.value_input
            field.param.update(value=change.new, value_input=change.new)

    parameter.owner.param.watch(show, parameter.name)
    return field


def data_field(
    label: str, value: object, use: Callable[[str], object], kind: Any = TextInput, **params: Any
) -> Viewable:
    """For a value in a document's data, which is no parameter. `use` hears every key."""
    text = "" if value is None else str(value)
    field = kind(label=label, value=text, value_input=text, **params)
    pn.bind(use, field.param.value_input, watch=True)
    return field  # type: ignore[no-any-return]


def upload(label: str, max_bytes: int, use: Callable[[bytes], object]) -> FileInput:
    """`use` gets the file's bytes. `shell.js` refuses a larger file before it is sent."""
    field = FileInput("upload", label=label, styles={"--megabytes": str(max_bytes // MEGABYTE)})

    def take(*_: object) -> None:
        if field.filename:
            content = field.value or b""
            field.clear()  # type: ignore[no-untyped-call]  # so that it can be chosen again
            use(content)

    field.param.watch(take, ["value", "filename"])
    return field


def file_name(title: str, suffix: str) -> str:
    return (re.sub(r'[\s\\/:*?"<>|.,]+', "-", title).strip("-")[:60] or "monopoly") + suffix


class Picker(Viewer):
    """A list for a value that is no parameter. It keeps the focus while its options change."""

    offered = param.Tuple(({}, None), allow_refs=True, doc="The arguments of `offer`.")

    def __init__(
        self,
        label: str,
        use: Callable[[Any], object],
        kind: Any = Select,
        offered: Any = None,
        **params: Any,
    ) -> None:
        """`use` hears only what the visitor picks."""
        super().__init__()  # type: ignore[no-untyped-call]
        self.widget, self._use, self._value = kind(label=label, **params), use, None
        self.widget.param.watch(self._pick, "value")
        # The same offer again takes back a pick that was refused.
        self.param.watch(lambda change: self.offer(*change.new), "offered", onlychanged=False)
        if offered is not None:
            self.offered = offered

    def __panel__(self) -> Viewable:
        return self.widget  # type: ignore[no-any-return]

    def offer(self, options: dict[str, Any], value: Any) -> None:
        """With no options, it is hidden."""
        self._value = value if options else None
        self.widget.param.update(options=options, value=self._value, visible=bool(options))

    def _pick(self, _: object) -> None:
        if self.widget.value != self._value:
            self._value = self.widget.value
            self._use(self._value)


def look_tiles(use: Callable[[Any], object], looks: Sequence[str]) -> Picker:
    """Radio buttons. The first options get the centrepieces of `looks` as pictures."""
    pictures = "".join(
        f'label:nth-child({number})::before{{content:"";background-image:url("{picture}")}}'
        for number, picture in enumerate((look_named(look).centrepiece for look in looks), start=1)
    )
    return Picker("", use, RadioBoxGroup, classes="tiles", stylesheets=[pictures])
