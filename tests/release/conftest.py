import json
import shutil

import pytest

from tests.support.servers import FILES


@pytest.fixture
def released(tmp_path, monkeypatch):
    """A copy of the data folder, and the other files, that the first release wrote."""
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path / "data"))
    return shutil.copytree(FILES / "release-1", tmp_path / "data")


@pytest.fixture
def expected(released):
    return json.loads((released / "expected.json").read_bytes())
