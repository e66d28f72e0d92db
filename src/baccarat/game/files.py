"""Finding bets and tables, built in or the user's own."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from baccarat.errors import BaccaratError, unknown, whole_number
from baccarat.game.bet_format import build_bet
from baccarat.game.bets import Bet
from baccarat.game.documents import choice, label, parse_toml, read_text, section, within
from baccarat.game.money import DIRECTIONS, Rounding, parse_amount
from baccarat.game.table import ENDINGS, FINNISH_BETS, MAIN_BETS, MOST_DECKS, Table, check_shoe
from baccarat.i18n import _, quoted

BetSource: TypeAlias = Bet | str | PathLike[str]
TableSource: TypeAlias = Table | str | PathLike[str]

CATALOGUE = Path(__file__).with_name("catalogue")
MOST_BETS = 100
_TABLE_KEYS = (
    *("name", "decks", "burn", "cut_card", "ending", "minimum", "maximum", "rounding"),
    *(*MAIN_BETS, "side_bets"),
)


@cache
def built_in(kind: str) -> tuple[str, ...]:
    """The names of the built-in "bets" or "tables"."""
    return tuple(sorted(path.stem for path in (CATALOGUE / kind).glob("*.toml")))


def _locate(source: str | PathLike[str], kind: str, folder: Path = Path()) -> Path:
    if isinstance(source, str):
        name = source.strip().lower().replace("_", "-")
        if name in built_in(kind):
            return CATALOGUE / kind / f"{name}.toml"
        if not name.endswith(".toml") and len(Path(name).parts) <= 1:
            problem = _("Unknown bet {name}.") if kind == "bets" else _("Unknown table {name}.")
            error = unknown(problem.format(name=quoted(source)), source, built_in(kind))
            raise BaccaratError(f"{error} " + _("Or give the path of a .toml file."), source)
    return folder / source


def _read_bet(path: Path) -> Bet:
    text = read_text(path)
    with within(path):
        return build_bet(parse_toml(text), path.stem)


_read_built_in_bet = cache(_read_bet)


def load_bet(source: BetSource) -> Bet:
    """A bet from the catalogue, by name, or from a TOML file."""
    if isinstance(source, Bet):
        return source
    path = _locate(source, "bets")
    return _read_built_in_bet(path) if path.is_relative_to(CATALOGUE) else _read_bet(path)


def named_bet(source: BetSource, table: Table) -> tuple[str, Bet]:
    """A bet and the name it goes by. The table's own bets come first, so "banker" is its Banker."""
    if isinstance(source, str):
        bets = table.bets
        folded = source.strip().lower()
        for name in (source, FINNISH_BETS.get(folded, folded)):
            if name in bets:
                return name, bets[name]
    bet = load_bet(source)
    return bet.name, bet


def named_bets(sources: Iterable[BetSource], table: Table) -> dict[str, Bet]:
    bets: dict[str, Bet] = {}
    for source in [sources] if isinstance(sources, str) else sources:
        _add(bets, *named_bet(source, table))
    return bets


def _add(bets: dict[str, Bet], name: str, bet: Bet) -> None:
    if bets.setdefault(name, bet) != bet or any(
        b.name == bet.name and b != bet for b in bets.values()
    ):
        message = _("Two different bets are named {name}. Rename one.", name=quoted(name))
        raise BaccaratError(message, name)
    if len(bets) > MOST_BETS:
        raise BaccaratError(_("At most {most} bets fit at once.", most=MOST_BETS), name)


def with_bets(table: Table, sources: Iterable[BetSource]) -> Table:
    """The table with more side bets on its layout."""
    bets = dict(table.bets)
    for name, bet in named_bets(sources, table).items():
        if bet not in bets.values():
            _add(bets, name, bet)
    return replace(table, _bets=tuple(bets.items()))


def load_table(source: TableSource = "standard") -> Table:
    """A built-in table, by name, or a table from a TOML file."""
    if isinstance(source, Table):
        return source
    path = _locate(source, "tables")
    text = read_text(path)
    with within(path):
        return build_table(parse_toml(text), path)


def build_table(document: dict[str, Any], path: Path) -> Table:
    """Stored tables are read back through this, so what it accepts must never narrow."""
    get = section(document, _("A table"), _TABLE_KEYS).get

    def bet(name: object, key: str) -> Bet:
        if not isinstance(name, str) or "\0" in name:
            raise BaccaratError(
                _("{name} takes names of bets or files, in quotes.", name=key), name
            )
        return load_bet(_locate(name, "bets", path.parent))

    decks = whole_number(get("decks", 8), "decks", 1, MOST_DECKS)
    ending = choice(get("ending", "standard"), "ending", ENDINGS)
    burn = get("burn", "value")
    if isinstance(burn, str):
        burn = choice(burn, "burn", ["value"])
    else:
        whole_number(burn, "burn", 0, 52 * decks - ENDINGS[ending].needs)
    rounding = section(get("rounding", {}), "rounding", ("unit", "direction", "of"))
    with within("minimum"):
        minimum = parse_amount(get("minimum", "0.01"))
    with within("maximum"):
        maximum = parse_amount(get("maximum", 1_000_000))
    with within("unit"):
        unit = parse_amount(rounding.get("unit", "0.01"))
    if minimum > maximum:
        raise BaccaratError(_("The minimum stake must not be above the maximum."), minimum)
    table = Table(
        name=label(get("name", path.stem), "name"),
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
        _bets=tuple((key, bet(get(key, key), key)) for key in MAIN_BETS),
    )
    check_shoe(table)
    side_bets = get("side_bets", [])
    listed = side_bets if isinstance(side_bets, list) else [side_bets]
    return with_bets(table, (bet(name, "side_bets") for name in listed))
