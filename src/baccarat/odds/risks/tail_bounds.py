"""Limits that the total net of many coups passes only with a given small chance.

They come from Chernoff's bound. For every positive `tilt`, the chance of a total above x is at most
exp(-tilt × x) × M ** coups, where M is the mean of exp(tilt × net) on one coup.
"""

from collections.abc import Mapping
from math import ceil, log

import numpy as np

from baccarat.odds.six_cards.sequences import Array

# Any tilt gives a true limit, so these only have to come near the best one. The smallest suits the
# longest trip, and is divided by the largest net. The largest suits nets that are a cent apart.
_SMALLEST_TILT, _LARGEST_TILT, _TILTS = 1e-7, 100, 300
# Multipliers can give a coup a hundred thousand different nets, which would take gigabytes here.
# This many of the likeliest are used as they are, and the others are rounded to so many bits.
_MOST_EXACT_NETS, _BITS_OF_RARE_NETS = 1000, 6


def log_of_sum(logs: Array) -> Array:
    """Return log(sum(exp(logs))) along the last axis, without overflow."""
    largest = logs.max(axis=-1)
    return np.asarray(largest + np.log(np.exp(logs - largest[..., None]).sum(axis=-1)))


def _raise_rare(nets: Array, chances: Array) -> tuple[Array, Array]:
    """Round the rarest nets up, and merge equal ones. An upper limit for the result stays true."""
    rare = np.argsort(-chances, kind="stable")[_MOST_EXACT_NETS:]
    fractions, exponents = np.frexp(nets[rare])
    raised = nets.copy()
    raised[rare] = np.ldexp(
        np.ceil(fractions * 2**_BITS_OF_RARE_NETS), exponents - _BITS_OF_RARE_NETS
    )
    distinct, index = np.unique(raised, return_inverse=True)
    return distinct, np.bincount(index, chances)


class TailBounds:
    """Limits in cents for the coups whose chance of each net is given by `one_coup`.

    If some nets are missing from `one_coup`, the limits apply to trips in which they do not occur.
    """

    def __init__(self, one_coup: Mapping[int, float]) -> None:
        self._worst, self._best = min(one_coup), max(one_coup)
        nets, chances = np.array(list(one_coup), float), np.array(list(one_coup.values()))
        largest = max(1.0, float(np.abs(nets).max()))
        self._tilts = np.geomspace(_SMALLEST_TILT / largest, _LARGEST_TILT, _TILTS)
        self._upward, self._downward = (
            log_of_sum(np.log(merged) + np.outer(self._tilts, raised))
            for raised, merged in (_raise_rare(nets, chances), _raise_rare(-nets, chances))
        )

    def _limit(self, log_means: Array, chance: float) -> int:
        return ceil(float(((log_means - log(chance)) / self._tilts).min()))

    def highest(self, coups: int, chance: float) -> int:
        """Return a net that the total exceeds with at most this chance."""
        return min(coups * self._best, self._limit(coups * self._upward, chance))

    def lowest(self, coups: int, chance: float) -> int:
        """Return a net that the total is below with at most this chance."""
        return max(coups * self._worst, -self._limit(coups * self._downward, chance))

    def deepest_loss(self, coups: int, chance: float) -> int:
        """Return a loss that is exceeded at any time during the coups with at most this chance.

        By Doob's inequality, Chernoff's bound holds for the whole way if M is at least 1.
        """
        limit = self._limit(coups * self._downward.clip(min=0), chance)
        return max(0, min(-coups * self._worst, limit))

    def highest_gain(self, coups: int, chance: float) -> int:
        """Return a gain that is exceeded at any time during the coups with at most this chance."""
        limit = self._limit(coups * self._upward.clip(min=0), chance)
        return max(0, min(coups * self._best, limit))
