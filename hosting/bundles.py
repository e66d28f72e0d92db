"""The Python that the site carries, gathered into folders and packed as bytecode."""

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
# MarkupSafe has no WebAssembly wheel, and runs as plain Python without its native part.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
# What only a terminal, a server or a compiler could use.
NOT_SHIPPED = ("cli", "simulation", "routes", "static", "__pycache__", "*.po")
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
    """Bytecode is for one version of Python, so Pyodide itself compiles it."""
    subprocess.run(["node", HERE / "pack.js", *map(str, arguments)], check=True)


def _libraries(requirements: list[str]) -> Path:
    """A folder of these libraries, fetched once."""
    runtime = (PYODIDE / "package.json").read_bytes()
    key = hashlib.sha256(repr((requirements, UNUSED)).encode() + runtime).hexdigest()[:12]
    if not (folder := CACHE / key).exists():
        shutil.rmtree(partial := CACHE / "partial", ignore_errors=True)
        for requirement in requirements:
            platform = PLATFORMS[requirement.startswith("MarkupSafe")]
            options = ["--target", partial, "--platform", platform, "--python-version", "3.14"]
            options += ["--only-binary", ":all:", "--no-deps", "--no-compile", "--quiet"]
            # Older pips compare a wheel's Python with their own, not with the one asked for.
            options += ["--ignore-requires-python"]
            subprocess.run(
                [sys.executable, "-m", "pip", "install", *options, requirement], check=True
            )
            _remove(partial, *UNUSED)
        partial.rename(folder)
    return folder


def _locales() -> set[str]:
    """Those in use, and all that they inherit from."""
    names, parents = {"root"}, get_global("parent_exceptions")
    for name in (str(Locale.parse(code)) for code in ("en_GB", *LANGUAGES)):
        while name not in names:
            names.add(name)
            name = parents.get(name, name.rpartition("_")[0] or "root")
    return names


def library_folders() -> dict[str, Path]:
    """By the bundle's name, the folder in which its libraries are installed."""
    wanted = defaultdict(list)
    for requirement, bundle in re.findall(
        r"^(\S+)  # (\w+)$", (HERE / "requirements.txt").read_text(), re.M
    ):
        wanted[bundle].append(requirement)
    return {bundle: _libraries(requirements) for bundle, requirements in wanted.items()}


def write_bundles(target: Path) -> dict[str, str]:
    """Write Pyodide and a zip for each bundle. Gives the bundle of each library that can wait."""
    folders = library_folders()
    shutil.rmtree(engine := CACHE / "engine", ignore_errors=True)
    shutil.copytree(folders.pop("engine"), engine)
    unused = {path.stem for path in engine.glob("babel/locale-data/*.dat")} - _locales()
    _remove(engine, "babel/messages", *(f"babel/locale-data/{name}.dat" for name in unused))
    source = Path(baccarat.__file__).parent
    shutil.copytree(source, engine / "baccarat", ignore=shutil.ignore_patterns(*NOT_SHIPPED))
    (engine / "baccarat/web/__init__.py").write_text("")  # It offers only the server.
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
