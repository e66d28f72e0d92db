"""What is known about the net of a trip, and the figures that follow, with their errors."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from baccarat.odds.six_cards.sequences import Array


class Trip(NamedTuple):
    """The question to be answered. Here and in the rest of this package, nets are in cents."""

    one_coup: Mapping[int, float]  # The chance of each net on one coup.
    coups: int
    # The trip ends in ruin as soon as its net is below this. It is None without a bankroll.
    ruin_below: int | None = None


class Bounded(NamedTuple):
    value: float
    error: float  # The true value is at most this far away. It is 0 for an exact figure.


def most_precise(figures: Iterable[Bounded]) -> Bounded:
    return min(figures, key=lambda figure: figure.error)


class Ruin(NamedTuple):
    """When ruin comes, and with what net. Item i of each array is about ruin after i coups."""

    below: int  # The nets below this are those of the ruined trips.
    chances: Array
    weighted_nets: Array  # The sum of each ruined net times its chance.


@dataclass(frozen=True, slots=True, eq=False)
class NetDistribution:
    """The chances of a trip's nets, up to a ceiling.

    A rare large prize would make the list of nets very long. So the trips that end above `ceiling`
    may be left off the list, and then only their total chance is known.
    """

    nets: Array  # In ascending order.
    chances: Array
    noise: float  # A limit on the error that floating-point arithmetic leaves in a sum of chances.
    ceiling: float = inf
    unlisted: float = 0  # The chance of the trips that were left off the list.
    highest: float = 0  # The highest net that those trips reach with more than negligible chance.
    step: int = 0  # The step to which the nets were rounded, or 0 if they are exact.
    net_error: int = 0  # A trip's true net is at most this far from its listed net.
    ruin: Ruin | None = None  # None if no trip is ruined.

    def chance_of_ruin(self) -> float:
        return float(self.ruin.chances.sum().clip(0, 1)) if self.ruin else 0.0

    def chance_of_at_least(self, net: int) -> Bounded:
        """Return the chance of `net` or more. It must not be over a cent above the ceiling."""
        most, likely, least = (
            min(1.0, float(self.chances[self.nets >= net + shift].sum()) + self.unlisted)
            for shift in (-self.net_error, 0, self.net_error)
        )
        error = max(most - likely, likely - least)
        return Bounded(likely, error + self.noise if error > self.noise else 0)

    def percentile(self, share: float) -> Bounded | None:
        """Return the least net that this share of trips do not exceed, or None if unlisted."""
        noise = self.noise if self.step else 0
        places = self.chances.cumsum().searchsorted([share - noise, share, share + noise])
        if places[-1] == len(self.nets) or self.nets[places[-1]] > self.ceiling + self.net_error:
            return None
        least, likely, most = self.nets[places].tolist()
        least, most = min(least - self.net_error, self.ceiling), most + self.net_error
        return Bounded(likely, max(most - likely, likely - least))

    def mean_loss(self) -> Bounded:
        """Return the mean loss, counting a trip that ends ahead as no loss."""
        most, likely, least = (
            -float(np.minimum(self.nets + shift, 0) @ self.chances)
            for shift in (-self.net_error, 0, self.net_error)
        )
        error = max(most - likely, likely - least)
        return Bounded(likely, error + self.noise * most if error else 0)
