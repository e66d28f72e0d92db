"""Loads and compiles betting systems.

A system is a function `next_stake(trip, memory)` or `next_stake(trip, memory, shoe)`. The user
gives either the function itself or a Python file that defines it. The built-in ones are in
`systems`.
"""

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias, get_type_hints

import numba
import numpy as np
from numba import types
from numba.extending import is_jitted, register_jitable

from baccarat.errors import BaccaratError, detailed, unknown
from baccarat.game.files.documents import read_text
from baccarat.i18n import _, printable, quoted
from baccarat.simulation.trips.functions import as_constant, pickle_system, unpickle_system
from baccarat.simulation.trips.scoreboard import DerivedRoad, Scoreboard

BUILT_IN = {
    **{name: name for name in ("flat", "martingale", "paroli", "fibonacci", "dalembert")},
    "labouchere": "labouchere",
    "1-3-2-6": "one_three_two_six",
    "oscar": "oscar",
    "wait-for-three": "wait_for_three",
    "big-eye-boy": "big_eye_boy",
}
# Other spellings, in lower case and without punctuation.
_ALIASES = {name.replace("-", ""): name for name in BUILT_IN}
_ALIASES |= {"oscarsgrind": "oscar", "labouchère": "labouchere"}

SystemSource: TypeAlias = str | PathLike[str] | Callable[..., Any]


class Trip(Protocol):
    """What a system is told before a coup. Money is in whole cents."""

    unit: int
    maximum: int  # A larger stake is reduced to this.
    bankroll: int  # The balance at the start of the trip.
    balance: int
    coups: int  # The number of coups dealt so far.
    stake: int  # The stake on the last coup, or 0 at the start and after sitting out.
    net: int
    won: bool
    lost: bool


TRIP = np.dtype(list(get_type_hints(Trip).items()), align=True)
_SHOE_TYPE = numba.typeof(
    Scoreboard(0, np.zeros(0, np.int8), np.zeros(0, np.int64), 0, 0, *[DerivedRoad(0, 0, 0)] * 3)
)
_OPTIONS = {"boundscheck": True, "forceinline": True}
_jit = partial(numba.njit, **_OPTIONS)


class System(NamedTuple):
    """A system's name, and the text of its file or its pickled function.

    `source` is None for a built-in system. It is sent to a cluster's workers, so they need no copy
    of the file.
    """

    name: str
    source: str | bytes | None


class CompiledSystem(NamedTuple):
    """A system's function, ready for compiled code to call."""

    next_stake: Callable[..., Any]
    sees_shoe: bool
    stakes: int  # The number of stakes in the tuple that it returns, or 0 if it returns one number.
    bets: tuple[str, ...]  # The file's `BETS`, which name the bet for each of those stakes.


def load_system(system: SystemSource, bets_given: bool = False) -> System:
    """Find a built-in system by name, read a system's file, or take a function.

    In a notebook, `BETS` may be left over from another system. So a function does not use it if
    the user has given the bets.
    """
    function = getattr(system, "py_func", system)  # The user may have applied `numba.njit`.
    if inspect.isfunction(function):
        with _compiling(function.__name__):
            return System(function.__name__, pickle_system(function, with_bets=not bets_given))
    if not isinstance(system, str | PathLike):
        message = _(
            "A system is a name, the path of a .py file, or a function made with def or lambda."
        )
        raise BaccaratError(message, system)
    if isinstance(system, str) and not system.endswith(".py") and len(Path(system).parts) <= 1:
        name = re.sub(r"[\W_]", "", system.lower())
        name = _ALIASES.get(name, name)
        if name not in BUILT_IN:
            error = unknown(_("Unknown system {name}.", name=quoted(system)), system, BUILT_IN)
            raise BaccaratError(f"{error} " + _("Or give the path of a .py file."), system)
        return System(name, None)
    return System(str(system), read_text(Path(system)))


@lru_cache(maxsize=32)
def compile_system(system: System) -> CompiledSystem:
    if system.source is None:
        module = import_module(f"baccarat.simulation.trips.systems.{BUILT_IN[system.name]}")
        # `register_jitable` leaves it a plain function that Numba can identify by name, which lets
        # the bettor that is compiled around it be cached.
        function, bets = (
            register_jitable(**_OPTIONS)(module.next_stake),
            vars(module).get("BETS", ()),
        )
        return CompiledSystem(function, _sees_shoe(function), len(bets), bets)
    with _compiling(system.name):
        if isinstance(system.source, bytes):
            function, bets = unpickle_system(system.source, _jit)
        else:
            function, bets = _run_file(system.source, system.name)
        return _compile_function(function, bets, system.name)


@contextmanager
def _compiling(name: str) -> Iterator[None]:
    """Turn any error in the block into one that says that the system does not compile."""
    try:
        yield
    except BaccaratError:
        raise
    except (Exception, SystemExit) as error:  # The user's code can raise anything.
        message = _("The system {name} does not compile.", name=quoted(name))
        raise BaccaratError(detailed(message, _short_cause(error)), name) from error


def _sees_shoe(function: Callable[..., Any]) -> bool:
    """Return whether the third parameter is the shoe, and not a setting such as `factor=3`."""
    parameters = list(inspect.signature(function).parameters.values())
    return any(third.default is third.empty or third.default is None for third in parameters[2:3])


def _run_file(source: str, path: str) -> tuple[Any, Any]:
    """Run a user's file, and return its `next_stake` and `BETS`. Numba wraps all its functions."""
    names: dict[str, Any] = {"__name__": "system"}
    exec(compile(source, path, "exec"), names)
    for name, value in list(names.items()):
        is_own_function = inspect.isfunction(value) and value.__globals__ is names
        names[name] = _jit(value) if is_own_function else as_constant(value)
    if not is_jitted(names.get("next_stake")):
        message = _("The system {name} has no function next_stake(trip, memory).")
        raise BaccaratError(message.format(name=quoted(path)), path)
    return names["next_stake"], names.get("BETS", ())


def _compile_function(function: Any, bets: Any, name: str) -> CompiledSystem:
    """Compile a user's `next_stake`, and validate what it takes and returns."""
    sees_shoe, signature = _sees_shoe(function.py_func), inspect.signature(function.py_func)
    passed = numba.from_dtype(TRIP), types.int64[::1], *[_SHOE_TYPE] * sees_shoe
    try:
        signature.bind(*passed)
    except TypeError:
        message = _("The system {name} must take (trip, memory) or (trip, memory, shoe).")
        raise BaccaratError(message.format(name=quoted(name)), name) from None
    settings = list(signature.parameters.values())[len(passed) :]
    function.compile((*passed, *(types.Omitted(setting.default) for setting in settings)))
    returned = function.nopython_signatures[0].return_type
    stakes = list(returned) if isinstance(returned, types.BaseTuple) else []
    if not all(isinstance(stake, types.Integer) for stake in stakes or [returned]):
        message = _(
            "The system {name} must return whole cents on every path. Look for a missing return, "
            "and put int() around a fraction.",
            name=quoted(name),
        )
        raise BaccaratError(message, name)
    # `BETS` has no special meaning in a system that returns a single stake.
    bets = bets if stakes else ()
    if not isinstance(bets, tuple) or not all(isinstance(bet, str) for bet in bets):
        message = _('In the system {name}, BETS must name bets, like ("player", "banker").')
        raise BaccaratError(message.format(name=quoted(name)), name)
    return CompiledSystem(function, sees_shoe, len(stakes), bets)


def describe_error(error: Exception, memory: int) -> str:
    """Describe an error that a system raised, as text that a worker can send back."""
    return f"{error!r}; len(memory) = {memory}" if isinstance(error, IndexError) else repr(error)


def system_error(system: str, cause: int | str) -> BaccaratError:
    """Return the error for a failed system. `cause` is a negative stake or an error's text."""
    name = quoted(system)
    if isinstance(cause, str):
        return BaccaratError(detailed(_("The system {name} failed.", name=name), cause), system)
    message = _(
        "The system {name} returned a negative stake, {cents}. Return cents, or 0 to sit out.",
        name=name,
        cents=cause,
    )
    return BaccaratError(message, system)


def _short_cause(error: BaseException) -> str:
    """Pick the cause and its line number out of Numba's long error message."""
    if isinstance(error, KeyError):  # This is how Numba reports a misspelt field.
        field = error.args[0]
        return str(
            unknown(_("A trip has no field {name}.", name=quoted(field)), field, TRIP.names or ())
        )
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    lines = [
        line for line in text.splitlines() if line.strip() and not line.startswith("Failed in")
    ]
    place = re.search(r'File ".*", line (\d+)', text)
    cause = printable(lines[0] if lines else type(error).__name__, 400)
    return _("line {line}: {cause}", line=place[1], cause=cause) if place else cause
