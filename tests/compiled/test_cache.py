import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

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


def test_a_cached_simulation_imports_nothing_slow_that_it_does_not_need():
    script = (
        "import sys; from baccarat.simulation import simulate; simulate(10); print(*sys.modules)"
    )
    for _run in range(2):  # The first run may have to compile.
        modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    slow = {"scipy.special", "scipy.linalg", "numba.np.arraymath", "baccarat.history.reading"}
    assert "numba" in modules
    assert not slow & set(modules)


@pytest.mark.slow
def test_a_kernel_is_compiled_again_after_an_edit_to_a_rule_that_it_uses(tmp_path):
    install = tmp_path / "baccarat"
    shutil.copytree(
        Path(baccarat.__file__).parent, install, ignore=shutil.ignore_patterns("__pycache__")
    )
    (tmp_path / "kernel.py").write_text(
        "from baccarat.compiled import compiled, inlined\n"
        "from baccarat.game.edited import rule\n"
        "rule = inlined(rule)\n"
        "print(compiled(lambda: rule())())\n"
    )
    places = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    for answer in (1, 22):
        (install / "game/edited.py").write_text(f"def rule():\n    return {answer}\n")
        command = [sys.executable, tmp_path / "kernel.py"]
        assert int(subprocess.check_output(command, env=os.environ | places)) == answer
        assert list((tmp_path / "cache").rglob("*.nbc"))
