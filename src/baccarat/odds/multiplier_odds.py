"""The exact distribution of the multiplier of a win, given which of its cards are identical.

Every one of the 52 different cards is as likely to be drawn as any other. So the multiplier of some
cards depends only on their *repeats*: how many times each different card is among them. Three
different cards have the repeats (1, 1, 1), and 8♥ 8♥ K♠ has (2, 1).
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf, perm
from operator import mul
from typing import TypeAlias

from baccarat.game.cards import DECK
from baccarat.game.multipliers import Multipliers, Weights

Repeats: TypeAlias = tuple[int, ...]  # The largest comes first.


def _total(weights: Weights) -> int:
    return sum(weight for _number, weight in weights)


def mean_multiplier(rule: Multipliers, repeats: Repeats, power: int = 1) -> Fraction:
    """Return the mean multiplier of cards with these repeats, or the mean of a `power` of it."""
    # `sums[n]` adds up, over every choice of n drawn cards so far, their values' weighted products.
    sums = [1]
    for times in repeats:
        weighted = sum(weight * value ** (times * power) for value, weight in rule.values)
        sums = [a + weighted * b for a, b in zip([*sums, 0], [0, *sums], strict=True)]
    terms = (
        Fraction(total * _draw_weight(rule, len(repeats), drawn), _total(rule.values) ** drawn)
        for drawn, total in enumerate(sums)
    )
    return sum(terms, Fraction(0)) / (_total(rule.cards) * perm(len(DECK), len(repeats)))


def multiplier_weights(
    rule: Multipliers | None, powers: Sequence[tuple[int, ...]], bets: int, most: float = inf
) -> Counter[tuple[int, ...]] | None:
    """Return a weight for each combination of the bets' multipliers, or None if over `most` arise.

    `powers` has, for each different card, the number of times that it multiplies each bet. A
    combination's chance is its share of the total weight.
    """
    if rule is None:
        return Counter({(1,) * bets: 1})
    # Take the cards in turn, keeping the number of them that were drawn and each bet's product.
    value_total = _total(rule.values)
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


@dataclass(frozen=True, slots=True)
class LineMultiplier:
    """The multiplier of one payline, on the coups that it decides."""

    rule: Multipliers
    repeats: tuple[tuple[Repeats, Fraction], ...]  # Each with its share of those coups.

    def mean(self, power: int = 1) -> Fraction:
        means = (share * mean_multiplier(self.rule, one, power) for one, share in self.repeats)
        return sum(means, Fraction(0))

    def largest(self) -> int:
        (most_cards, _weight), (highest, _weight) = self.rule.cards[-1], self.rule.values[-1]
        return int(highest ** max(sum(one[:most_cards]) for one, _share in self.repeats))

    def chances(self) -> dict[int, Fraction]:
        chances = defaultdict[int, Fraction](Fraction)
        for one, share in self.repeats:
            weights = multiplier_weights(self.rule, [(times,) for times in one], bets=1)
            assert weights is not None  # No limit was set.
            per_weight = share / weights.total()
            for (multiplier,), weight in weights.items():
                chances[multiplier] += weight * per_weight
        return dict(sorted(chances.items()))
