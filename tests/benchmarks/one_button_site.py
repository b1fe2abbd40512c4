"""In place of `site/app.py`: a Panel page with one button."""

import panel as pn
from bokeh.core.json_encoder import serialize_json
from bokeh.document import Document


def prepare():
    pass


def start(post, _opening):
    document = Document()
    document.add_root(pn.widgets.Button(label="Roll dice", css_classes=["one"]).get_root(document))
    post(serialize_json({"document": document.to_json(deferred=False)}))
    return lambda _: None


async def rehearse():
    start(lambda _: None, "")
