"""The distribution of what a coup's stakes win together, for the audit's measure of luck."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, is_multiplied, multiplied_pays
from baccarat.game.table import Table
from baccarat.history.checks.p_values import Chances
from baccarat.i18n import _
from baccarat.odds.joint_odds import joint_chances
from baccarat.odds.multiplier_odds import multiplier_weights

# The bets placed on one coup, each with its stake in cents.
CoupStakes: TypeAlias = tuple[tuple[Bet, int], ...]
# One way in which a coup can end: each bet's deciding line and its multiplier, and the chance.
_Ending: TypeAlias = tuple[tuple[int, ...], tuple[int, ...], float]
# More endings than this would make an audit wait for many seconds.
_MOST_ENDINGS = 200_000


def _endings(bets: Sequence[Bet], table: Table) -> Iterator[_Ending]:
    if not any(map(is_multiplied, bets)):
        for lines, chance in joint_chances(bets, table.decks, table.chart, table.printed).items():
            yield lines, (1,) * len(bets), float(chance)
        return
    # This is imported late, because it loads NumPy, which most audits do not need.
    from baccarat.odds.risks.coup_kinds import chances_by_kind

    room = _MOST_ENDINGS
    for (lines, powers), chance in chances_by_kind(bets, table).items():
        if (weights := multiplier_weights(table.multipliers, powers, len(bets), room)) is None:
            raise BaccaratError(_("These bets can end in too many ways together."), bets)
        room, total = room - len(weights), weights.total()
        for multipliers, weight in weights.items():
            yield lines, multipliers, float(chance) * (weight / total)


def chances_of(bets: Sequence[Bet], table: Table) -> Callable[[CoupStakes], Chances]:
    """Return a function that gives the distribution of a coup's net for stakes on these bets."""
    endings = list(_endings(bets, table))

    @cache
    def net_per_stake(at: int, line: int, multiplier: int) -> float:
        bet = bets[at]
        pays = multiplied_pays(bet.lines[line], multiplier) if line < len(bet.lines) else -1
        return float(pays - bet.fee)

    @cache
    def nets_of(some: tuple[Bet, ...]) -> list[tuple[tuple[float, ...], float]]:
        by_nets = defaultdict[tuple[float, ...], float](float)
        places = list(map(bets.index, some))
        for lines, multipliers, chance in endings:
            by_nets[tuple(net_per_stake(at, lines[at], multipliers[at]) for at in places)] += chance
        return list(by_nets.items())

    def chances(coup_stakes: CoupStakes) -> Chances:
        some, stakes = zip(*coup_stakes, strict=True)
        return [(sum(map(float.__mul__, nets, map(float, stakes))), p) for nets, p in nets_of(some)]

    return chances
