"""Pack a folder of Python packages as bytecode, in the form that bundle_loader.py unpacks.

This runs inside Pyodide, started by pack.js, which mounts the folder at /folder. It imports nothing
at the top that bundle_loader.py does not, because whatever is imported goes in the first download.
"""

import lzma
import marshal
import sys
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path, PurePath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

FOLDER = Path("/folder")
# The rest of a .pyc header, with the flag that tells Python not to check the source (PEP 552).
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
# These parts of the standard library are left out. They serve developers or need other processes.
UNUSED = ("_pyrepl/", "unittest/", "multiprocessing/", "pdb.", "doctest.", "pydoc")

# Maps the path of each file, from the folder that Python imports from, to its content.
Files = dict[str, bytes]


def _compiled(files: Files, *, optimize: int = 0) -> Files:
    result = {}
    for name, content in files.items():
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
            name, content = f"{name}c", MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
        result[name] = content
    return result


def _zip(files: Files, compression: int = ZIP_STORED) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content, compression, 9)
    return packed.getvalue()


def _write_bundle(target: str, files: Files) -> None:
    # A zip compresses each file alone. Compressing them together saves about a third.
    Path(target).write_bytes(lzma.compress(_zip(files)))


def _folder_files() -> Files:
    # The packages' metadata is left out. The Licences screen shows what is needed of it.
    paths = (path for path in FOLDER.rglob("*") if ".dist-info/" not in str(path))
    return {str(path.relative_to(FOLDER)): path.read_bytes() for path in paths if path.is_file()}


def pack_library(target: str) -> None:
    _write_bundle(target, _compiled(_folder_files()))


def _module_of(name: str, files: Files) -> str:
    """Return the name of the module in a file. A data file belongs to the package around it."""
    path = PurePath(name)
    if path.suffix != ".py":
        packages = (folder for folder in path.parents if f"{folder}/__init__.py" in files)
        path = next(packages, path)
    return str(path).removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _take_imported(files: Files) -> Files:
    """Remove and return the files of the modules that have been imported so far."""
    names = [name for name in files if _module_of(name, files) in sys.modules]
    return {name: files.pop(name) for name in names}


def pack_engine(target: str, routes: str) -> None:
    """Divide the standard library and the folder into three files, by when they are needed.

    python_stdlib.zip has what Python needs to start and to unpack a bundle, the "engine" bundle
    has what Play imports, and the "rest" bundle has all else. deferred.txt names the modules in it.
    """
    [zipped] = [place for place in sys.path if place.endswith(".zip")]
    with ZipFile(zipped) as archive:
        names = [name for name in archive.namelist() if not name.startswith(UNUSED)]
        library = {name: archive.read(name) for name in names if not name.endswith("/")}
    loader = import_module("bundle_loader")
    # Unpack something, in case doing so imports more.
    loader.add(lzma.compress(_zip({"folder/file": b""})))
    # Some modules are also built into Python itself, which never reads their files.
    library = {
        name: content
        for name, content in library.items()
        if not FrozenImporter.find_spec(_module_of(name, {}))
    }
    start = _take_imported(library) | {"bundle_loader.py": Path(loader.__file__).read_bytes()}
    # Level 2 leaves out the docstrings and the assertions, which only developers need.
    start = _compiled(start, optimize=2)
    Path(target, "python_stdlib.zip").write_bytes(_zip(start, ZIP_DEFLATED))

    import_module("rehearsal").rehearse(routes, "/rehearsal")
    own = _folder_files()
    first = _compiled(_take_imported(library) | _take_imported(own), optimize=2)
    _write_bundle(f"{target}/engine.xz", first)

    # Most of what is left of the standard library is never imported, and source is smaller.
    _write_bundle(f"{target}/rest.xz", library | _compiled(own))
    deferred = [_module_of(name, {}) for name in library | own if name.endswith(".py")]
    Path(target, "deferred.txt").write_text("\n".join(sorted(deferred)))
