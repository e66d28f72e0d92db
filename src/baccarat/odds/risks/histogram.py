"""Bars."""

from decimal import Decimal
from itertools import pairwise

import numpy as np

from baccarat.game.money import from_cents
from baccarat.odds.risks.distribution import NetDistribution

BARS = 41
_UNSEEN = 0.0005  # The share of each tail that no bar would be high enough to show.


def histogram(distribution: NetDistribution) -> list[tuple[Decimal, Decimal, float]]:
    """The lowest and highest net of each bar, and its chance. The outer two hold the tails."""
    nets, chances, _step = distribution
    low, high = nets[(rising := chances.cumsum()).searchsorted([_UNSEEN, 1 - _UNSEEN])]
    # A whole number of the usual gaps to a bar, or the bars would be jagged.
    likely = nets[chances > chances.max() / 3]
    gap = np.median(np.diff(likely)) if len(likely) > 1 else 1
    least = max(1, np.ceil((high - low) / BARS / gap))

    def roughness(width: float) -> float:
        """Nets also come in clumps, about a stake apart, and some widths catch those unevenly."""
        below = rising[nets.searchsorted(np.arange(low + width, high, width)) - 1]
        return float(np.abs(np.diff(below, 5)).sum())

    width = min(gap * np.unique(np.floor(least * np.linspace(1, 1.5, 40))), key=roughness)
    bars = ((nets.clip(low, high) - low) // width).astype(int)
    starts = np.flatnonzero(np.diff(bars, prepend=-1))
    ends = zip(nets[starts], np.maximum.reduceat(nets, starts), strict=True)
    shares = np.add.reduceat(chances, starts).tolist()
    return [
        (from_cents(int(a)), from_cents(int(b)), p) for (a, b), p in zip(ends, shares, strict=True)
    ]


def bar_places(bars: list[tuple[Decimal, Decimal, float]]) -> tuple[list[float], float]:
    """Where each bar's middle is drawn, and how wide they all are."""
    # The outer bars reach to the ends of the tails, so each stands at its inner edge.
    places = [
        float(bars[0][1]),
        *(float(a + b) / 2 for a, b, _p in bars[1:-1]),
        float(bars[-1][0]),
    ][: len(bars)]
    gaps = sorted(b - a for a, b in pairwise(places)) or [1.0]
    return places, 0.9 * gaps[len(gaps) // 4]
