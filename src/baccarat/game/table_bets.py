"""Collecting bets by the names that they have at a table."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, BetSource
from baccarat.game.table import Table, named_bet
from baccarat.i18n import _, quoted

MOST_BETS = 100


def as_bet_list(sources: Iterable[BetSource]) -> Iterable[BetSource]:
    """Wrap a single bet in a list, so that callers may give either one bet or several."""
    return [sources] if isinstance(sources, Bet | str | PathLike | Mapping) else sources


def named_bets(sources: Iterable[BetSource], table: Table) -> dict[str, Bet]:
    """Load the bets, and return them by their names at `table`."""
    bets: dict[str, Bet] = {}
    for source in as_bet_list(sources):
        _add(bets, *named_bet(source, table))
    return bets


def _add(bets: dict[str, Bet], name: str, bet: Bet) -> None:
    """Add a bet to `bets`, unless a different bet has the same name or there are too many."""
    if bets.setdefault(name, bet) != bet or any(
        b.name == bet.name and b != bet for b in bets.values()
    ):
        message = _("Two different bets are named {name}. Rename one.", name=quoted(name))
        raise BaccaratError(message, name)
    if len(bets) > MOST_BETS:
        raise BaccaratError(_("At most {most} bets fit at once.", most=MOST_BETS), name)


def with_bets(table: Table, sources: Iterable[BetSource]) -> Table:
    """Return a copy of `table` that also offers these side bets."""
    bets = dict(table.bets)
    for name, bet in named_bets(sources, table).items():
        if bet not in bets.values():
            _add(bets, name, bet)
    return replace(table, _bets=tuple(bets.items()))
