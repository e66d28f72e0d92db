"""The mean length of a trip, and the mean and the variance of its net."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from baccarat.odds.risks.distribution import Ruin


class Moments(NamedTuple):
    mean_coups: Fraction
    mean: Fraction
    variance: Fraction


def trip_moments(one_coup: Mapping[int, Fraction], coups: int, ruin: Ruin | None) -> Moments:
    """Return the moments. They count every prize, as they need no list of the trip's nets.

    Wald's identities give them for a trip of T coups that ends with the net S, when one coup has
    the mean m and the variance v: E[S] = m E[T], and E[(S - m T)²] = v E[T].
    """
    mean = sum((net * chance for net, chance in one_coup.items()), Fraction(0))
    variance = sum((net**2 * chance for net, chance in one_coup.items()), -(mean**2))
    if ruin is None:
        return Moments(Fraction(coups), coups * mean, coups * variance)
    # Count the coups that ruin leaves unplayed, since they are 0 for all the other trips.
    unplayed = coups - np.arange(len(ruin.chances), dtype=float)
    mean_unplayed = Fraction(float(unplayed @ ruin.chances))
    mean_coups = coups - mean_unplayed
    length_variance = Fraction(float(unplayed**2 @ ruin.chances)) - mean_unplayed**2
    mean_product = Fraction(float(unplayed @ ruin.weighted_nets))
    covariance = mean * mean_coups * mean_unplayed - mean_product
    net_variance = variance * mean_coups + 2 * mean * covariance - mean**2 * length_variance
    return Moments(mean_coups, mean * mean_coups, max(Fraction(0), net_variance))
