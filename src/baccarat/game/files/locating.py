"""Finding the file of a bet or a table, in the built-in catalogue or among the user's files."""

from collections.abc import Iterable
from functools import cache
from os import PathLike
from pathlib import Path

from baccarat.errors import BaccaratError, unknown
from baccarat.i18n import _, any_of, prose, quoted

CATALOGUE = Path(__file__).with_name("catalogue")
_MOST_SUGGESTIONS = 3
_LONGEST_COMPARED = 100  # Comparing long texts is slow, and no name is longer than this.


@cache
def built_in(kind: str) -> tuple[str, ...]:
    """Return the names in the catalogue. `kind` is "bets" or "tables"."""
    return tuple(sorted(path.stem for path in (CATALOGUE / kind).glob("*.toml")))


def unknown_bet(given: str, table_bets: Iterable[str] = ()) -> BaccaratError:
    """Return an error that suggests the nearest names, since there are too many to list."""
    from difflib import get_close_matches

    names = {name.lower(): name for name in (*built_in("bets"), *table_bets)}
    typed = given.strip().lower()[:_LONGEST_COMPARED]
    containing = [name for name in names if typed and typed in name]
    nearest = list(dict.fromkeys([*containing, *get_close_matches(typed, names)]))
    if nearest:
        suggestions = any_of(quoted(names[name]) for name in nearest[:_MOST_SUGGESTIONS])
        hint = _("Did you mean {name}?", name=suggestions)
    else:
        hint = _("The command baccarat odds --all lists the built-in bets.")
    return BaccaratError(prose([_("Unknown bet {name}.", name=quoted(given)), hint]), given)


def _catalogue_name(given: str) -> str:
    return given.strip().lower().replace("_", "-")


def locate_built_in_bet(given: str) -> Path:
    """Return the file of a built-in bet. Unlike `locate`, this never takes `given` for a path."""
    if _catalogue_name(given) in built_in("bets"):
        return locate(given, "bets")
    advice = _("No file is read here, so name a built-in bet, or write the bet out in its place.")
    raise BaccaratError(prose([str(unknown_bet(given)), advice]), given)


def locate(
    source: str | PathLike[str], kind: str, folder: Path = Path(), table_bets: Iterable[str] = ()
) -> Path:
    """Return the file that `source` names: a built-in one, or else a path from `folder`.

    `kind` is "bets" or "tables". `table_bets` are more names to suggest for an unknown bet.
    """
    if not isinstance(source, str | PathLike):
        message = _("{given} is not a name, a path or a dict.", given=quoted(source))
        raise BaccaratError(message, source)
    if isinstance(source, str):
        name = _catalogue_name(source)
        if name in built_in(kind):
            return CATALOGUE / kind / f"{name}.toml"
        looks_like_path = name.endswith(".toml") or len(Path(name).parts) > 1
        if not looks_like_path:
            if kind == "bets":
                error = unknown_bet(source, table_bets)
            else:
                opening = _("Unknown table {name}.", name=quoted(source))
                error = unknown(opening, source, built_in(kind))
            raise BaccaratError(f"{error} " + _("Or give the path of a .toml file."), source)
    return folder / source
