"""The project's decorators and helpers for Numba. Importing this needs the `sim` extra.

A *kernel* is a compiled function that Python calls. Kernels allocate no memory: their callers pass
in every array, usually grouped in a named tuple.
"""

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
except Exception as error:  # An old Numba with a new NumPy can raise almost any error.
    raise ImportError("numba") from error
if numba.config.DISABLE_JIT:
    raise MissingExtra(_("The simulator must be compiled. Unset NUMBA_DISABLE_JIT."))

__all__: list[str] = []

Array: TypeAlias = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])
CACHE_LINE = 64  # Bytes.
# The packages whose source can end up in compiled code.
_COMPILED_PARTS = ("compiled", "game", "odds", "simulation")
# In compiled code, `int(x)` would keep a narrow or unsigned integer type as it is.
as_int64 = cast(Callable[[object], int], np.int64)
# Indexing with an unsigned number is faster, because Numba then skips its check for a negative
# index.
unsigned = cast(Callable[[object], int], np.uint64)
# Kernels allocate nothing, so they can do without Numba's atomic reference counting. Numba's
# wrapper for C takes time to compile, so it is left out unless a kernel asks for it.
_NUMBA_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


@cache
def source_checksum() -> str:
    """Return a checksum of all the source that compiled code depends on.

    It is part of the name of each cache file, because Numba itself notices a change only in the
    file that defines the kernel.
    """
    root = Path(__file__).parents[1]
    sources = (path for part in _COMPILED_PARTS for path in sorted((root / part).rglob("*.py")))
    text = b"".join(path.read_bytes() for path in sources).replace(b"\r\n", b"\n")
    return f"{crc32(text):08x}"


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's cache, changed so that a file that cannot be read or written is not an error.

    The kernel is then simply compiled again.
    """

    def load_overload(self, *key: object) -> object:
        try:
            # Numba's own method would first import and set up the whole compiler. That takes longer
            # than importing Numba, and finished machine code does not need it.
            return self._load_overload(*key)
        except Exception:  # A truncated or corrupt pickle can raise almost anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *entry: object) -> None:
        with suppress(Exception):
            super().save_overload(*entry)


def compiled(function: Function, *, cached: bool = True, as_argument: bool = False) -> Function:
    """Make `function` a kernel, which is compiled when it is first called.

    Numba caches the result beside the source, or in the user's cache folder if the install is
    read-only. Set `as_argument` for a kernel that is passed to another kernel, which calls it
    through its wrapper for C.
    """
    function.__qualname__ += f".{source_checksum()}"  # Numba names the cache file after this.
    dispatcher = numba.njit(function, **_NUMBA_OPTIONS | {"no_cfunc_wrapper": not as_argument})
    if cached:
        with suppress(RuntimeError):  # No folder can be written to, so compile in every run.
            dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """Make `function` a helper that only compiled code can call.

    It is always inlined into its caller, so that its vectors can stay in registers.
    """
    options = {"forceinline": True, "no_cpython_wrapper": True}
    helper = numba.njit(function, **_NUMBA_OPTIONS, **options)
    # Numba would compile the helper again for each constant that is passed to it. That gains
    # nothing, because LLVM sees the constants once the helper is inlined.
    for_types = helper.get_call_template
    helper.get_call_template = lambda args, keywords: for_types(
        tuple(map(numba.types.unliteral, args)), keywords
    )
    return cast(Function, helper)


def pasted(function: Function) -> Function:
    """Make `function` a helper whose body Numba pastes into its caller before compiling.

    This shortens the first run for a helper that has one caller and takes large named tuples.
    `inlined` would compile all the fields of those tuples twice.
    """
    return cast(Function, numba.njit(function, **_NUMBA_OPTIONS, inline="always"))


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Return an array of zeros that starts on a cache line, so that no vector spans two lines."""
    size = prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.__array_interface__["data"][0] % CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


@contextmanager
def on_compiling(notify: Callable[[], object]) -> Iterator[None]:
    """Call `notify` once if any kernel has to be compiled inside this `with` block."""
    waiting = [notify]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            if waiting:
                waiting.pop()()

        def on_end(self, _event: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
