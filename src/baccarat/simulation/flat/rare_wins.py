"""Warns when a run is too short for a bet's interval to be trusted.

An interval is worked out from the run's own results. If much of a bet's return comes from rare,
large wins, a short run has seen too few of them, and its interval is both too low and too narrow.
The run cannot tell that from its own results, so the exact odds decide it.
"""

from fractions import Fraction
from math import ceil, comb

from baccarat.game.bets import multiplied_pays
from baccarat.i18n import _, number, quoted
from baccarat.odds.results import BetOdds, LineOdds

# Cochran's rule: a mean of this many results for each unit of squared skewness is nearly normal. By
# the Edgeworth expansion, a 95% interval then holds the true value about 94% of the time.
COUPS_PER_SQUARED_SKEWNESS = 25


def _third_moment(odds: LineOdds, centre: Fraction) -> Fraction:
    """Return the mean cube of a payline's pay less `centre`, on the coups that it decides."""
    if not (odds.line and odds._multiplier):
        return (odds.pays - centre) ** 3
    # The pay is `base + step * multiplier`, whose cube is expanded by the binomial theorem.
    base = multiplied_pays(odds.line, 0)
    step, multiplier = odds.pays - base, odds._multiplier
    terms = (
        comb(3, power) * step**power * multiplier.mean(power) * (base - centre) ** (3 - power)
        for power in range(4)
    )
    return sum(terms, Fraction(0))


def coups_needed(odds: BetOdds) -> Fraction:
    """Return how many coups a run must deal for the bet's interval to be trusted."""
    if not odds.variance:
        return Fraction(0)
    mean_pay = odds.expected_value + odds.bet.fee
    third = sum(line.probability * _third_moment(line, mean_pay) for line in odds.lines)
    squared_skewness = third**2 / odds.variance**3
    # Even a bet without any skew must be made a number of times, which rare insurance may not be.
    return COUPS_PER_SQUARED_SKEWNESS * max(squared_skewness, Fraction(1)) / odds.offered


def short_run_warning(name: str, odds: BetOdds, shoes: int, coups: int) -> str | None:
    """Return a warning if a run of `coups` coups in `shoes` shoes is too short for the bet."""
    needed = coups_needed(odds)
    if coups >= needed:
        return None
    # Round up to two digits, because the rule is only a rough one.
    enough = ceil(needed * shoes / coups)
    unit = 10 ** max(len(str(enough)) - 2, 0)
    return _(
        "Do not trust the interval of {bet}: this run is too short for its rare results. "
        "Deal at least {shoes} shoes.",
        bet=quoted(name),
        shoes=number(-(-enough // unit) * unit),
    )
