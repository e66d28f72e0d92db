"""The joint chances of the multipliers of several bets on one coup."""

from collections import Counter
from collections.abc import Sequence
from math import perm
from operator import mul

from baccarat.game.cards import DECK
from baccarat.game.multipliers import Multipliers


def multiplier_weights(
    rule: Multipliers | None, powers: Sequence[tuple[int, ...]], bets: int, most: int
) -> Counter[tuple[int, ...]] | None:
    """Return a weight for each combination of the bets' multipliers, or None if over `most` arise.

    `powers` is that of a `CoupKind`. A combination's chance is its share of the total weight.
    """
    if rule is None:
        return Counter({(1,) * bets: 1})
    # Take the cards in turn, keeping the number of them that were drawn and each bet's product.
    value_total = sum(weight for _value, weight in rule.values)
    weights = Counter({(0, (1,) * bets): 1})
    for card in powers:
        factors = [([value**power for power in card], weight) for value, weight in rule.values]
        before, weights = weights, Counter()
        for (drawn, products), weight in before.items():
            weights[drawn, products] += weight * value_total
            for factor, value_weight in factors:
                weights[drawn + 1, tuple(map(mul, products, factor))] += weight * value_weight
            if len(weights) > most:
                return None
    draw_weights = [_draw_weight(rule, len(powers), drawn) for drawn in range(len(powers) + 1)]
    combined = Counter[tuple[int, ...]]()
    for (drawn, products), weight in weights.items():
        combined[products] += weight * draw_weights[drawn]
    return +combined


def _draw_weight(rule: Multipliers, cards: int, drawn: int) -> int:
    """Return the weight of drawing a given `drawn` of some different `cards`, and not the rest."""
    return sum(
        weight * perm(count, drawn) * perm(len(DECK) - count, cards - drawn)
        for count, weight in rule.cards
    )
