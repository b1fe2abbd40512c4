import os

import pytest

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows has no --num-procs")


def missing(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed, and CI must run this test")
    pytest.skip(f"{what} is not installed")
