"""The distribution of a sum of independent coups' nets."""

from collections.abc import Mapping
from math import comb, exp, gcd, log
from typing import NamedTuple

import numpy as np

from baccarat.odds.six_cards.sequences import Array

MOST_POINTS = 2**22  # Of a transform, which then takes some tenths of a second.
_MOST_LISTED = 1_000_000  # Terms, where the sums are few enough to be listed.
_NEGLIGIBLE = log(1e-17)
_NOISE = 1e-13  # Of the likeliest point: what a transform's rounding can leave where nothing is.


class NetDistribution(NamedTuple):
    nets: Array  # In cents, rising.
    chances: Array
    step: int  # 0 if it is exact. Otherwise, the cents that each coup's net was rounded to.


def _tilted(nets: Array, chances: Array, tilt: float) -> tuple[Array, float]:
    """The chances weighted by exp(tilt × net), and the logarithm of what they had added up to."""
    logs = np.log(chances) + tilt * nets
    weights = np.exp(logs - logs.max())
    return weights / weights.sum(), float(logs.max() + np.log(weights.sum()))


def _highest(nets: Array, chances: Array, coups: int) -> float:
    """Chernoff's bound: the sum is all but never above this."""
    tilts = np.geomspace(1e-7, 1e3, 120) / np.ptp(nets)
    bounds = ((coups * _tilted(nets, chances, tilt)[1] - _NEGLIGIBLE) / tilt for tilt in tilts)
    return float(min(coups * float(nets.max()), *bounds))


def _listed(nets: Array, chances: Array, coups: int) -> NetDistribution:
    sums, weights = np.zeros(1), np.ones(1)
    for _coup in range(coups):
        sums, places = np.unique(np.add.outer(sums, nets), return_inverse=True)
        weights = np.asarray(np.bincount(places.ravel(), np.outer(weights, chances).ravel()), float)
    return NetDistribution(sums, weights, 0)


def _transformed(nets: Array, chances: Array, coups: int) -> NetDistribution:
    low, high = -_highest(-nets, chances, coups), _highest(nets, chances, coups)
    exact = gcd(*(int(net - nets.min()) for net in nets))
    step = max(exact, int((high - low) / (MOST_POINTS - 64) * 1.1) + 1)
    steps, base = (nets - nets.min()) / step, coups * nets.min()
    first, size = int((low - base) // step), 1 << int((high - low) / step + 2).bit_length()
    # A net between two points is shared between them, which keeps the mean.
    one, below = np.zeros(size), np.floor(steps).astype(np.int64)
    np.add.at(one, below % size, chances * (1 - (steps - below)))
    np.add.at(one, (below + 1) % size, chances * (steps - below))
    waves = np.fft.rfft(one)
    lasting = np.abs(waves) > exp(3 * _NEGLIGIBLE / coups)
    waves[lasting], waves[~lasting] = waves[lasting] ** coups, 0
    found = np.roll(np.fft.irfft(waves, size), -first % size)
    kept = np.flatnonzero(found > _NOISE * found.max())
    return NetDistribution(
        base + (first + kept) * float(step), found[kept] / found[kept].sum(), step * (step > exact)
    )


def _distribution(nets: Array, chances: Array, coups: int) -> NetDistribution:
    nets, chances = nets[chances > 0], chances[chances > 0]
    if len(nets) == 1:
        return NetDistribution(nets * coups, np.ones(1), 0)
    few = comb(coups + len(nets), len(nets)) * len(nets) <= _MOST_LISTED
    return (_listed if few else _transformed)(nets, chances, coups)


def _arrays(one_coup: Mapping[int, float]) -> tuple[Array, Array]:
    return np.array(list(one_coup), float), np.array(list(one_coup.values()), float)


def net_distribution(one_coup: Mapping[int, float], coups: int) -> NetDistribution:
    return _distribution(*_arrays(one_coup), coups)


def chance_of_at_least(one_coup: Mapping[int, float], coups: int, net: int) -> float:
    """A far tail is found at the centre of a tilted distribution, so no rounding can drown it."""
    nets, chances = _arrays(one_coup)
    if net <= coups * min(one_coup) or net > coups * max(one_coup):
        return float(net <= coups * min(one_coup))
    if net > coups * max(one_coup) - (max(one_coup) - sorted(one_coup)[-2]):
        return float(one_coup[max(one_coup)]) ** coups
    low, high = 0.0, 1 / float(np.ptp(nets))
    while coups * _tilted(nets, chances, high)[0] @ nets < net:
        high *= 2
    for _halving in range(60):
        tilt = (low + high) / 2
        low, high = (
            (tilt, high) if coups * _tilted(nets, chances, tilt)[0] @ nets < net else (low, tilt)
        )
    weights, scale = _tilted(nets, chances, tilt)
    sums, found, _step = _distribution(nets, weights, coups)
    tail = found[sums >= net] @ np.exp(tilt * (net - sums[sums >= net]))
    return min(1.0, float(tail) * exp(coups * scale - tilt * net))
