"""Collect the licences of all the software that the site redistributes.

They go into licences.json, which the Licences screen shows. If a licence requires the source to be
offered, a zip of the source is added to the site too.
"""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from baccarat.version import __version__
from hosting.bundles import HERE, PYODIDE

_LICENCE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE|AUTHORS", re.IGNORECASE)
_ASKS_FOR_SOURCE = re.compile(r"GPL|General Public|MPL|Mozilla|EPL|Eclipse|CDDL|EUPL")
# The C libraries that are compiled into pyodide.asm.wasm, each with its licence and home page.
# Pyodide's package has no metadata on them, so check this list when upgrading Pyodide.
_COMPILED_IN = {
    "Emscripten": ("MIT OR NCSA", "https://github.com/emscripten-core/emscripten"),
    "musl": ("MIT", "https://musl.libc.org/"),
    "hiwire": ("See its source", "https://github.com/pyodide/hiwire"),
    "Expat": ("MIT", "https://github.com/libexpat/libexpat"),
    "mpdecimal": ("BSD-2-Clause", "https://www.bytereef.org/mpdecimal/"),
    "HACL*": ("MIT", "https://github.com/hacl-star/hacl-star"),
    "mimalloc": ("MIT", "https://github.com/microsoft/mimalloc"),
    "libffi": ("MIT", "https://github.com/libffi/libffi"),
    "SQLite": ("Public domain", "https://sqlite.org/copyright.html"),
    "zlib": ("Zlib", "https://zlib.net/"),
    "bzip2": ("bzip2-1.0.6", "https://sourceware.org/bzip2/"),
    "XZ Utils": ("0BSD", "https://tukaani.org/xz/"),
    "Zstandard": ("BSD-3-Clause", "https://github.com/facebook/zstd"),
}


def _entry(
    name: str,
    version: str,
    licence: str,
    links: Iterable[str] = (),
    texts: dict[str, Path] | None = None,
    source: str | None = None,
) -> dict:
    """Return one entry of licences.json.

    `texts` maps the names of licence files to their paths. `source` is the path of a zip, from the
    site's assets folder.
    """
    read = {title: path.read_text("utf-8", "replace") for title, path in (texts or {}).items()}
    facts = {"name": name, "version": version, "licence": licence}
    return facts | {"links": list(links), "texts": read, "source": source}


def _write_source(assets: Path, name: str, files: dict[str, bytes]) -> str:
    (path := assets / "sources" / f"{name}.zip").parent.mkdir(exist_ok=True)
    with ZipFile(path, "w") as archive:
        for member, content in sorted(files.items()):
            archive.writestr(ZipInfo(member), content, ZIP_DEFLATED)
    return path.relative_to(assets).as_posix()


def _library(package: Distribution, assets: Path) -> dict:
    name, version, metadata = package.name, package.version, package.metadata
    classified = [
        classifier.rpartition(" :: ")[2]
        for classifier in metadata.get_all("Classifier", [])
        if classifier.startswith("License ::")
    ]
    licence = metadata.get("License-Expression") or ", ".join(classified) or metadata.get("License")
    files = {str(file): Path(file.locate()) for file in package.files or ()}
    files = {member: path for member, path in files.items() if path.is_file()}
    texts = {member: path for member, path in files.items() if _LICENCE_FILE.search(path.name)}
    if not (licence and texts):
        sys.exit(f"{name} {version} does not name its licence or lacks its text.")

    source = None
    if _ASKS_FOR_SOURCE.search(licence):
        if "Root-Is-Purelib: true" not in (package.read_text("WHEEL") or ""):
            sys.exit(f"The licence of {name} asks for source, and its wheel has compiled code.")
        # Leave out the other metadata, which records the installation on this machine.
        wanted = [m for m in files if m in texts or ".dist-info/" not in m]
        source = _write_source(
            assets, f"{name}-{version}", {member: files[member].read_bytes() for member in wanted}
        )

    labelled = (entry.split(", ", 1) for entry in metadata.get_all("Project-URL", []))
    addresses = {label.lower(): address for label, address in labelled}
    known = (addresses.get(label) for label in ("source", "repository", "homepage"))
    home = next(filter(None, known), metadata.get("Home-page"))
    links = filter(None, [home, f"https://pypi.org/project/{name}/{version}/#files"])
    return _entry(name, version, licence, links, texts, source)


def _pyodide(assets: Path) -> dict:
    """Return Pyodide's entry, with its JavaScript and Python source, and a link to its C source."""
    package = json.loads((PYODIDE / "package.json").read_text("utf-8"))
    version, licence = package["version"], package["license"]
    with ZipFile(PYODIDE / "python_stdlib.zip") as library:
        own = (name for name in library.namelist() if re.match(r"_?pyodide/.*\.py$", name))
        files = {name: library.read(name) for name in own}
    files["pyodide.mjs.map"] = (PYODIDE / "pyodide.mjs.map").read_bytes()
    links = [f"{package['homepage']}/tree/{version}", f"https://spdx.org/licenses/{licence}.html"]
    source = _write_source(assets, f"pyodide-{version}", files)
    return _entry("Pyodide", version, licence, links, source=source)


def _python() -> dict:
    """Return Python's entry. Pyodide lacks the licence file, so the running Python's is used."""
    version = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))["info"]["python"]
    places = (
        Path(place, "LICENSE.txt") for place in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    if not (text := next(filter(Path.is_file, places), None)):
        sys.exit("This Python was installed without its LICENSE.txt, which the site must carry.")
    links = [
        f"https://github.com/python/cpython/tree/v{version}",
        f"https://docs.python.org/{version.rpartition('.')[0]}/license.html",
    ]
    return _entry("Python", version, "PSF-2.0", links, {text.name: text})


def write_licences(assets: Path, folders: Iterable[Path]) -> set[str]:
    """Write the licences, with those of the libraries in `folders`, and return the files' names."""
    libraries = distributions(path=[str(folder) for folder in folders])
    entries = [
        _entry("baccarat", __version__, "MIT", texts={"LICENSE": HERE.parent / "LICENSE"}),
        _pyodide(assets),
        _python(),
        *(_library(one, assets) for one in sorted(libraries, key=lambda one: one.name.lower())),
        *(_entry(name, "", licence, [link]) for name, (licence, link) in _COMPILED_IN.items()),
    ]
    (assets / "licences.json").write_text(json.dumps(entries), encoding="utf-8")
    return {"licences.json", *(Path(entry["source"]).name for entry in entries if entry["source"])}
