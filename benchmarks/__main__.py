"""Run every benchmark, or those named, as in: python -m benchmarks engine audit"""

import os
import platform
import sys
from importlib import import_module

PARTS = ("startup", "engine", "arrays", "systems", "audit", "tables", "score", "scorecards", "site")

# One core for everything, as the baselines have. This must come before NumPy is imported.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")

print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}", flush=True)
    for label, figure in import_module(f"benchmarks.{name}").run():
        print(f"  {label}: {figure}", flush=True)
