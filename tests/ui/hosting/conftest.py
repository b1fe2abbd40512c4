import re

import pytest

from tests.support.notebooks import write_notebook
from tests.support.servers import jupyter


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyter(folder) as server:
        server.folder = folder
        yield server


@pytest.fixture
def notebook(lab, visitor, request):
    def open_with(*sources):
        name = re.sub(r"\W", "", request.node.name)
        write_notebook(lab.folder / f"{name}.ipynb", *sources)
        page = visitor(f"{lab.url}/lab/workspaces/{name}/tree/{name}.ipynb?token=test")
        page.get_by_text("| Idle").wait_for(timeout=90_000)
        page.path = lab.folder / f"{name}.ipynb"
        return page

    return open_with
