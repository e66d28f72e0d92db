"""Loading bets, and the names that they go by at a table."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet, BetSource
from baccarat.game.files.bet_format import build_bet
from baccarat.game.files.documents import UNNAMED, parse_toml, read_text
from baccarat.game.files.locating import CATALOGUE, locate
from baccarat.game.table import Table, main_bet_words
from baccarat.i18n import _, quoted

MOST_BETS = 100


def _read_bet(path: Path) -> Bet:
    text = read_text(path)
    with within(path):
        return build_bet(parse_toml(text), path.stem)


_read_built_in_bet = cache(_read_bet)


def load_bet(source: BetSource) -> Bet:
    """A bet from the catalogue, by name, from a TOML file, or from such a file's keys as a dict."""
    if isinstance(source, Bet):
        return source
    if isinstance(source, Mapping):
        return build_bet(source, UNNAMED)
    path = locate(source, "bets")
    return _read_built_in_bet(path) if path.is_relative_to(CATALOGUE) else _read_bet(path)


def named_bet(source: BetSource, table: Table) -> tuple[str, Bet]:
    """A bet and the name it goes by. The table's own bets come first, so "banker" is its Banker."""
    if isinstance(source, str):
        bets = table.bets
        folded = source.strip().lower()
        for name in (source, main_bet_words().get(folded, folded)):
            if name in bets:
                return name, bets[name]
    bet = load_bet(source)
    return bet.name, bet


def as_bet_list(sources: Iterable[BetSource]) -> Iterable[BetSource]:
    """One bet where a list of them is due is a list of one."""
    return [sources] if isinstance(sources, Bet | str | PathLike | Mapping) else sources


def named_bets(sources: Iterable[BetSource], table: Table) -> dict[str, Bet]:
    bets: dict[str, Bet] = {}
    for source in as_bet_list(sources):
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
