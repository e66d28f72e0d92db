"""A Numba that cannot be used is no reason to fail where NumPy will do."""

import os
import subprocess
import sys

import pytest

PRICING = """
from baccarat.odds import expected_values
print(round(expected_values([[128] + [32] * 9], ["banker"])[0, 0], 6))
"""


def python(settings, *arguments):
    options = {"env": os.environ | settings, "capture_output": True, "text": True}
    return subprocess.run([sys.executable, *arguments], **options)


@pytest.mark.parametrize("numba", [None, '__version__ = "0.59.1"', "raise SystemError"])
def test_an_old_broken_or_disabled_numba(tmp_path, numba):
    (tmp_path / "numba.py").write_text(numba or "")
    settings = {"PYTHONPATH": str(tmp_path)} if numba else {"NUMBA_DISABLE_JIT": "1"}
    assert python(settings, "-c", PRICING).stdout == "-0.010579\n"
    refused = python(settings, "-m", "baccarat", "simulate", "--shoes", "1")
    assert refused.returncode == 2
    assert ("[sim]" if numba else "NUMBA_DISABLE_JIT") in refused.stderr


def test_a_cut_or_unwritable_cache_is_compiled_afresh(tmp_path):
    settings = {"NUMBA_CACHE_DIR": str(tmp_path)}
    python(settings, "-c", PRICING)
    (data,), (index,) = tmp_path.rglob("*.nbc"), tmp_path.rglob("*.nbi")
    data.write_bytes(data.read_bytes()[:100])
    assert python(settings, "-c", PRICING).stdout == "-0.010579\n"
    index.unlink()
    index.mkdir()
    assert python(settings, "-c", PRICING).stdout == "-0.010579\n"
