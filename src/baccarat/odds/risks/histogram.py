"""Groups the distribution of a trip's net into the bars of a histogram."""

from decimal import Decimal
from itertools import pairwise

import numpy as np

from baccarat.game.money import from_cents
from baccarat.odds.risks.distribution import NetDistribution
from baccarat.odds.six_cards.sequences import Array

BARS = 41  # Roughly the most bars that a histogram has.
# The probability in each tail that is left off the axis, as its bars would be too low to see.
_HIDDEN_TAIL = 0.0005
# A less likely net is left out. It may be only the noise of the arithmetic, and would widen a bar.
_LEAST_CHANCE = 1e-14


def histogram(distribution: NetDistribution) -> list[tuple[Decimal, Decimal, float]]:
    """Return each bar's lowest net, highest net and probability.

    The first and the last bar also hold the tails of the distribution, and any rare large prizes.
    Ruined trips have a bar of their own, before the others.
    """
    shown = distribution.chances >= _LEAST_CHANCE
    nets, chances = distribution.nets[shown], distribution.chances[shown]
    ruined = int(nets.searchsorted(distribution.ruin.below)) if distribution.ruin else 0
    if chances[:ruined].sum() < _HIDDEN_TAIL:
        ruined = 0
    bars = [(nets[0], nets[ruined - 1], float(chances[:ruined].sum()))] if ruined else []
    if ruined < len(nets):
        bars += _even_bars(nets[ruined:], chances[ruined:])
    if distribution.unlisted:
        low, _high, chance = bars.pop() if ruined < len(nets) else (distribution.ceiling + 1, 0, 0)
        bars.append((low, distribution.highest, chance + distribution.unlisted))
    return [(from_cents(int(low)), from_cents(int(high)), chance) for low, high, chance in bars]


def _even_bars(nets: Array, chances: Array) -> list[tuple[float, float, float]]:
    """Group the nets into bars of one width, in cents."""
    cumulative = chances.cumsum()
    tail = min(_HIDDEN_TAIL, cumulative[-1] / 2)
    low, high = nets[cumulative.searchsorted([tail, cumulative[-1] - tail])]
    # Make a bar's width a multiple of the usual gap between likely nets. Otherwise some bars would
    # hold more nets than their neighbours, and the histogram would look jagged.
    likely = nets[chances > chances.max() / 3]
    gap = np.median(np.diff(likely)) if len(likely) > 1 else 1
    fewest_gaps = max(1, np.ceil((high - low) / BARS / gap))

    def roughness(width: float) -> float:
        """Measure how jagged the bars of this width would be.

        Nets also come in clusters about one stake apart, which some widths divide unevenly.
        """
        below = cumulative[nets.searchsorted(np.arange(low + width, high, width)) - 1]
        return float(np.abs(np.diff(below, 5)).sum())

    # Try widths from the narrowest to 1.5 times that, and take the one with the smoothest bars.
    width = min(gap * np.unique(np.floor(fewest_gaps * np.linspace(1, 1.5, 40))), key=roughness)
    bars = ((nets.clip(low, high) - low) // width).astype(int)
    starts = np.flatnonzero(np.diff(bars, prepend=-1))
    highs, shares = np.maximum.reduceat(nets, starts), np.add.reduceat(chances, starts)
    return list(zip(nets[starts].tolist(), highs.tolist(), shares.tolist(), strict=True))


def bar_places(bars: list[tuple[Decimal, Decimal, float]]) -> tuple[list[float], float]:
    """Return the position of each bar's middle on the axis of nets, and the bars' common width."""
    # The outer bars include the long tails, so each is drawn at its inner edge.
    places = [
        float(bars[0][1]),
        *(float(a + b) / 2 for a, b, _p in bars[1:-1]),
        float(bars[-1][0]),
    ][: len(bars)]
    gaps = sorted(b - a for a, b in pairwise(places[1:-1] if len(bars) > 3 else places)) or [1.0]
    gap = gaps[len(gaps) // 4]
    if len(bars) > 1:  # Keep the outer bars clear of their neighbours.
        places[0], places[-1] = min(places[0], places[1] - gap), max(places[-1], places[-2] + gap)
    return places, 0.9 * gap
