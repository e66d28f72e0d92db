"""Add downloaded bundles to the site's Python, and notice when a module has not been downloaded.

This runs inside Pyodide. The build puts it in the part of the standard library that Python starts
with, and start-python.js calls it.
"""

import lzma
import sys
from collections.abc import Iterable
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from zipfile import ZipFile

LIBRARIES = "/libraries"


class NotDownloaded(BaseException):
    """Raised on importing a module of the "rest" bundle (see bundles.py) before it has arrived.

    The web worker then downloads that bundle, and runs the interrupted call again.

    This is not an `ImportError`, because code often catches those and goes on without the module.
    Python would, for example, report a text encoding as unknown.
    """


class _Finder:
    """Looks for the modules that Python's own finders have not found."""

    def __init__(self, deferred: Iterable[str]) -> None:
        self._deferred = set(deferred)

    def find_spec(self, name: str, *_context: object) -> ModuleSpec | None:
        # A standard package can be split between Python's start-up zip and a bundle. Python looks
        # for its submodules only in the zip, so look where the bundles are unpacked too.
        folder = "/".join([LIBRARIES, *name.split(".")[:-1]])
        spec = PathFinder.find_spec(name, [folder])
        if spec is None and name in self._deferred:
            raise NotDownloaded(name)
        return spec


def install(deferred: Iterable[str]) -> None:
    """Let Python import from the bundles. `deferred` names the modules of the "rest" bundle."""
    sys.path.append(LIBRARIES)
    sys.meta_path.append(_Finder(deferred))


def add(bundle: memoryview) -> None:
    """Unpack a bundle, which is a zip that is compressed as a whole with xz."""
    with ZipFile(BytesIO(lzma.decompress(bundle))) as archive:
        archive.extractall(LIBRARIES)
    # `importlib.invalidate_caches` would do this too, but it imports the large importlib.metadata.
    sys.path_importer_cache.clear()
