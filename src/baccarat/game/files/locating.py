"""Finding a bet's or a table's file, built in or the user's own."""

from functools import cache
from os import PathLike
from pathlib import Path

from baccarat.errors import BaccaratError, unknown
from baccarat.i18n import _, quoted

CATALOGUE = Path(__file__).with_name("catalogue")


@cache
def built_in(kind: str) -> tuple[str, ...]:
    """The names of the built-in "bets" or "tables"."""
    return tuple(sorted(path.stem for path in (CATALOGUE / kind).glob("*.toml")))


def locate(source: str | PathLike[str], kind: str, folder: Path = Path()) -> Path:
    if not isinstance(source, str | PathLike):
        message = _("{given} is not a name, a path or a dict.", given=quoted(source))
        raise BaccaratError(message, source)
    if isinstance(source, str):
        name = source.strip().lower().replace("_", "-")
        if name in built_in(kind):
            return CATALOGUE / kind / f"{name}.toml"
        if not name.endswith(".toml") and len(Path(name).parts) <= 1:
            problem = _("Unknown bet {name}.") if kind == "bets" else _("Unknown table {name}.")
            error = unknown(problem.format(name=quoted(source)), source, built_in(kind))
            raise BaccaratError(f"{error} " + _("Or give the path of a .toml file."), source)
    return folder / source
