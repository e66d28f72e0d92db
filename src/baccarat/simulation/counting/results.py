"""The results of `count`, and how they are estimated from the kernel's sums."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from math import log, sqrt
from typing import Any

import numpy as np

from baccarat.compiled import Array
from baccarat.game.bets import Bet
from baccarat.presentation.data import Figure, Json, PlotTarget, Rows, plain
from baccarat.simulation.counting.figures import ALL_FIGURES, MAIN_FIGURES
from baccarat.simulation.counting.kernel import (
    BETS,
    COUPS,
    HIGHEST_TRIGGER,
    MET,
    NET,
    SHOES,
    STAKED,
    UNITS,
)
from baccarat.simulation.engine.estimates import Estimate, as_share, map_estimate, ratio
from baccarat.simulation.engine.output import columns_of, estimates_data, run_data


@dataclass(frozen=True, slots=True)
class Depth:
    """What the count gains with the cut card at one depth.

    `edge` is None if no bet was made. `bankroll` is None if the bets do not gain on average.
    """

    coups: int
    frequency: Estimate[float]
    edge: Estimate[float] | None
    units_per_shoe: Estimate[float]
    units_per_100_coups: Estimate[float]
    standard_deviation: Estimate[float]  # The spread of one shoe's actual net win.
    bankroll: Estimate[float] | None


@dataclass(frozen=True, slots=True)
class AtCount:
    """The coups from one whole count up to the next: their share of all coups, and their edge."""

    frequency: Estimate[float]
    edge: Estimate[float]


@dataclass(frozen=True, slots=True)
class CountResult:
    """The result of `count`.

    The figures are for the table's own cut card. `depths` has them for other cut cards too, keyed
    by the number of cards behind the cut. `tags`, `trigger` and `correlation` are None for perfect
    play.

    With several bets, this is the first bet's result. The others are in `also`, and `together`
    describes all of them played from one bankroll.
    """

    bet: Bet
    seed: int
    shoes: int
    coups: int
    tags: tuple[int, ...] | None
    trigger: Decimal | None
    correlation: float | None  # Between the tags and the bet's effects of removal.
    frequency: Estimate[float]
    edge: Estimate[float] | None
    units_per_shoe: Estimate[float]
    depths: Mapping[int, Depth]
    seconds: float
    partial: bool
    units_per_100_coups: Estimate[float]
    standard_deviation: Estimate[float]
    bankroll: Estimate[float] | None
    ruin: float  # The risk of ruin for which `bankroll` is computed.
    ramp: Mapping[Decimal, int]
    running: bool
    by_count: Mapping[int, AtCount]
    warnings: tuple[str, ...]
    also: tuple["CountResult", ...] = ()
    together: Depth | None = None

    def to_dict(self) -> Json:
        """Return the data that `baccarat count --json` prints."""
        data = {
            **run_data(self),
            "bet": self.bet.name,
            "shoes": self.shoes,
            "tags": self.tags,
            "trigger": None if self.trigger is None else float(self.trigger),
            "correlation": self.correlation,
            "running": self.running,
            "ramp": [{"count": float(at), "stake": stake} for at, stake in self.ramp.items()],
            "ruin": self.ruin,
            "warnings": self.warnings,
            **estimates_data(self, ALL_FIGURES),
            "by_count": [
                {"count": count, **estimates_data(found, ("frequency", "edge"))}
                for count, found in self.by_count.items()
            ],
            "also": [other.to_dict() for other in self.also],
            "together": self.together and estimates_data(self.together, ALL_FIGURES),
            "depths": [
                {"cut_card": cut_card, "coups": depth.coups, **estimates_data(depth, ALL_FIGURES)}
                for cut_card, depth in self.depths.items()
            ],
        }
        return plain(data)

    def to_rows(self) -> Rows:
        """Return one row for each depth of the cut card."""
        return [
            {"cut_card": cut_card, "coups": depth.coups, **columns_of(depth, ALL_FIGURES)}
            for cut_card, depth in self.depths.items()
        ]

    def plot(self, path: PlotTarget = None, *, ax: Any = None) -> Figure | None:
        """Draw the figures against the cut card's depth.

        Save it to `path`, which may be an open file. Without one, return the Matplotlib figure.
        `ax` is the Axes to draw on, in place of a new figure. It gets only the units won per shoe,
        so give three of them for all three figures.
        """
        from baccarat.simulation.counting.plot import plot_depths

        figures = {
            name: {cut: getattr(depth, name) for cut, depth in self.depths.items()}
            for name in MAIN_FIGURES
        }
        return plot_depths(self.bet.title, figures, path, ax)

    def __repr__(self) -> str:
        units = self.units_per_shoe.value
        return f"<CountResult of {self.bet.name}: {self.shoes} shoes, {units:.4f} units per shoe>"

    def _repr_html_(self) -> str:
        from baccarat.simulation.counting.notebook import count_html

        return count_html(self)


def depth_of(products: Array, ruin: float) -> Depth:
    """Estimate the figures at one cut from its sums of products. See `kernel.add_products`."""
    sums = products[SHOES]

    def estimate(x: int, y: int) -> Estimate[float]:
        squares = products[x, x], products[x, y], products[y, y]
        return ratio(int(sums[SHOES]), sums[x], sums[y], *squares)

    gain, per_coup = estimate(UNITS, SHOES), estimate(UNITS, COUPS)
    deviation = map_estimate(
        estimate(NET, SHOES), lambda square: sqrt(max(square - gain.value**2, 0))
    )
    return Depth(
        coups=int(sums[COUPS]),
        frequency=as_share(estimate(BETS, COUPS)),
        edge=estimate(UNITS, STAKED) if sums[BETS] else None,
        units_per_shoe=gain,
        units_per_100_coups=map_estimate(per_coup, lambda units: 100 * units),
        standard_deviation=deviation,
        bankroll=_bankroll(gain, deviation, estimate(NET, UNITS), ruin) if gain.value > 0 else None,
    )


def _bankroll(
    gain: Estimate[float], deviation: Estimate[float], square_per_unit: Estimate[float], ruin: float
) -> Estimate[float]:
    """Estimate the bankroll that endless play would lose with the probability `ruin`.

    A random walk that drifts upwards loses B at some point with the probability exp(-2 x gain x B /
    variance). This solves that for B. `square_per_unit` is the mean squared net divided by the
    gain, so subtracting the gain leaves variance / gain.
    """
    needed = map_estimate(square_per_unit, lambda x: max(x - gain.value, 0) * -log(ruin) / 2)
    # If the gain might be zero, the bankroll has no upper bound, so give no interval.
    sure = gain.interval and gain.interval[0] > 0 and deviation.value
    return needed if sure else Estimate(needed.value, None)


def by_count_of(sums: Array, products: Array) -> dict[int, AtCount]:
    """Estimate the frequency and the edge of each whole count that occurred."""
    shoes, coups = int(products[SHOES, SHOES]), products[SHOES, COUPS]
    found = {}
    for row in np.flatnonzero(sums[:, MET]).tolist():
        met, worth, met_met, met_worth, worth_worth, met_coups = sums[row]
        found[row - HIGHEST_TRIGGER] = AtCount(
            as_share(ratio(shoes, met, coups, met_met, met_coups, products[COUPS, COUPS])),
            ratio(shoes, worth, met, worth_worth, met_worth, met_met),
        )
    return found
