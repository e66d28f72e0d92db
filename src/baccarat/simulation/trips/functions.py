"""Lets a Python function, such as one in a notebook's cell, be a betting system.

The function is pickled together with the current values of the names that it uses. Those bytes take
the place of a system file's text. They can be sent to a cluster, and they change when one of those
values does, so the function is then compiled again.
"""

import dis
import inspect
import pickle
import secrets
import sys
from collections.abc import Callable, Iterator
from types import CellType, CodeType, FunctionType
from typing import Any

from numba import cloudpickle

# The constants in these modules never change. Those in a user's own module might.
_LIBRARIES = {"numpy", "numba", *sys.stdlib_module_names}


def pickle_system(function: FunctionType, with_bets: bool) -> bytes:
    """Pickle a system's function, and the `BETS` beside it if `with_bets` is true."""
    copies: list[FunctionType] = []

    def keep(copy: FunctionType) -> FunctionType:
        copies.append(copy)
        return copy

    copy = _copy_with_helpers(function, keep)
    bets = function.__globals__.get("BETS", ()) if with_bets else ()
    # A module is pickled by its name alone, so a change in it would go unnoticed. Random bytes make
    # such a system look new every time.
    salt = secrets.token_bytes() if any(map(_uses_own_module, copies)) else b""
    return bytes(cloudpickle.dumps((copy, bets, salt)))


def unpickle_system(pickled: bytes, compiler: Callable[[FunctionType], Any]) -> tuple[Any, Any]:
    """Return the function and its `BETS`. `compiler` is applied to it and to its helpers."""
    function, bets, _salt = pickle.loads(pickled)
    return _copy_with_helpers(function, compiler), as_constant(bets)


def as_constant(value: object) -> object:
    """Turn a list into a tuple, because Numba reads a global tuple but not a global list."""
    return tuple(value) if isinstance(value, list) else value


def _uses_own_module(function: FunctionType) -> bool:
    closure = (cell.cell_contents for cell in function.__closure__ or ())
    modules = filter(inspect.ismodule, [*function.__globals__.values(), *closure])
    return any(module.__name__.partition(".")[0] not in _LIBRARIES for module in modules)


def _global_names(code: CodeType) -> Iterator[str]:
    """Yield the global names that the code reads, including those in its inner functions."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _global_names(inner)


def _copy_with_helpers(function: FunctionType, wrap: Callable[[FunctionType], Any]) -> Any:
    """Copy a function, so that nothing in the user's notebook is changed by compiling it.

    The functions that it calls from the same notebook or module are copied too. `wrap` is applied
    to each copy. The copies share new globals, which hold only the names that they read.
    """
    source = function.__globals__
    names: dict[str, Any] = {"__name__": "system"}
    copies: dict[FunctionType, Any] = {}

    def copied(value: object) -> Any:
        if not (isinstance(value, FunctionType) and value.__globals__ is source):
            return as_constant(value)
        if value not in copies:
            code, closure = value.__code__, value.__closure__ or ()
            cells = tuple(CellType() for _cell in closure)
            defaults = value.__defaults__ and tuple(map(as_constant, value.__defaults__))
            copies[value] = wrap(FunctionType(code, names, value.__name__, defaults, cells))
            for cell, original in zip(cells, closure, strict=True):
                cell.cell_contents = copied(original.cell_contents)
            for name in _global_names(code):
                if name in source:
                    names[name] = copied(source[name])
        return copies[value]

    return copied(function)
