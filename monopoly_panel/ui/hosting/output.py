"""What a notebook keeps of a Panel object: a picture, and a script that asks for the rest.

Panel's own outputs hold the whole view as it first was, and count on another output for 6 MB of
scripts. These hold neither, so they are small, stay true, and can be run in any order.
"""

import json
import os
import secrets
import sys
import warnings
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import FunctionType
from typing import Any

import bokeh
import panel as pn
import param
from panel.io.notebook import EXEC_MIME, load_notebook
from panel.template import BaseTemplate
from panel.viewable import Viewable, Viewer
from pyviz_comms import PYVIZ_PROXY, JupyterCommManager  # type: ignore[import-untyped]

from monopoly_panel.text.language import language
from monopoly_panel.ui.assets import source
from monopoly_panel.ui.hosting.notebook import (
    NotebookPage,
    kernel_loop,
    kernel_shell,
    when_run_again,
)
from monopoly_panel.ui.hosting.picture import Picture, Pictured
from monopoly_panel.ui.markup import render

MAX_PICTURES = 4
SECONDS_BETWEEN_PICTURES = 0.25
_OUTPUTS: list["Output"] = []


def set_up_panel() -> None:
    """Load Panel's extension, with nothing from the internet."""
    # Bokeh warns, harmlessly, at the first click on a component that was added to a live page.
    warnings.filterwarnings("ignore", "reference already known")
    # Colab is online, and Panel repeats its scripts there in every output's frame.
    if (shell := kernel_shell()) is None or "google.colab" in sys.modules:
        pn.extension()
    else:
        _set_up_kernel(shell)


@cache
def _set_up_kernel(shell: Any) -> dict[str, Any]:
    """Gives what a page needs before it can draw any Panel object."""
    capture = import_module("IPython.utils.capture").capture_output
    with capture(stdout=False, stderr=False):
        pn.extension()
    with capture(stdout=False, stderr=False) as loading:
        load_notebook(inline=True)
    if "VOILA_KERNEL_ID" in os.environ and find_spec("jupyter_bokeh"):
        # Panel's own comms do not reach Voila.
        pn.config.comms = "ipywidgets"  # type: ignore[misc]
    for kind in (Viewable, Viewer, BaseTemplate, param.rx, FunctionType):
        shell.display_formatter.ipython_display_formatter.for_type(kind, _display)
    shell.events.register("post_run_cell", lambda _result: _update_pictures())
    NotebookPage.after_work = _update_pictures_soon
    outputs = [output.data for output in loading.outputs]
    return {
        "html": "".join(data.get("text/html", "") for data in outputs),
        "scripts": [data.get("application/javascript", "") for data in outputs],
    }


def _display(thing: Any) -> None:
    if not hasattr(thing, "_repr_mimebundle_"):
        raise NotImplementedError  # a plain function, which IPython then shows in its own way
    view = thing if isinstance(thing, BaseTemplate) else pn.panel(thing)
    (WidgetOutput if pn.config.comms in ("ipywidgets", "vscode") else CommOutput)(view).show()


def _publish(data: dict[str, Any], **options: Any) -> None:
    import_module("IPython.display").display(data, raw=True, **options)


def _update_pictures() -> None:
    _due.clear()
    for output in _OUTPUTS:
        output.update_picture()


_due: list[object] = []


def _update_pictures_soon() -> None:
    if not _due and (loop := kernel_loop()):
        _due.append(loop.call_later(SECONDS_BETWEEN_PICTURES, _update_pictures))


class Output:
    """Answers `output.js`, on the page that ran the cell.

    Any other page, even the same one after a reload, keeps the picture: Jupyter would not pass the
    picture's updates to it, so a game played there would be saved with an old position.
    """

    def __init__(self, view: Any) -> None:
        self.view, self.key = view, secrets.token_hex(8)
        self._scripts, self._page = _set_up_kernel(kernel_shell()), ""
        self._pictured: list[Pictured] = view.select(Pictured)
        self._pictures: list[Picture] = []

    def show(self) -> None:
        self._publish_view()
        if self._pictured:
            self.update_picture()
            _OUTPUTS.append(self)
        when_run_again(self.close)

    def close(self) -> None:
        if self in _OUTPUTS:
            _OUTPUTS.remove(self)

    def update_picture(self) -> None:
        pictures = _most_telling([view.picture() for view in self._pictured])
        if pictures == self._pictures:
            return
        svgs = [picture.svg for picture in pictures]
        sources = [
            svg and f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" for svg in svgs
        ]
        paired = [*zip(pictures, sources, strict=True)]
        data = {
            "text/html": render("picture", pictures[0].say, key=self.key, pictures=paired),
            **({"image/svg+xml": svgs[0]} if svgs[0] else {}),
            "text/plain": repr(self._pictured[0]),
        }
        _publish(data, display_id=self.key, update=bool(self._pictures))
        self._pictures = pictures

    def answer(self, question: str) -> str:
        """It starts with the question, so that the page can tell it from the one before."""
        what, page, _ = question.split()
        self._page = self._page or page
        answers: dict[str, Callable[[], object]] = {
            "hello": lambda: page == self._page,
            "scripts": lambda: self._scripts,
            "view": self._hand_over,
        }
        return question + json.dumps(answers[what]())

    def _script(self, plot: str = "") -> str:
        line = PYVIZ_PROXY + JupyterCommManager.js_manager if plot else ""
        output = {"key": self.key, "plot": plot, "bokeh": bokeh.__version__}
        return render(
            "output", language(), output=output, script=line + source("hosting/output.js")
        )

    def _publish_view(self) -> None:
        raise NotImplementedError

    def _hand_over(self) -> str:
        """The HTML that draws the view, now that the page has the scripts."""
        raise NotImplementedError


def _most_telling(pictures: list[Picture]) -> list[Picture]:
    """Views of one table would give one board several times, with more or less on it."""
    boards: dict[object, Picture] = {}
    for picture in pictures:
        first = boards.setdefault(key := (id(picture.source), *picture.values.items()), picture)
        boards[key] = max(first, picture, key=lambda one: len(one.lines) + len(one.highlight))
    with_heat = {id(picture.source) for picture in pictures if picture.values}
    plain = (one for one in boards.values() if one.source)
    kept = [one for one in plain if one.values or id(one.source) not in with_heat]
    return [*kept[:MAX_PICTURES], *(one for one in pictures if one.source is None)]


class CommOutput(Output):
    """With Panel's own comms. JupyterLab may ask on another thread."""

    _html = ""

    def _publish_view(self) -> None:
        with pn.config.set(inline=True):
            data, metadata = self.view._repr_mimebundle_()
        _kernel_comms().register_target(self.key, self._connect)
        if self._pictured:
            plot, self._html = metadata[EXEC_MIME]["id"], data["text/html"]
            _publish(data | {"text/html": self._script(plot)}, metadata=metadata)
        else:  # it is none of ours, and lacks only the scripts
            ours = {"text/html": self._script(self.key), EXEC_MIME: ""}
            _publish(ours, metadata={EXEC_MIME: {"id": self.key}})
            _publish(data, metadata=metadata)

    def _connect(self, comm: Any, _opening: object) -> None:
        def reply(message: Any) -> None:
            comm.send({"answer": self.answer(message["content"]["data"]["question"])})

        comm.on_msg(reply)

    def _hand_over(self) -> str:
        return self._html

    def close(self) -> None:
        super().close()
        self._html = ""
        _kernel_comms().unregister_target(self.key, self._connect)


def _kernel_comms() -> Any:
    return import_module("comm").get_comm_manager()


class WidgetOutput(Output):
    """With ipywidgets, as in VS Code and Voila. The script talks through two hidden fields."""

    def _publish_view(self) -> None:
        widgets = import_module("ipywidgets")
        self._fields = questions, _ = widgets.Textarea(), widgets.Textarea()
        line = widgets.Box(self._fields, layout={"display": "none"})
        self._frame = widgets.VBox().add_class(f"monopoly-frame-{self.key}")
        loop = kernel_loop()
        assert loop
        questions.observe(lambda change: loop.call_soon_threadsafe(self._reply, change), "value")
        whole = widgets.VBox([line.add_class(f"monopoly-line-{self.key}"), self._frame])
        _publish({"text/html": self._script()})
        _publish(whole._repr_mimebundle_() | {"text/plain": ""})

    def _reply(self, change: Any) -> None:
        self._fields[1].value = self.answer(change.new)

    def _hand_over(self) -> str:
        if not self._frame.children:
            self._frame.children = [pn.ipywidget(self.view)]
        return ""

    def close(self) -> None:
        super().close()
        for widget in self._frame.children:
            widget._view_count = 0  # at which Panel lets go of the view
