"""The p-values of the audit's tests.

SciPy has some, but importing it takes longer than most audits.
"""

from collections.abc import Sequence
from math import copysign, erfc, exp, expm1, lgamma, log, log1p, pi, sqrt
from typing import TypeAlias

# A distribution, as values with their probabilities.
Chances: TypeAlias = Sequence[tuple[float, float]]

# Beyond this many standard deviations, a probability is too small for a float.
_MOST_DEVIATIONS = 40
_ROUNDING_MARGIN = 1e-9  # Sums whose relative difference is smaller than this count as equal.
_TILT_TOLERANCE = 1e-3  # The search for a tilt stops this many standard deviations from its target.
# Nearer to the mean than this, the correction for skew divides by almost zero, and is left out.
_LEAST_DEVIATIONS_FOR_SKEW = 0.1
# One draw is huge if it exceeds the sum's distance by this many of the sum's standard deviations.
_DEVIATIONS_FOR_HUGE = 1


def chi_square_tail(statistic: float, freedom: int) -> float:
    """Return the chance that a chi-square variable is at least `statistic`."""
    half, odd = statistic / 2, freedom % 2
    if not half:
        return 1.0
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, odd * erfc(sqrt(half)) + sum(terms))


def binomial_tails(count: int, trials: int, chance: float) -> float:
    """Return the two-sided p-value: the chance of any count that is no likelier than this one."""

    def mass(k: int) -> float:
        ways = lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1)
        return exp(ways + k * log(chance) + (trials - k) * log(1 - chance))

    mean, reach = (
        round(trials * chance),
        round(_MOST_DEVIATIONS * (5 + sqrt(trials * chance * (1 - chance)))),
    )
    # The margin keeps rounding errors from separating two equal chances.
    most = mass(count) * (1 + 1e-7)
    masses = map(mass, range(max(0, mean - reach), min(trials, mean + reach) + 1))
    return min(1.0, sum(one for one in masses if one <= most))


def _cumulants(parts: Sequence[tuple[Chances, int]], tilt: float) -> tuple[float, float, float]:
    """Return the logarithm of the mean of exp(tilt × sum), and its first two derivatives."""
    scale = mean = variance = 0.0
    for chances, count in parts:
        top = tilt * max(chances)[0]
        weights = [(x, p * exp(tilt * x - top)) for x, p in chances]
        whole = sum(w for _x, w in weights)
        centre = sum(x * w for x, w in weights) / whole
        scale, mean = scale + count * (top + log(whole)), mean + count * centre
        variance += count * sum((x - centre) ** 2 * w for x, w in weights) / whole
    return scale, mean, variance


def sum_tail(parts: Sequence[tuple[Chances, int]], excess: float) -> tuple[float, float]:
    """Return the chance that a sum lies at least `excess` from its mean, in that direction.

    The sum is of independent draws: `parts` has each distribution with its number of draws. The
    first value returned is an approximation, and the second is an upper bound.
    """
    side, distance, centred = copysign(1, excess), abs(excess), []
    for chances, count in parts:
        mean = sum(x * p for x, p in chances)
        centred.append(([(side * (x - mean), p) for x, p in chances], count))
    # A rare and huge win, such as one with many multipliers, would swamp the approximation. One
    # such draw nearly always takes the sum past `distance`, so their chance is counted apart.
    deviation = sqrt(sum(count * x * x * p for chances, count in centred for x, p in chances))
    huge = distance + _DEVIATIONS_FOR_HUGE * deviation
    if all(max(chances)[0] <= huge for chances, _count in centred):
        return _saddlepoint(centred, distance)
    log_none_huge, shift, usual = 0.0, 0.0, []
    for chances, count in centred:
        rare = sum(p for x, p in chances if x > huge)
        mean = sum(x * p for x, p in chances if x <= huge) / (1 - rare)
        usual.append(([(x - mean, p / (1 - rare)) for x, p in chances if x <= huge], count))
        log_none_huge, shift = log_none_huge + count * log1p(-rare), shift + count * mean
    estimate, bound = _saddlepoint(usual, distance - shift)
    some_huge = -expm1(log_none_huge)
    return some_huge + (1 - some_huge) * estimate, some_huge + (1 - some_huge) * bound


def _saddlepoint(centred: Sequence[tuple[Chances, int]], distance: float) -> tuple[float, float]:
    """Return the chance that a sum of draws whose means are zero is at least `distance`.

    The first value is Lugannani and Rice's approximation, and the second is Chernoff's upper bound.
    """
    # The most extreme sum needs the most extreme value in every draw.
    extreme = sum(max(chances)[0] * count for chances, count in centred)
    if distance >= (1 - _ROUNDING_MARGIN) * extreme:
        every_time = exp(sum(log(max(chances)[1]) * count for chances, count in centred))
        return every_time, every_time
    # Find the tilt at which the mean equals the distance, by Newton's method with bisection.
    tilt, low, high = 0.0, 0.0, float("inf")
    for _step in range(100):
        scale, mean, variance = _cumulants(centred, tilt)
        if abs(distance - mean) < _TILT_TOLERANCE * sqrt(variance):
            break
        low, high = (tilt, high) if mean < distance else (low, tilt)
        guess = tilt + (distance - mean) / variance if variance else low
        halfway = (low + (min(high, 4 * low) if low else high)) / 2
        tilt = guess if low < guess < high else halfway
    rate = max(0.0, tilt * distance - scale)
    w, u = sqrt(2 * rate), tilt * sqrt(variance)
    is_near_mean = min(u, w) <= _LEAST_DEVIATIONS_FOR_SKEW
    skew = 0 if is_near_mean else exp(-rate) / sqrt(2 * pi) * (1 / u - 1 / w)
    bound = exp(-rate)
    estimate = erfc(w / sqrt(2)) / 2 + skew
    return min(bound, max(estimate, bound / (4 + 4 * w * w))), bound
