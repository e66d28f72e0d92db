import os
import shutil
import subprocess
import sys
from pathlib import Path

import baccarat


def test_an_install_that_cannot_be_written_to_compiles_once(tmp_path):
    install = tmp_path / "site/baccarat"
    shutil.copytree(
        Path(baccarat.__file__).parent, install, ignore=shutil.ignore_patterns("__pycache__")
    )
    # Root ignores permissions, but nobody can make a folder where a file stands.
    for package in install.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    places = {"PYTHONPATH": install.parent, "HOME": tmp_path, "XDG_CACHE_HOME": tmp_path / "cache"}
    # The plainest processor, too: the vectors must give the same cards on any.
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": ""}
    command = [sys.executable, "-m", "baccarat", "simulate", "--shoes", "100000", "--seed", "1"]
    first, second = (
        subprocess.run(
            command, env=os.environ | places | plain, capture_output=True, encoding="utf-8"
        )
        for _run in range(2)
    )
    assert (first.stderr.startswith("Compiling"), second.stderr) == (True, "")
    assert "770,533" in first.stdout
    assert "770,533" in second.stdout
