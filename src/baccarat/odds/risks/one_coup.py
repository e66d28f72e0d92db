"""What a set of stakes can win or lose on one coup from a full shoe."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from baccarat.game.bets import Bet, worst_loss
from baccarat.game.table import Table, nets_in_cents
from baccarat.odds.joint_odds import joint_chances


class OneCoup(NamedTuple):
    """All amounts are in cents."""

    chances: dict[int, Fraction]  # The chance of each net of all the stakes together.
    chips_lost: Fraction  # The mean sum of the losses of the bets that lose.
    needed: int  # The balance that the table requires before it takes the stakes.


def price_coup(table: Table, stakes: Sequence[tuple[Bet, int]]) -> OneCoup:
    nets = [nets_in_cents(table, bet, stake) for bet, stake in stakes]
    chances, lost = defaultdict[int, Fraction](Fraction), Fraction(0)
    for lines, chance in joint_chances([bet for bet, _stake in stakes], table.decks).items():
        bet_nets = [own[line] for own, line in zip(nets, lines, strict=True)]
        chances[sum(bet_nets)] += chance
        lost -= chance * sum(net for net in bet_nets if net < 0)
    needed = sum(ceil(stake * worst_loss(bet)) for bet, stake in stakes)
    return OneCoup(dict(chances), lost, needed)
