"""Fetch the Python libraries that the site needs, and pack them and the package as bytecode.

A bundle is one compressed file of Python modules. The page downloads the "engine" bundle at
start-up, and any other when it is first imported from. requirements.txt says which bundle each
library belongs to. The modules of "engine" that Play does not import are moved to the bundle
"rest", as are those of the standard library.
"""

import hashlib
import json
import pickle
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
# Babel's largest tables are about places, times, money and units. The program asks it only how to
# write numbers and lists, and for the names of languages.
UNUSED_BABEL_TABLES = re.compile(r"zone|territor|currenc|unit|script|variant|date|likely_subtags")


def _remove(folder: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def _pack(*arguments: object) -> None:
    """Run pack.py in Pyodide, because bytecode works only in the Python version that made it."""
    subprocess.run(["node", HERE / "pack.js", *map(str, arguments)], check=True)


def _libraries(requirements: list[str]) -> Path:
    """Return a folder with these libraries installed in it. It is cached between builds."""
    sources = (PYODIDE / "package.json", HERE / "pack.js", HERE / "pack.py")
    packer = b"".join(map(Path.read_bytes, sources))
    key = hashlib.sha256(repr((requirements, UNUSED)).encode() + packer).hexdigest()[:12]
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


def _trim_babel(folder: Path) -> None:
    unused = {path.stem for path in folder.glob("locale-data/*.dat")} - _locales()
    _remove(folder, "messages", *(f"locale-data/{name}.dat" for name in unused))
    for path in folder.rglob("*.dat"):
        tables = pickle.loads(path.read_bytes())
        tables |= {name: {} for name in tables if UNUSED_BABEL_TABLES.search(name)}
        path.write_bytes(pickle.dumps(tables))


def library_folders() -> dict[str, Path]:
    """Map each bundle's name to the folder in which its libraries are installed."""
    wanted = defaultdict(list)
    for requirement, bundle in re.findall(
        r"^(\S+)  # (\w+)$", (HERE / "requirements.txt").read_text(), re.M
    ):
        wanted[bundle].append(requirement)
    return {bundle: _libraries(requirements) for bundle, requirements in wanted.items()}


def write_bundles(target: Path, routes: list[dict]) -> tuple[dict[str, str], list[str]]:
    """Write Pyodide and a file for each bundle.

    Return the bundle of each library that is downloaded only when needed, by its import name, and
    the names of the modules in the "rest" bundle.
    """
    folders = library_folders()
    shutil.rmtree(engine := CACHE / "engine", ignore_errors=True)
    shutil.copytree(folders.pop("engine"), engine)
    _trim_babel(engine / "babel")
    source = Path(baccarat.__file__).parent
    shutil.copytree(source, engine / "baccarat", ignore=shutil.ignore_patterns(*NOT_SHIPPED))
    # This file is emptied because it only offers the server, which the site does not have.
    (engine / "baccarat/web/__init__.py").write_text("")
    _pack("engine", engine, target, json.dumps(routes))
    deferred = (target / "deferred.txt").read_text().split()
    (target / "deferred.txt").unlink()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copy(PYODIDE / name, target)
    # The lock file lists the packages that Pyodide could download, and the site uses none of them.
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8")) | {"packages": {}}
    (target / "pyodide-lock.json").write_text(json.dumps(lock))

    later = {}
    for bundle, folder in folders.items():
        if not (packed := folder.with_suffix(".xz")).exists():
            _pack("library", folder, packed)
        shutil.copy(packed, target / f"{bundle}.xz")
        later |= {path.stem: bundle for path in folder.iterdir() if path.suffix != ".dist-info"}
    return dict(sorted(later.items())), deferred
