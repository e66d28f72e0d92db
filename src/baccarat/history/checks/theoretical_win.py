"""Compare what the bettors won with what their stakes should win on average.

The audit calls the difference *luck*, and reports it for the whole file and for each patron, dealer
and table.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import product
from typing import Literal, TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet
from baccarat.game.money import from_cents
from baccarat.game.table import Table
from baccarat.history.cells.cache import CACHE_SIZE
from baccarat.history.cells.words import CELL_PREFIX
from baccarat.history.checks.coup_chances import CoupStakes, chances_of
from baccarat.history.checks.p_values import sum_tail
from baccarat.history.findings import Log
from baccarat.history.rows.money import RowMoney
from baccarat.i18n import _, all_of, number

By: TypeAlias = Literal["all", "patron", "dealer", "table"]
GROUP_ROLES: tuple[By, ...] = ("patron", "dealer", "table")
MOST_NAMES = 5_000
# The most different sets of stakes that are kept in one `_Tally`. Beyond that, stakes are rounded
# up to fewer significant digits, so that more of them coincide.
_MOST_STAKE_SETS = 3_000
# A row's patron, dealer and table, and its money.
StakedRow: TypeAlias = tuple[tuple[str, ...], RowMoney]


@dataclass(frozen=True, slots=True)
class Luck:
    """What the bettors won in all, or as one patron, or with one dealer or at one table.

    `p_value` is roughly the chance of a result at least this far from `theoretical` in the same
    direction. `adjusted` is an upper bound on it that allows for both directions and for the number
    of comparisons.
    """

    by: By
    name: str
    coups: int
    turnover: Decimal
    theoretical: Decimal
    actual: Decimal
    p_value: float
    adjusted: float


@dataclass(slots=True)
class _Tally:
    """The stakes and the net, in cents, of one patron, dealer or table, or of the whole file."""

    coups_by_stakes: Counter[CoupStakes] = field(default_factory=Counter)
    staked: Counter[Bet] = field(default_factory=Counter)
    nets: Counter[Bet] = field(default_factory=Counter)
    # Stakes are rounded up to this many significant digits.
    digits: int = 12

    def add(self, stakes: Counter[Bet], nets: Counter[Bet], times: int) -> None:
        self.nets.update({bet: net * times for bet, net in nets.items()})
        self.staked.update({bet: stake * times for bet, stake in stakes.items()})
        self.coups_by_stakes[self._round_stakes_up(tuple(stakes.items()))] += times
        if len(self.coups_by_stakes) > _MOST_STAKE_SETS and self.digits > 1:
            self.digits = min(self.digits - 1, 3)
            before, self.coups_by_stakes = self.coups_by_stakes, Counter()
            for coup_stakes, count in before.items():
                self.coups_by_stakes[self._round_stakes_up(coup_stakes)] += count

    def leave_out(self, bets: Collection[Bet]) -> None:
        for bet in bets:
            del self.staked[bet], self.nets[bet]
        before, self.coups_by_stakes = self.coups_by_stakes, Counter()
        for coup_stakes, count in before.items():
            if kept := tuple((bet, stake) for bet, stake in coup_stakes if bet not in bets):
                self.coups_by_stakes[kept] += count

    def _round_stakes_up(self, coup_stakes: CoupStakes) -> CoupStakes:
        units = (10 ** max(0, len(str(stake)) - self.digits) for _bet, stake in coup_stakes)
        return tuple(
            (bet, stake + -stake % unit)
            for (bet, stake), unit in zip(coup_stakes, units, strict=True)
        )


class LuckTally:
    """Collects the stakes of a file.

    One coup's rows are added together, as its bets are correlated.
    """

    def __init__(self, table: Table, log: Log) -> None:
        self._table, self._log = table, log
        # The bets of which some stake could not be settled, although its coup was dealt rightly.
        self._unsettled: set[Bet] = set()
        self._coups: dict[tuple[StakedRow, ...], int] = defaultdict(int)
        self._tallies: dict[tuple[By, str], _Tally] = defaultdict(_Tally)

    def add(self, rows: tuple[StakedRow, ...], times: int = 1) -> None:
        self._coups[rows] += times
        if len(self._coups) > CACHE_SIZE:
            self._flush()

    def _flush(self) -> None:
        """Add the coups counted so far to the tallies of their patrons, dealers and tables."""
        for rows, times in self._coups.items():
            stakes = defaultdict[tuple[By, str], Counter[Bet]](Counter)
            nets = defaultdict[tuple[By, str], Counter[Bet]](Counter)
            for names, row_money in rows:
                if row_money.unsettled and row_money.lines is not None:
                    self._unsettled.update(row_money.unsettled)
                named = [
                    (by, name.strip()[:CELL_PREFIX])
                    for by, name in zip(GROUP_ROLES, names, strict=False)
                ]
                keys: list[tuple[By, str]] = [("all", ""), *(key for key in named if key[1])]
                for key, settlement in product(keys, row_money.settled):
                    stakes[key][settlement.bet] += settlement.stake
                    nets[key][settlement.bet] += settlement.net
            for key, own in stakes.items():
                if key in self._tallies or len(self._tallies) < MOST_NAMES:
                    self._tallies[key].add(own, nets[key], times)
                else:
                    message = _(
                        "Luck: only the first {most} names are compared.", most=number(MOST_NAMES)
                    )
                    self._log.note("unchecked", message)
        self._coups.clear()

    def _leave_out(self, is_left_out: Callable[[Bet], object], message: str) -> None:
        """Remove some bets from every tally, and name them in a note made from `message`."""
        staked = self._tallies["all", ""].staked if self._tallies else ()
        if bets := [bet for bet in staked if is_left_out(bet)]:
            self._log.note("unchecked", message.format(bets=all_of(bet.title for bet in bets)))
            for key, tally in list(self._tallies.items()):
                tally.leave_out(bets)
                if not tally.staked:
                    del self._tallies[key]

    def results(self) -> list[Luck]:
        """Return the row for the whole file, and then the others with the least likely first."""
        self._flush()
        self._leave_out(
            lambda bet: bet.offered,
            _("Luck: stakes on {bets} are left out, because they are made after four cards."),
        )
        # A loss can often be settled where a win cannot, and the losses alone would look unlucky.
        self._leave_out(
            lambda bet: bet in self._unsettled,
            _("Luck: stakes on {bets} are left out, because only some of them can be settled."),
        )
        if not self._tallies:
            return []
        try:
            chances = chances_of(list(self._tallies["all", ""].staked), self._table)
        except BaccaratError as error:
            self._log.note("unchecked", _("Luck: {reason}", reason=error))
            return []
        rows = []
        for (by, name), tally in self._tallies.items():
            mean = sum(
                stake * net * p
                for bet, stake in tally.staked.items()
                for net, p in chances(((bet, 1),))
            )
            parts = [
                (chances(coup_stakes), count)
                for coup_stakes, count in tally.coups_by_stakes.items()
            ]
            p_value, bound = sum_tail(parts, tally.nets.total() - mean)
            adjusted = min(1.0, 2 * len(self._tallies) * bound)
            rows.append(
                Luck(
                    by=by,
                    name=name,
                    coups=tally.coups_by_stakes.total(),
                    turnover=from_cents(tally.staked.total()),
                    theoretical=from_cents(round(mean)),
                    actual=from_cents(tally.nets.total()),
                    p_value=p_value,
                    adjusted=adjusted,
                )
            )
        return sorted(rows, key=lambda luck: (luck.by != "all", luck.p_value))
