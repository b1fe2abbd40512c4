from base64 import b64encode

from bokeh.document import Document

from monopoly_panel.ui.components.widgets import upload
from monopoly_panel.ui.hosting.site import SitePage
from tests.support.socket_page import in_a_loop


@in_a_loop
async def test_an_upload_arrives_once_though_the_field_is_then_cleared():
    page, uploads = SitePage(document := Document(), lambda _: None, True), []
    document.add_root(field := upload("File", 1000, uploads.append).get_root(document))
    page.show()
    for content, name in ((b64encode(b"game").decode(), "a.json"), ("", "")):
        changes = {"value": content, "filename": name}.items()
        change = {"kind": "ModelChanged", "model": {"id": field.id}}
        page.apply({"events": [change | {"attr": attr, "new": new} for attr, new in changes]})
    assert uploads == [b"game"]
