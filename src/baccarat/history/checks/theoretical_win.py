"""How far what was won lies from what the stakes should win."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Literal, TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, nets_per_stake
from baccarat.game.money import from_cents
from baccarat.history.cells.cache import CACHE_SIZE
from baccarat.history.checks.p_values import Chances, sum_tail
from baccarat.history.findings import Log
from baccarat.history.rows.money import RowMoney
from baccarat.i18n import _, number
from baccarat.odds.joint_odds import joint_chances

By: TypeAlias = Literal["all", "patron", "dealer", "table"]
GROUP_ROLES: tuple[By, ...] = ("patron", "dealer", "table")
MOST_NAMES = 5_000
_MOST_STAKINGS = 3_000  # For one name. Past it, stakes are rounded up to fewer digits.
Staking: TypeAlias = tuple[tuple[Bet, int], ...]
# A row's patron, dealer and table, and its money.
StakedRow: TypeAlias = tuple[tuple[str, ...], RowMoney]


@dataclass(frozen=True, slots=True)
class Luck:
    """The bettors' side of one patron, dealer or table, or of all.

    `p_value` is about the chance of a result so far out on its side. `adjusted` is a bound on it
    that allows for both sides and for the number of comparisons.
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
    stakings: Counter[Staking] = field(default_factory=Counter)
    staked: Counter[Bet] = field(default_factory=Counter)
    net: int = 0
    digits: int = 12

    def add(self, stakes: Counter[Bet], net: int, times: int) -> None:
        self.net += net * times
        self.staked.update({bet: stake * times for bet, stake in stakes.items()})
        self.stakings[self._rounded(tuple(stakes.items()))] += times
        if len(self.stakings) > _MOST_STAKINGS and self.digits > 1:
            self.digits, before, self.stakings = min(self.digits - 1, 3), self.stakings, Counter()
            for staking, count in before.items():
                self.stakings[self._rounded(staking)] += count

    def _rounded(self, staking: Staking) -> Staking:
        units = (10 ** max(0, len(str(stake)) - self.digits) for _bet, stake in staking)
        return tuple(
            (bet, stake + -stake % unit) for (bet, stake), unit in zip(staking, units, strict=True)
        )


class LuckTally:
    """The rows of one coup are taken together, since its bets do not end independently."""

    def __init__(self, decks: int, log: Log) -> None:
        self._decks, self._log = decks, log
        self._coups: dict[tuple[StakedRow, ...], int] = defaultdict(int)
        self._tallies: dict[tuple[By, str], _Tally] = defaultdict(_Tally)

    def add(self, rows: tuple[StakedRow, ...], times: int = 1) -> None:
        self._coups[rows] += times
        if len(self._coups) > CACHE_SIZE:
            self._fold()

    def _fold(self) -> None:
        for rows, times in self._coups.items():
            stakes, nets = (
                defaultdict[tuple[By, str], Counter[Bet]](Counter),
                Counter[tuple[By, str]](),
            )
            for names, row_money in rows:
                named = [
                    (by, name.strip()[:200]) for by, name in zip(GROUP_ROLES, names, strict=False)
                ]
                keys: list[tuple[By, str]] = [("all", ""), *(key for key in named if key[1])]
                for key, settlement in (
                    (key, settlement) for key in keys for settlement in row_money.settled
                ):
                    stakes[key][settlement.bet] += settlement.stake
                    nets[key] += settlement.net
            for key, own in stakes.items():
                if key in self._tallies or len(self._tallies) < MOST_NAMES:
                    self._tallies[key].add(own, nets[key], times)
                else:
                    message = _(
                        "Luck: only the first {most} names are compared.", most=number(MOST_NAMES)
                    )
                    self._log.note("unchecked", message)
        self._coups.clear()

    def found(self) -> list[Luck]:
        """All first, then the least likely."""
        self._fold()
        if not self._tallies:
            return []
        try:
            chances = _chances_of(list(self._tallies["all", ""].staked), self._decks)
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
            parts = [(chances(staking), count) for staking, count in tally.stakings.items()]
            about, bound = sum_tail(parts, tally.net - mean)
            amounts = map(from_cents, (tally.staked.total(), round(mean), tally.net))
            adjusted = min(1.0, 2 * len(self._tallies) * bound)
            rows.append(
                Luck(
                    by,
                    name,
                    tally.stakings.total(),
                    next(amounts),
                    next(amounts),
                    next(amounts),
                    about,
                    adjusted,
                )
            )
        return sorted(rows, key=lambda luck: (luck.by != "all", luck.p_value))


def _chances_of(bets: Sequence[Bet], decks: int) -> Callable[[Staking], Chances]:
    together = joint_chances(bets, decks)

    @cache
    def pays_of(some: tuple[Bet, ...]) -> list[tuple[tuple[float, ...], float]]:
        found = defaultdict[tuple[float, ...], float](float)
        places = [(bets.index(bet), list(map(float, nets_per_stake(bet)))) for bet in some]
        for lines, chance in together.items():
            found[tuple(pays[lines[at]] for at, pays in places)] += float(chance)
        return list(found.items())

    def chances(staking: Staking) -> Chances:
        some, stakes = zip(*staking, strict=True)
        return [(sum(map(float.__mul__, pays, map(float, stakes))), p) for pays, p in pays_of(some)]

    return chances
