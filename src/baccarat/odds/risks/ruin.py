"""Finds the exact distribution of the net of a trip that ends when the bankroll runs out.

Playing one coup at a time, and removing the ruined trips after each, would be simple but slow. So
the trips are split in two. Those that have too much money to be ruined in the coming coups play
them all in one addition. The others play half of the coups, split in the same way, and then the
other half. Only the few that are close to ruin play one coup at a time.
"""

from functools import cache

import numpy as np

from baccarat.odds.risks.distribution import NetDistribution, Ruin
from baccarat.odds.risks.doubling import Totals
from baccarat.odds.risks.grid import MOST_LOOPED, Grid

_MOST_SINGLY = 32  # Halving fewer coups than this costs more than it saves.
# The rough costs in nanoseconds of a call to NumPy, and of a point in a loop and in a transform.
_CALL_COST, _LOOP_COST, _FOURIER_COST = 2500, 1, 60


def estimated_seconds(totals: Totals) -> float:
    """Estimate how long `play_until_ruin` takes. The same trip gives the same answer anywhere."""
    coups, nets = totals.trip.coups, min(len(totals.one_coup), MOST_LOOPED)

    def points(count: int) -> int:
        return totals.exact_points(count) + totals.deepest_loss(count) // totals.exact_step

    cost, count = 0, coups
    while count > _MOST_SINGLY:
        cost += coups // count * points(count) * _FOURIER_COST
        count -= count // 2
    cost += coups * ((nets + 3) * _CALL_COST + nets * points(count) * _LOOP_COST)
    return cost / 1e9


def play_until_ruin(totals: Totals, ruin_below: int) -> NetDistribution:
    """Return the distribution of the net of the trip that `totals` describes."""
    ruin = Ruin(ruin_below, np.zeros(totals.trip.coups + 1), np.zeros(totals.trip.coups + 1))
    # The ruined nets are kept apart by their remainder, as only grids in line can be merged.
    ruined: dict[int, Grid] = {}
    one_coup, deepest_loss = totals.grid(1), cache(totals.deepest_loss)

    def play_singly(grid: Grid, played: int, coups: int) -> Grid:
        highest = min(
            totals.safe_net(played), ruin_below + deepest_loss(coups) + totals.highest_gain(coups)
        )
        for coup in range(played + 1, played + coups + 1):
            lost, grid = grid.plus(one_coup).split(ruin_below)
            if grid.start + len(grid) * grid.step > highest:
                grid = grid.split(highest + 1)[0]
            if len(lost):
                ruin.chances[coup] = lost.chances.sum()
                ruin.weighted_nets[coup] = lost.nets() @ lost.chances
                remainder = lost.start % lost.step
                earlier = ruined.get(remainder, Grid(lost.start, lost.step, np.zeros(1)))
                ruined[remainder] = earlier.merged(lost)
        return grid

    def play(grid: Grid, played: int, coups: int) -> Grid:
        near, far = grid.split(ruin_below + deepest_loss(coups))
        if len(near) and coups <= _MOST_SINGLY:
            near = play_singly(near, played, coups)
        elif len(near):
            half = coups // 2
            near = play(play(near, played, half), played + half, coups - half)
        if len(far):
            far = far.plus(totals.grid(coups))
        lowest, highest = totals.limits(played + coups)
        return near.merged(far).between(max(lowest, ruin_below), highest)

    last = play(Grid(0, totals.exact_step, np.ones(1)), 0, totals.trip.coups)
    return totals.distribution(last, list(ruined.values()), ruin)
