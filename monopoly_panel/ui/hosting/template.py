"""The HTML around a served app: its head, and the splash while the scripts load."""

import os
from functools import partial
from typing import Any
from urllib.parse import urljoin

import panel as pn
from bokeh.core.templates import FILE
from bokeh.document import Document
from bokeh.embed.bundle import extension_dirs
from bokeh.models import LayoutDOM
from jinja2 import pass_context
from panel.io.resources import BASE_TEMPLATE

from monopoly_panel.messages import N_
from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import FOLDER, source
from monopoly_panel.ui.markup import TEMPLATES

TITLE = N_("Bangladeshi Monopoly")
PUBLIC_URL_VARIABLE = "MONOPOLY_PANEL_PUBLIC_URL"
STATIC = "static/extensions/monopoly_panel"

# Every Bokeh server serves these folders, so the icons need no route of their own.
extension_dirs["monopoly_panel"] = FOLDER / "static"


def use_own_template(document: Document, say: Language) -> None:
    """A page that has its own template, or comes to hold more than the app, stays as it is."""
    if document.template not in (FILE, BASE_TEMPLATE):
        return
    context: Any = document.session_context
    request = context.request
    here = f"{request.protocol}://{request.host}{request.path}" if hasattr(request, "host") else ""
    static = f"{pn.state.rel_path or '.'}/{STATIC}"
    document.template = TEMPLATES.get_template("page.html")
    document.template_variables.update(
        say=say,
        source=source,
        static=static,
        public_static=urljoin(os.environ.get(PUBLIC_URL_VARIABLE) or here, static),
        usual_page=pass_context(lambda context: BASE_TEMPLATE.render(context.get_all())),
        is_alone=partial(_has_one_view, document),
    )


def _has_one_view(document: Document) -> bool:
    views = [root for root in document.roots if isinstance(root, LayoutDOM)]
    return sum(view.name != "notifications" for view in views) == 1
