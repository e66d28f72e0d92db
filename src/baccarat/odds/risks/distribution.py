"""Computes the distribution of the total net of many independent coups.

If few totals are possible, they are listed by adding one coup at a time. Otherwise the Fourier
transform of one coup's distribution is raised to the power of the number of coups.

To *tilt* a distribution is to multiply each net's probability by exp(tilt × net) and to normalise
the result. That moves its mean, which is used here to bound the tails and to measure them.
"""

from collections.abc import Mapping
from math import comb, exp, gcd, log
from typing import NamedTuple

import numpy as np

from baccarat.odds.six_cards.sequences import Array

MOST_POINTS = 2**22  # The largest Fourier transform. One of this size takes under a second.
_MOST_LISTED = 1_000_000  # The totals are listed directly if that takes at most this many terms.
# The logarithm of a probability that is too small to show beside 1 in a float.
_LOG_NEGLIGIBLE_CHANCE = log(1e-17)
# A probability below this share of the largest one may be only the transform's rounding error.
_ROUNDING_NOISE = 1e-13


class NetDistribution(NamedTuple):
    nets: Array  # The possible totals in cents, in ascending order.
    chances: Array
    step: int  # The step in cents to which each coup's net was rounded, or 0 if it was not.


def _tilt_chances(nets: Array, chances: Array, tilt: float) -> tuple[Array, float]:
    """Return the tilted probabilities, and the logarithm of their sum before normalising."""
    logs = np.log(chances) + tilt * nets
    weights = np.exp(logs - logs.max())
    return weights / weights.sum(), float(logs.max() + np.log(weights.sum()))


def _upper_bound(nets: Array, chances: Array, coups: int) -> float:
    """Return a total that is exceeded only with negligible probability, by Chernoff's bound."""
    tilts = np.geomspace(1e-7, 1e3, 120) / np.ptp(nets)
    bounds = (
        (coups * _tilt_chances(nets, chances, tilt)[1] - _LOG_NEGLIGIBLE_CHANCE) / tilt
        for tilt in tilts
    )
    return float(min(coups * float(nets.max()), *bounds))


def _distribution_coup_by_coup(nets: Array, chances: Array, coups: int) -> NetDistribution:
    """Compute the distribution by adding one coup at a time."""
    sums, weights = np.zeros(1), np.ones(1)
    for _coup in range(coups):
        sums, places = np.unique(np.add.outer(sums, nets), return_inverse=True)
        weights = np.asarray(np.bincount(places.ravel(), np.outer(weights, chances).ravel()), float)
    return NetDistribution(sums, weights, 0)


def _distribution_by_fourier(nets: Array, chances: Array, coups: int) -> NetDistribution:
    """Compute the distribution with a Fourier transform, on a grid of evenly spaced totals."""
    low, high = -_upper_bound(-nets, chances, coups), _upper_bound(nets, chances, coups)
    # The grid's step is exact if it divides the differences between the nets. A larger step is used
    # if the totals from `low` to `high` would not otherwise fit in the transform.
    exact_step = gcd(*(int(net - nets.min()) for net in nets))
    step = max(exact_step, int((high - low) / (MOST_POINTS - 64) * 1.1) + 1)
    steps, base = (nets - nets.min()) / step, coups * nets.min()
    first, size = int((low - base) // step), 1 << int((high - low) / step + 2).bit_length()
    # A net that falls between two grid points is shared between them, which preserves the mean.
    one_coup, below = np.zeros(size), np.floor(steps).astype(np.int64)
    np.add.at(one_coup, below % size, chances * (1 - (steps - below)))
    np.add.at(one_coup, (below + 1) % size, chances * (steps - below))
    spectrum = np.fft.rfft(one_coup)
    # Raising to a power is slow, so skip the frequencies that it would reduce to almost nothing.
    significant = np.abs(spectrum) > exp(3 * _LOG_NEGLIGIBLE_CHANCE / coups)
    spectrum[significant], spectrum[~significant] = spectrum[significant] ** coups, 0
    # The transform wraps around. Rotate the result so that it starts at the lowest total.
    found = np.roll(np.fft.irfft(spectrum, size), -first % size)
    kept = np.flatnonzero(found > _ROUNDING_NOISE * found.max())
    return NetDistribution(
        base + (first + kept) * float(step),
        found[kept] / found[kept].sum(),
        step * (step > exact_step),
    )


def _distribution(nets: Array, chances: Array, coups: int) -> NetDistribution:
    nets, chances = nets[chances > 0], chances[chances > 0]
    if len(nets) == 1:
        return NetDistribution(nets * coups, np.ones(1), 0)
    few = comb(coups + len(nets), len(nets)) * len(nets) <= _MOST_LISTED
    return (_distribution_coup_by_coup if few else _distribution_by_fourier)(nets, chances, coups)


def _arrays(one_coup: Mapping[int, float]) -> tuple[Array, Array]:
    return np.array(list(one_coup), float), np.array(list(one_coup.values()), float)


def net_distribution(one_coup: Mapping[int, float], coups: int) -> NetDistribution:
    """Return the distribution of the total net. `one_coup` maps a net in cents to its chance."""
    return _distribution(*_arrays(one_coup), coups)


def chance_of_at_least(one_coup: Mapping[int, float], coups: int, net: int) -> float:
    """Return the probability that the total net is `net` cents or more.

    The transform's rounding error would hide a very small probability. So the distribution is
    tilted until its mean is `net`, the tail is summed there, and the tilt is then undone.
    """
    nets, chances = _arrays(one_coup)
    if net <= coups * min(one_coup) or net > coups * max(one_coup):
        return float(net <= coups * min(one_coup))
    # A total this high needs the best result on every coup.
    if net > coups * max(one_coup) - (max(one_coup) - sorted(one_coup)[-2]):
        return float(one_coup[max(one_coup)]) ** coups
    # Find the tilt by bisection.
    low, high = 0.0, 1 / float(np.ptp(nets))
    while coups * _tilt_chances(nets, chances, high)[0] @ nets < net:
        high *= 2
    for _halving in range(60):
        tilt = (low + high) / 2
        low, high = (
            (tilt, high)
            if coups * _tilt_chances(nets, chances, tilt)[0] @ nets < net
            else (low, tilt)
        )
    weights, scale = _tilt_chances(nets, chances, tilt)
    sums, found, _step = _distribution(nets, weights, coups)
    tail = found[sums >= net] @ np.exp(tilt * (net - sums[sums >= net]))
    return min(1.0, float(tail) * exp(coups * scale - tilt * net))
