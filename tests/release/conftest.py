import json
import shutil

import pytest

from tests.support.servers import FILES


@pytest.fixture
def released(request, tmp_path):
    """A copy of the files that the module's RELEASE wrote, dated now so that none has expired."""
    source = FILES / request.module.RELEASE
    return shutil.copytree(source, tmp_path / "released", copy_function=shutil.copy)


@pytest.fixture
def expected(released):
    return json.loads((released / "expected.json").read_bytes())
