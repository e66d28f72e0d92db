"""Loading a table from the catalogue, a file or a dict, and validating it."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from baccarat.errors import BaccaratError, choice, whole_number, within
from baccarat.game.bets import Bet
from baccarat.game.cards import DEFAULT_DECKS, MOST_DECKS
from baccarat.game.files.bets import load_bet
from baccarat.game.files.documents import (
    DEFAULT_NAME,
    as_list,
    check_keys,
    parse_name,
    parse_toml,
    read_text,
    without_version,
)
from baccarat.game.files.locating import locate, locate_built_in_bet
from baccarat.game.files.variant_format import (
    VARIANT_KEYS,
    build_chart,
    build_multipliers,
    build_printed,
)
from baccarat.game.money import CENT, DIRECTIONS, Rounding, parse_amount, parse_share
from baccarat.game.table import ENDINGS, MAIN_BETS, Table, check_bet_fits, check_shoe
from baccarat.game.table_bets import with_bets
from baccarat.i18n import _

TableSource: TypeAlias = Table | str | PathLike[str] | Mapping[str, Any]

_TABLE_KEYS = (
    "name",
    "decks",
    "burn",
    "cut_card",
    "ending",
    "minimum",
    "maximum",
    "rounding",
    *MAIN_BETS,
    "side_bets",
    "commission",
    "limits",
    *VARIANT_KEYS,
)


def load_table(source: TableSource = "standard") -> Table:
    """Load a built-in table by its name, or a table from a TOML file or a dict of its keys."""
    if isinstance(source, Table):
        return source
    if isinstance(source, Mapping):
        return build_table(source, Path(DEFAULT_NAME))
    path = locate(source, "tables")
    text = read_text(path)
    with within(path):
        return build_table(parse_toml(text), path)


def build_table(document: Mapping[str, Any], path: Path | None) -> Table:
    """Validate a table file's contents. `path` gives the default name and the folder of its bets.

    With no `path`, no file is read, and the table can name only built-in bets.

    Stored tables are also read back through this function, so it must keep accepting everything
    that it has ever accepted.
    """
    get = check_keys(without_version(document), _("A table"), _TABLE_KEYS).get

    def bet(name: object, key: str) -> Bet:
        if isinstance(name, Bet | Mapping):
            with within(key):
                return load_bet(name)
        if not isinstance(name, str | PathLike) or "\0" in str(name):
            raise BaccaratError(
                _("{name} takes names of bets or files, in quotes.", name=key), name
            )
        if path is None:
            with within(key):
                return load_bet(locate_built_in_bet(str(name)))
        return load_bet(locate(name, "bets", path.parent))

    decks = whole_number(get("decks", DEFAULT_DECKS), "decks", 1, MOST_DECKS)
    ending = choice(get("ending", "standard"), "ending", ENDINGS)
    burn = get("burn", "value")
    if isinstance(burn, str):
        burn = choice(burn, "burn", ["value"])
    else:
        burn = whole_number(burn, "burn", 0, 52 * decks - ENDINGS[ending].least_behind)
    rounding = check_keys(get("rounding", {}), "rounding", ("unit", "direction", "of"))
    with within("minimum"):
        minimum = parse_amount(get("minimum", CENT))
    with within("maximum"):
        maximum = parse_amount(get("maximum", 1_000_000))
    with within("unit"):
        unit = parse_amount(rounding.get("unit", CENT))
    if minimum > maximum:
        raise BaccaratError(_("The minimum stake must not be above the maximum."), minimum)
    main = {key: bet(get(key, key), key) for key in MAIN_BETS}
    if get("commission") is not None:
        main["banker"] = _with_commission(main["banker"], get("commission"))
    table = Table(
        name=parse_name(get("name", path.stem if path else DEFAULT_NAME), "name"),
        decks=decks,
        burn=burn,
        cut_card=whole_number(get("cut_card", 14), "cut_card", 0, 52 * MOST_DECKS),
        ending=ending,
        minimum=minimum,
        maximum=maximum,
        rounding=Rounding(
            unit,
            choice(rounding.get("direction", "down"), "direction", DIRECTIONS),
            choice(rounding.get("of", "win"), "of", ("win", "commission")),
        ),
        _bets=tuple(main.items()),
        chart=build_chart(get("drawing", {})),
        printed=build_printed(get("printed", {})),
        multipliers=build_multipliers(get("multipliers")) if "multipliers" in document else None,
    )
    check_shoe(table)
    for main_bet in main.values():
        check_bet_fits(table, main_bet)
    table = with_bets(table, (bet(name, "side_bets") for name in as_list(get("side_bets", []))))
    return with_limits(table, get("limits", {}))


def _with_commission(bet: Bet, given: object) -> Bet:
    """Return the Banker bet with its commission changed to `given`."""
    share = parse_share(given, "commission")
    if share == 1 or not any(line.commission for line in bet.lines):
        message = _("The commission must be under 100%, and on a Banker bet that takes one.")
        raise BaccaratError(message, given)
    lines = (
        replace(line, pays=1 - share, commission=bool(share)) if line.commission else line
        for line in bet.lines
    )
    return replace(bet, lines=tuple(lines))


def with_limits(table: Table, given: object) -> Table:
    """Return the table with the limits for single bets from a table file's key `limits`."""
    limits = []
    for name, entry in check_keys(given, "limits", table.bets).items():
        with within(f"limits.{name}"):
            stated = check_keys(entry, name, ("minimum", "maximum"))
            low = parse_amount(stated.get("minimum", table.minimum))
            high = parse_amount(stated.get("maximum", table.maximum))
            if low > high:
                raise BaccaratError(_("The minimum stake must not be above the maximum."), low)
        limits.append((name, (low, high)))
    return replace(table, _limits=tuple(limits))
