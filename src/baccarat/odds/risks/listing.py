"""Finds the distribution of a trip's net by listing every net after each coup in turn.

This is exact however far apart the nets are, but it is slow unless they are few.
"""

import numpy as np

from baccarat.odds.risks.distribution import NetDistribution, Ruin, Trip
from baccarat.odds.six_cards.sequences import Array

_NEGLIGIBLE_CHANCE = 1e-22  # A less likely net is dropped, and its chance is counted as noise.
_TERMS_OF_OVERHEAD = 500  # A coup takes as long as this many terms, even if it has hardly any.
_MOST_TERMS_AT_ONCE = 2_000_000  # More would need over 100 MB.


def combine_equal_nets(nets: Array, chances: Array) -> tuple[Array, Array]:
    """Return each net once, in ascending order, with its total chance."""
    order = nets.argsort(kind="stable")  # This sort is quick on runs that are already in order.
    nets, chances = nets[order], chances[order]
    starts = np.flatnonzero(np.diff(nets, prepend=-np.inf))
    return nets[starts], np.add.reduceat(chances, starts)


def list_nets(trip: Trip, most_terms: int) -> NetDistribution | None:
    """Return the distribution, or None as soon as it is set to take more than `most_terms`."""
    coup_nets, coup_chances = np.array(list(trip.one_coup), float), list(trip.one_coup.values())
    ruin_below = -np.inf if trip.ruin_below is None else trip.ruin_below
    nets, chances, dropped = np.zeros(1), np.ones(1), 0.0
    ruined: list[tuple[Array, Array]] = []
    for played in range(trip.coups + 1):
        count = nets.searchsorted(ruin_below)
        ruined.append((nets[:count].copy(), chances[:count].copy()))
        nets, chances = nets[count:], chances[count:]
        if played == trip.coups or not len(nets):
            break
        terms = len(nets) * len(coup_nets) + _TERMS_OF_OVERHEAD
        if terms > _MOST_TERMS_AT_ONCE or terms * (trip.coups - played) > most_terms:
            return None
        most_terms -= terms
        nets, chances = combine_equal_nets(
            np.add.outer(coup_nets, nets).ravel(), np.outer(coup_chances, chances).ravel()
        )
        kept = chances >= _NEGLIGIBLE_CHANCE
        dropped += float(chances[~kept].sum())
        nets, chances = nets[kept], chances[kept]
    ruin = None
    if trip.ruin_below is not None and any(len(ends) for ends, _shares in ruined):
        ruin = Ruin(
            trip.ruin_below,
            np.array([shares.sum() for _ends, shares in ruined]),
            np.array([ends @ shares for ends, shares in ruined]),
        )
    nets, chances = combine_equal_nets(
        *map(np.concatenate, zip(*ruined, (nets, chances), strict=True))
    )
    return NetDistribution(nets, chances, dropped, ruin=ruin)
