"""The site's build, as a command."""

import os
import subprocess
import sys

import pytest

from hosting.bundles import HERE


@pytest.mark.parametrize(("option", "status"), [("--help", 0), ("--unknown", 2)])
def test_an_option_is_not_taken_for_a_folder(option, status, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "hosting", option],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(HERE.parent), *sys.path])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status
    assert "usage: python -m hosting" in done.stdout + done.stderr
    assert list(tmp_path.iterdir()) == []
