"""Fetch the Python libraries that the site needs, and pack them and the package as bytecode.

A bundle is one zip of libraries, and requirements.txt says which bundle each library belongs to.
The page downloads the "engine" bundle at start-up, and any other when it is first imported from.
"""

import hashlib
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from babel import Locale
from babel.core import get_global

import baccarat
from baccarat.i18n import LANGUAGES

HERE = Path(__file__).parent
PYODIDE = HERE.parent / "node_modules/pyodide"
CACHE = HERE.parent / "build/site"
WASM_PLATFORM = "pyemscripten_2026_0_wasm32"
# MarkupSafe has no WebAssembly wheel. Its Linux wheel runs as plain Python without its .so file.
MARKUPSAFE_PLATFORM = "manylinux2014_x86_64"
# The parts of the package that only the command line, the server or the simulator uses.
NOT_SHIPPED = ("cli", "simulation", "routes", "static", "__pycache__", "*.po")
# The parts of the libraries that the site never uses, which are deleted to save space.
UNUSED = (
    "bin",
    "**/tests",
    "**/*.pyi",
    "**/*linux*.so",
    "numpy/f2py",
    "numpy/testing",
    "numpy/_core/include",
    "numpy/_core/lib",
    "numpy/random/lib",
    "numpy/random/_examples",
    "numpy/_core/*_tests.*",
)


def _remove(folder: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def _pack(*arguments: object) -> None:
    """Run pack.py in Pyodide, because bytecode works only in the Python version that made it."""
    subprocess.run(["node", HERE / "pack.js", *map(str, arguments)], check=True)


def _libraries(requirements: list[str]) -> Path:
    """Return a folder with these libraries installed in it. It is cached between builds."""
    runtime = (PYODIDE / "package.json").read_bytes()
    key = hashlib.sha256(repr((requirements, UNUSED)).encode() + runtime).hexdigest()[:12]
    if not (folder := CACHE / key).exists():
        shutil.rmtree(partial := CACHE / "partial", ignore_errors=True)
        for requirement in requirements:
            platform = (
                MARKUPSAFE_PLATFORM if requirement.startswith("MarkupSafe") else WASM_PLATFORM
            )
            options = ["--target", partial, "--platform", platform, "--python-version", "3.14"]
            options += ["--only-binary", ":all:", "--no-deps", "--no-compile", "--quiet"]
            # Older versions of pip check Requires-Python against the Python that runs them.
            options += ["--ignore-requires-python"]
            subprocess.run(
                [sys.executable, "-m", "pip", "install", *options, requirement], check=True
            )
            _remove(partial, *UNUSED)
        partial.rename(folder)
    return folder


def _locales() -> set[str]:
    """Return the names of Babel's locales that the program uses, and of their parents."""
    names, parents = {"root"}, get_global("parent_exceptions")
    for name in (str(Locale.parse(code)) for code in ("en_GB", *LANGUAGES)):
        while name not in names:
            names.add(name)
            name = parents.get(name, name.rpartition("_")[0] or "root")
    return names


def library_folders() -> dict[str, Path]:
    """Map each bundle's name to the folder in which its libraries are installed."""
    wanted = defaultdict(list)
    for requirement, bundle in re.findall(
        r"^(\S+)  # (\w+)$", (HERE / "requirements.txt").read_text(), re.M
    ):
        wanted[bundle].append(requirement)
    return {bundle: _libraries(requirements) for bundle, requirements in wanted.items()}


def write_bundles(target: Path) -> dict[str, str]:
    """Write Pyodide and a zip for each bundle.

    Return the bundle of each library that is downloaded only when needed, by its import name.
    """
    folders = library_folders()
    shutil.rmtree(engine := CACHE / "engine", ignore_errors=True)
    shutil.copytree(folders.pop("engine"), engine)
    unused = {path.stem for path in engine.glob("babel/locale-data/*.dat")} - _locales()
    _remove(engine, "babel/messages", *(f"babel/locale-data/{name}.dat" for name in unused))
    source = Path(baccarat.__file__).parent
    shutil.copytree(source, engine / "baccarat", ignore=shutil.ignore_patterns(*NOT_SHIPPED))
    # This file is emptied because it only offers the server, which the site does not have.
    (engine / "baccarat/web/__init__.py").write_text("")
    _pack("engine", engine, target)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
        shutil.copy(PYODIDE / name, target)

    later = {}
    for bundle, folder in folders.items():
        if not (packed := folder.with_suffix(".zip")).exists():
            _pack("library", folder, packed)
        shutil.copy(packed, target / f"{bundle}.zip")
        later |= {path.stem: bundle for path in folder.iterdir() if path.suffix != ".dist-info"}
    return dict(sorted(later.items()))
