"""Finds the distribution of the total net of many coups by doubling the number of coups.

The total of two coups is that of one added to itself, the total of four is that of two added to
itself, and so on. If a total has too many possible nets, it is rounded to a larger step. Rounding
long totals, and not each coup, keeps the error small however many coups there are.
"""

from math import gcd

import numpy as np

from baccarat.odds.risks.distribution import NetDistribution, Ruin, Trip
from baccarat.odds.risks.grid import Grid, grid_of
from baccarat.odds.risks.listing import combine_equal_nets
from baccarat.odds.risks.tail_bounds import TailBounds
from baccarat.odds.six_cards.sequences import Array

# Tails that a trip reaches with less than this chance are cut off.
NEGLIGIBLE_CHANCE = 1e-15
# The error of floating-point arithmetic in a sum of chances has a fixed part, and a part that grows
# with the coups. Both limits are over ten times the errors measured against binomial sums.
_NOISE, _NOISE_PER_COUP = 1e-9, 1e-15
# A chance below this share of the largest one may be only the Fourier transform's error.
_SMALLEST_SHARE = 1e-15


class Totals:
    """The distributions of the total net of any number of a trip's coups, when nobody is ruined.

    They leave out the totals from which the trip is sure to end above `ceiling`, and to stay above
    it until then. The ceiling must not be negative, so those trips cannot be ruined either.
    """

    def __init__(self, trip: Trip, ceiling: int) -> None:
        self.trip, self.ceiling = trip, ceiling
        self._all_nets = TailBounds(trip.one_coup)
        # A prize above this takes the trip over the ceiling whatever the other coups do.
        largest = max(min(trip.one_coup), self.safe_net(0))
        self.one_coup = {net: chance for net, chance in trip.one_coup.items() if net <= largest}
        self._kept_nets = TailBounds(self.one_coup)
        worst = min(self.one_coup)
        self.exact_step = gcd(*(net - worst for net in self.one_coup)) or 1
        self._grids: dict[tuple[int, int | None], Grid] = {}

    def _negligible(self, coups: int) -> float:
        """Return the chance that can be ignored in this many coups, which the trip has many of."""
        return NEGLIGIBLE_CHANCE * max(1, coups) / self.trip.coups

    def deepest_loss(self, coups: int) -> int:
        return self._all_nets.deepest_loss(coups, self._negligible(coups))

    def highest_gain(self, coups: int) -> int:
        return self._kept_nets.highest_gain(coups, self._negligible(coups))

    def safe_net(self, played: int) -> int:
        """Return a net above which a trip stays above the ceiling, after this many coups."""
        return self.ceiling + self.deepest_loss(self.trip.coups - played)

    def limits(self, coups: int) -> tuple[int, int]:
        """Return the lowest and the highest total of this many coups that have to be kept."""
        chance = self._negligible(coups)
        highest = min(self.safe_net(coups), self._kept_nets.highest(coups, chance))
        return self._kept_nets.lowest(coups, chance), highest

    def exact_points(self, coups: int) -> int:
        """Return the size of the exact grid for this many coups."""
        lowest, highest = self.limits(coups)
        return max(0, highest - lowest) // self.exact_step + 1

    def most_exact_points(self) -> int:
        """Return the size of the largest exact grid on the way to the whole trip's."""
        coups = self.trip.coups
        one_coup = (max(self.one_coup) - min(self.one_coup)) // self.exact_step + 1
        return max(one_coup, *(self.exact_points(coups >> n) for n in range(coups.bit_length())))

    def grid(self, coups: int, most_points: int | None = None) -> Grid:
        """Return the total of this many coups. It is rounded if it has over `most_points`."""
        if (coups, most_points) in self._grids:
            return self._grids[coups, most_points]
        if coups == 1:
            span = max(self.one_coup) - min(self.one_coup)
            grid = grid_of(self.one_coup, _step_to_fit(span, self.exact_step, most_points))
        else:
            last = 1 if coups % 2 else coups // 2
            grid = self.grid(coups - last, most_points).plus(self.grid(last, most_points))
        (lowest, highest), margin = self.limits(coups), grid.net_error(self._negligible(coups))
        grid = grid.between(lowest - margin, highest + margin)
        grid = grid.rounded(_step_to_fit(len(grid) * grid.step, grid.step, most_points))
        self._grids[coups, most_points] = grid
        return grid

    def distribution(
        self, last: Grid, ruined: list[Grid] | None = None, ruin: Ruin | None = None
    ) -> NetDistribution:
        """Return the trip's distribution, given its last grid and those of the ruined trips."""
        noise = _NOISE + _NOISE_PER_COUP * self.trip.coups
        parts = [*(ruined or []), last]
        unlisted = 1 - sum(float(part.chances.sum()) for part in parts)
        nets, chances = combine_equal_nets(
            *map(np.concatenate, zip(*map(_without_noise, parts), strict=True))
        )
        return NetDistribution(
            nets,
            chances,
            noise,
            self.ceiling,
            unlisted=unlisted if unlisted > noise / 10 else 0,
            highest=self._all_nets.highest(self.trip.coups, NEGLIGIBLE_CHANCE),
            step=last.step if last.rounding else 0,
            net_error=last.net_error(noise / 10),
            ruin=ruin,
        )


def _step_to_fit(span: int, step: int, most_points: int | None) -> int:
    """Double the step until a grid that spans this many cents has at most `most_points`."""
    return step if most_points is None else step << (span // step // most_points).bit_length()


def _without_noise(grid: Grid) -> tuple[Array, Array]:
    kept = grid.chances > _SMALLEST_SHARE * grid.chances.max(initial=0)
    return grid.nets()[kept], grid.chances[kept]
