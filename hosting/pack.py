"""Pack a folder of Python packages into a zip of bytecode.

This runs inside Pyodide, started by pack.js, which mounts the folder at /folder.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

FOLDER = Path("/folder")
# The rest of a .pyc header, with the flag that tells Python not to check the source (PEP 552).
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
# These parts of the standard library are left out. They serve developers or need other processes.
UNUSED = ("_pyrepl/", "unittest/", "multiprocessing/", "pdb.", "doctest.", "pydoc")


def _write(target: str, files: dict[str, bytes], to_compile: set[str]) -> None:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            if name in to_compile:
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
    Path(target).write_bytes(packed.getvalue())


def pack_library(target: str) -> None:
    # The packages' metadata is left out. The Licences screen shows what is needed of it.
    paths = [
        path for path in FOLDER.rglob("*") if path.is_file() and ".dist-info/" not in str(path)
    ]
    files = {str(path.relative_to(FOLDER)): path.read_bytes() for path in paths}
    _write(target, files, {name for name in files if name.endswith(".py")})


def pack_engine(target: str) -> None:
    """Pack the engine's bundle, and repack the standard library.

    Bytecode starts faster but is larger than source. Of the standard library, only the modules that
    the engine imports at start-up are therefore compiled.
    """
    pack_library(f"{target}/engine.zip")
    sys.dont_write_bytecode = True
    sys.path.append(str(FOLDER))
    for name in ("worker", "table", "stateless", "training"):
        import_module(f"baccarat.web.service.{name}")
    import_module("babel.numbers")
    [library] = [place for place in sys.path if place.endswith(".zip")]
    places = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    used = {place.removeprefix(f"{library}/") for place in places}
    with ZipFile(library) as archive:
        names = [name for name in archive.namelist() if not name.startswith(UNUSED)]
        files = {name: archive.read(name) for name in names}
    _write(f"{target}/python_stdlib.zip", files, {name for name in used if name.endswith(".py")})
