"""What a betting system is: a file with a function `next_stake(trip, memory[, shoe])`."""

import inspect
import re
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Protocol, get_type_hints

import numba
import numpy as np
from numba import types
from numba.extending import is_jitted, register_jitable

from baccarat.errors import BaccaratError, detailed, unknown
from baccarat.game.files.documents import read_text
from baccarat.i18n import _, printable, quoted
from baccarat.simulation.trips.scoreboard import DerivedRoad, Scoreboard

BUILT_IN = {
    **{name: name for name in ("flat", "martingale", "paroli", "fibonacci", "dalembert")},
    "labouchere": "labouchere",
    "1-3-2-6": "one_three_two_six",
    "oscar": "oscar",
    "wait-for-three": "wait_for_three",
    "big-eye-boy": "big_eye_boy",
}
_ALSO = {name.replace("-", ""): name for name in BUILT_IN}
_ALSO |= {"oscarsgrind": "oscar", "labouchère": "labouchere"}


class Trip(Protocol):
    """What a system is told before a coup. Money is in whole cents."""

    unit: int
    maximum: int  # A larger stake is cut down to this.
    bankroll: int  # At the start.
    balance: int
    coups: int  # Dealt so far.
    stake: int  # On the last coup; 0 at the start and after sitting out.
    net: int
    won: bool
    lost: bool


TRIP = np.dtype(list(get_type_hints(Trip).items()), align=True)
_SHOE = numba.typeof(
    Scoreboard(0, np.zeros(0, np.int8), np.zeros(0, np.int64), 0, 0, *[DerivedRoad(0, 0, 0)] * 3)
)
_OPTIONS = {"boundscheck": True, "forceinline": True}


class System(NamedTuple):
    """A user's file travels as text, so a cluster's workers need no copy of it."""

    name: str
    source: str | None


class CompiledSystem(NamedTuple):
    """A system's function, ready for compiled code to call."""

    next_stake: Callable[..., Any]
    sees_shoe: bool
    stakes: int  # How many it returns in a tuple; 0 if it returns one number.
    bets: tuple[str, ...]  # Those that it names for them, if any.


def load_system(system: str | PathLike[str]) -> System:
    if isinstance(system, str) and not system.endswith(".py") and len(Path(system).parts) <= 1:
        name = re.sub(r"[\W_]", "", system.lower())
        name = _ALSO.get(name, name)
        if name not in BUILT_IN:
            error = unknown(_("Unknown system {name}.", name=quoted(system)), system, BUILT_IN)
            raise BaccaratError(f"{error} " + _("Or give the path of a .py file."), system)
        return System(name, None)
    return System(str(system), read_text(Path(system)))


@lru_cache(maxsize=32)
def compile_system(system: System) -> CompiledSystem:
    if system.source is None:
        module = import_module(f"baccarat.simulation.trips.systems.{BUILT_IN[system.name]}")
        # It stays a plain function, known by name, so code compiled around it can be cached.
        function, bets = (
            register_jitable(**_OPTIONS)(module.next_stake),
            vars(module).get("BETS", ()),
        )
        return CompiledSystem(function, _sees_shoe(function), len(bets), bets)
    try:
        return _compile_source(system.source, system.name)
    except BaccaratError:
        raise
    except (Exception, SystemExit) as error:  # The user's code can raise anything.
        message = _("The system {name} does not compile.", name=quoted(system.name))
        raise BaccaratError(detailed(message, _gist(error)), system.name) from error


def _sees_shoe(function: Callable[..., Any]) -> bool:
    return len(inspect.signature(function).parameters) == 3


def _compile_source(source: str, path: str) -> CompiledSystem:
    names: dict[str, Any] = {"__name__": "system"}
    exec(compile(source, path, "exec"), names)
    for name, value in list(names.items()):
        if isinstance(value, list):  # Numba reads a global tuple, but not a list.
            names[name] = tuple(value)
        if inspect.isfunction(value) and value.__globals__ is names:
            names[name] = numba.njit(value, **_OPTIONS)
    function: Any = names.get("next_stake")
    if not is_jitted(function):
        message = _("The system {name} has no function next_stake(trip, memory).")
        raise BaccaratError(message.format(name=quoted(path)), path)
    sees_shoe = _sees_shoe(function.py_func)
    function.compile((numba.from_dtype(TRIP), types.int64[::1], *[_SHOE] * sees_shoe))
    returned = function.nopython_signatures[0].return_type
    stakes = list(returned) if isinstance(returned, types.BaseTuple) else []
    if not all(isinstance(stake, types.Integer) for stake in stakes or [returned]):
        message = _(
            "The system {name} must return whole cents on every path. Look for a missing return, "
            "and put int() around a fraction.",
            name=quoted(path),
        )
        raise BaccaratError(message, path)
    # To a system with one stake, BETS is a name like any other.
    bets = names.get("BETS", ()) if stakes else ()
    if not isinstance(bets, tuple) or not all(isinstance(bet, str) for bet in bets):
        message = _('In the system {name}, BETS must name bets, like ("player", "banker").')
        raise BaccaratError(message.format(name=quoted(path)), path)
    return CompiledSystem(function, sees_shoe, len(stakes), bets)


def what_went_wrong(error: Exception, memory: int) -> str:
    """As text, which can travel from a worker."""
    return f"{error!r}; len(memory) = {memory}" if isinstance(error, IndexError) else repr(error)


def failure(system: str, cause: int | str) -> BaccaratError:
    """`cause` is a negative stake, or `what_went_wrong`."""
    name = quoted(system)
    if isinstance(cause, str):
        return BaccaratError(detailed(_("The system {name} failed.", name=name), cause), system)
    message = _(
        "The system {name} returned a negative stake, {cents}. Return cents, or 0 to sit out.",
        name=name,
        cents=cause,
    )
    return BaccaratError(message, system)


def _gist(error: BaseException) -> str:
    """The cause and its line, out of Numba's pages."""
    if isinstance(error, KeyError):  # How Numba reports a misspelt field.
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
