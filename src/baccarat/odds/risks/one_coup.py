"""What a set of stakes can win or lose on one coup from a full shoe."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, is_multiplied
from baccarat.game.settlement import fee_in_cents, net_in_cents
from baccarat.game.table import Table, nets_in_cents
from baccarat.i18n import _
from baccarat.odds.joint_odds import joint_chances
from baccarat.odds.multiplier_odds import multiplier_weights
from baccarat.odds.risks.coup_kinds import CoupKind, chances_by_kind

# The most combinations of lines and multipliers that are settled. These take a few seconds.
_MOST_RESULTS = 1_000_000


class OneCoup(NamedTuple):
    """All amounts are in cents."""

    chances: dict[int, Fraction]  # The chance of each net of all the stakes together.
    chips_lost: Fraction  # The mean sum of the losses of the bets that lose, without their fees.
    fees: int
    needed: int  # The balance that the table requires before it takes the stakes.


def price_coup(table: Table, stakes: Sequence[tuple[Bet, int]]) -> OneCoup:
    fees = [fee_in_cents(bet, stake) for bet, stake in stakes]

    @cache
    def net_of(number: int, line: int, multiplier: int = 1) -> int:
        bet, stake = stakes[number]
        return net_in_cents(table.rounding, bet, (*bet.lines, None)[line], stake, multiplier)

    chances, lost, results = defaultdict[int, Fraction](Fraction), Fraction(0), 0
    for (lines, powers), chance in _kinds([bet for bet, _stake in stakes], table).items():
        weights = multiplier_weights(
            table.multipliers, powers, len(stakes), _MOST_RESULTS - results
        )
        if weights is None:
            message = _("These bets can end in too many ways together. Take fewer.")
            raise BaccaratError(message, stakes)
        results += len(weights)
        by_net = Counter[int]()
        for multipliers, weight in weights.items():
            by_net[sum(map(net_of, range(len(stakes)), lines, multipliers))] += weight
        share = chance / by_net.total()
        for net, weight in by_net.items():
            chances[net] += share * weight
        # Only a win is multiplied, so the losses are the same whatever the multipliers are.
        lost -= chance * sum(min(0, net_of(n, line) + fees[n]) for n, line in enumerate(lines))
    needed = -sum(min(nets_in_cents(table, bet, stake)) for bet, stake in stakes)
    return OneCoup(dict(chances), lost, sum(fees), needed)


def _kinds(bets: list[Bet], table: Table) -> dict[CoupKind, Fraction]:
    if any(map(is_multiplied, bets)):
        return chances_by_kind(bets, table)
    chances = joint_chances(bets, table.decks, table.chart, table.printed)
    return {CoupKind(lines, ()): chance for lines, chance in chances.items()}
