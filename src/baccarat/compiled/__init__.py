"""Numba, as the fast paths use it. Importing this needs the `sim` extra."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from math import prod
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast
from zlib import crc32

import numpy as np
from numpy.typing import DTypeLike, NDArray

from baccarat.errors import MissingExtra
from baccarat.i18n import _

OLDEST_NUMBA = (0, 62)
try:
    import numba

    if tuple(map(int, numba.__version__.split(".")[:2])) < OLDEST_NUMBA:
        raise ImportError(numba.__version__)
    from numba.core import caching, event
except Exception as error:  # An old Numba beside a new NumPy fails in many ways.
    raise ImportError("numba") from error
if numba.config.DISABLE_JIT:
    raise MissingExtra(_("The simulator must be compiled. Unset NUMBA_DISABLE_JIT."))

__all__: list[str] = []

Array: TypeAlias = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])
CACHE_LINE = 64
_COMPILED_PARTS = ("compiled", "game", "odds", "simulation")
# In compiled code `int` keeps a narrow or unsigned type as it is.
as_int64 = cast(Callable[[object], int], np.int64)
# An unsigned index needs no check for counting from the end.
unsigned = cast(Callable[[object], int], np.uint64)
# Kernels allocate nothing, so they can do without Numba's atomic reference counting.
_KERNEL = {"nogil": True, "error_model": "numpy", "_nrt": False}


@cache
def source_checksum() -> str:
    """A checksum of the source. Numba would notice a change only in a kernel's own file."""
    root = Path(__file__).parents[1]
    sources = (path for part in _COMPILED_PARTS for path in sorted((root / part).rglob("*.py")))
    text = b"".join(path.read_bytes() for path in sources).replace(b"\r\n", b"\n")
    return f"{crc32(text):08x}"


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """It only saves time, so one that cannot be read or written means compiling afresh."""

    def load_overload(self, *key: object) -> object:
        try:
            return super().load_overload(*key)
        except Exception:  # A cut or garbled pickle raises nearly anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *entry: object) -> None:
        with suppress(Exception):
            super().save_overload(*entry)


def compiled(function: Function, *, cached: bool = True) -> Function:
    """Compile on first use.

    Numba caches beside the source, or in the user's cache folder if the install is read-only.
    """
    function.__qualname__ += f".{source_checksum()}"  # Names the cache file.
    dispatcher = numba.njit(function, **_KERNEL)
    if cached:
        with suppress(RuntimeError):  # Nowhere to write: compile in every run.
            dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """A helper that only compiled code calls, so its vectors can stay in registers."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(function, **_KERNEL, **options))


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Zeros that start on a cache line, so no vector straddles two."""
    size = prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.__array_interface__["data"][0] % CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


@contextmanager
def on_compiling(notify: Callable[[], object]) -> Iterator[None]:
    """Call `notify` once, if anything inside has to be compiled rather than read from the cache."""
    waiting = [notify]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            if waiting:
                waiting.pop()()

        def on_end(self, _event: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
