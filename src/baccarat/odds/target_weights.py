"""Solves one weight of a table's multipliers, so that a bet has a target return to player."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Literal

from baccarat.errors import BaccaratError
from baccarat.game.files.variant_format import LARGEST_TOTAL_WEIGHT
from baccarat.game.multipliers import Multipliers, Weights
from baccarat.i18n import _, quoted
from baccarat.odds.next_coup import EndingWays, NextCoup
from baccarat.odds.pricing import expected_value_of, settling_ways
from baccarat.odds.results import BetOdds, TargetWeight

HIGHEST_RETURN = 2  # This catches a percentage that was written without its sign, like 98.9.
# Whole weights are near enough when their return has the target's four decimals of a percentage.
NEAR_ENOUGH = Fraction(1, 2 * 10**6)
# The return need not move one way as a weight grows, so a solution is sought in this many parts.
_PARTS = 16
_TOTALS = [10**digits for digits in range(2, len(str(LARGEST_TOTAL_WEIGHT)))]


def parse_return(given: object) -> Fraction:
    """Parse a return like 0.989 or "98.9%". Unlike other shares, it may be above one."""
    text = str(given).replace(",", ".")
    number = r"[0-9]{0,3}\.?[0-9]{1,20}|[0-9]{1,400}/[1-9][0-9]{0,400}"
    if written := re.fullmatch(rf"\s*({number})\s*(%?)\s*", text):
        share = Fraction(written[1]) / (100 if written[2] else 1)
        if share <= HIGHEST_RETURN:
            return share
    message = _("The target return must be a share from 0 to 2, like 0.989 or 98.9%, not {value}.")
    raise BaccaratError(message.format(value=quoted(given)), given)


def with_target_weights(
    priced: BetOdds, coup: NextCoup, rule: Multipliers, target: Fraction
) -> BetOdds:
    """Add a solution for each weight that alone can give the bet the `target` return."""
    ways = settling_ways(priced.bet, coup)
    solutions = (
        *_solutions(priced, ways, rule, "values", target),
        *_solutions(priced, ways, rule, "cards", target),
    )
    return replace(priced, target_weights=solutions)


def _solutions(
    priced: BetOdds,
    ways: EndingWays,
    rule: Multipliers,
    key: Literal["cards", "values"],
    target: Fraction,
) -> Iterator[TargetWeight]:
    def return_with(weights: Weights) -> Fraction:
        value = expected_value_of(priced.bet, ways, replace(rule, **{key: weights}), priced.meter)
        return 1 + value / (1 + priced.bet.fee)

    weights: Weights = getattr(rule, key)
    # Of two weights, solving the second also solves the first. A lone weight cannot change at all.
    for number, _weight in weights if len(weights) > 2 else weights[1:]:
        chance = _solve(weights, number, lambda tried: return_with(tried) - target)
        if chance is not None:
            rounded = [_whole_weights(weights, number, chance, total) for total in _TOTALS]
            near = (one for one in rounded if abs(return_with(one) - target) < NEAR_ENOUGH)
            best = next(near, rounded[-1])
            yield TargetWeight(key, number, float(chance), dict(best), return_with(best))


def _with_chance(weights: Weights, number: int, chance: Fraction) -> Weights:
    """Give `number` this chance, and let the other weights keep their proportions."""
    others = sum(weight for other, weight in weights if other != number)
    part, whole = chance.as_integer_ratio()
    return tuple((n, part * others if n == number else (whole - part) * w) for n, w in weights)


def _solve(weights: Weights, number: int, miss: Callable[[Weights], Fraction]) -> Fraction | None:
    """Return a chance for `number` at which `miss` is zero, the nearest to its present chance."""

    def miss_at(chance: Fraction) -> Fraction:
        return miss(_with_chance(weights, number, chance))

    present = Fraction(dict(weights)[number], sum(dict(weights).values()))
    tried = sorted({present, *(Fraction(part, _PARTS) for part in range(_PARTS + 1))})
    misses = {chance: miss_at(chance) for chance in tried}
    crossings = [(low, high) for low, high in pairwise(tried) if misses[low] * misses[high] <= 0]
    if not crossings:
        return None
    low, high = min(crossings, key=lambda ends: min(abs(end - present) for end in ends))
    miss_at_low = misses[low]
    while (high - low) * LARGEST_TOTAL_WEIGHT > Fraction(1, 4):
        middle = (low + high) / 2
        low, high = (middle, high) if miss_at(middle) * miss_at_low > 0 else (low, middle)
    return (low + high) / 2


def _whole_weights(weights: Weights, number: int, chance: Fraction, total: int) -> Weights:
    """Round the weights of `_with_chance` to whole numbers that add up to `total`."""
    exact = dict(_with_chance(weights, number, chance))
    scale = Fraction(total, sum(exact.values()))
    # Rounding the running sums, and not each weight, keeps the total as it is.
    ends = [0, *(round(scale * running) for running in accumulate(exact.values()))]
    return tuple(zip(exact, (end - start for start, end in pairwise(ends)), strict=True))
