"""Finds percentiles of any number of trips' nets, in a fixed amount of memory."""

from collections.abc import Iterable

import numpy as np

from baccarat.compiled import Array

# The significant bits kept of a net, so that a bin is at most one part in 8,192 wide.
PRECISION = 14


class NetHistogram:
    """A histogram of amounts in cents, whose bins widen as the amounts grow, like floats.

    Each bin remembers the lowest amount in it, so every percentile is an amount that really
    occurred.
    """

    def __init__(self) -> None:
        size = 2 * (64 - PRECISION + 2) << (PRECISION - 1)
        self._counts = np.zeros(size, np.int64)
        self._lowest_nets = np.full(size, np.iinfo(np.int64).max)

    def add(self, amounts: Array) -> None:
        sizes = np.abs(amounts)
        dropped = np.maximum(np.frexp(sizes)[1].astype(np.int64) - PRECISION, 0)
        steps = (dropped << (PRECISION - 1)) + (sizes >> dropped)
        bins = len(self._counts) // 2 + np.sign(amounts) * steps
        np.add.at(self._counts, bins, 1)
        np.minimum.at(self._lowest_nets, bins, amounts)

    def percentiles(self, percents: Iterable[int]) -> dict[int, int]:
        """Return the amount at each percentile, by the nearest-rank method."""
        running = self._counts.cumsum()
        # Negating twice makes the division round up.
        ranks = {percent: -(-int(running[-1]) * percent // 100) for percent in percents}
        return {p: int(self._lowest_nets[running.searchsorted(rank)]) for p, rank in ranks.items()}
