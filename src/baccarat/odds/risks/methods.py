"""Chooses how to find the distribution of a trip's net, and up to which ceilings."""

from math import inf

from baccarat.errors import BaccaratError
from baccarat.i18n import _
from baccarat.odds.risks.distribution import NetDistribution, Trip
from baccarat.odds.risks.doubling import NEGLIGIBLE_CHANCE, Totals
from baccarat.odds.risks.listing import list_nets
from baccarat.odds.risks.ruin import estimated_seconds, play_until_ruin
from baccarat.odds.risks.tail_bounds import TailBounds

# Listing is the first choice if it takes a few milliseconds, and the last if it takes a second.
_FEW_TERMS, _MOST_TERMS = 200_000, 30_000_000
_MOST_EXACT_POINTS = 2**22  # An exact grid of this size takes a few seconds and 300 MB.
_MOST_ROUNDED_POINTS = 2**19  # This is fewer, because every doubling has a grid of the full size.
_MOST_SECONDS = 10  # A trip with a bankroll is refused if it would take longer.
# Apart from rare prizes, this share of trips may end above a ceiling. No chart would show them.
_UNLISTED_TAIL = 0.0001


def distribution_up_to(trip: Trip, ceiling: int) -> NetDistribution | None:
    """Return the distribution up to `ceiling` at least, exactly if that is possible.

    A trip that can be ruined is never rounded. Return None if it would take too long.
    """
    if listed := list_nets(trip, _FEW_TERMS):
        return listed
    totals = Totals(trip, max(0, ceiling))
    fits = totals.most_exact_points() <= _MOST_EXACT_POINTS
    if trip.ruin_below is not None and totals.deepest_loss(trip.coups) > -trip.ruin_below:
        if fits and estimated_seconds(totals) <= _MOST_SECONDS:
            return play_until_ruin(totals, trip.ruin_below)
        return list_nets(trip, _MOST_TERMS)
    if fits:
        return totals.distribution(totals.grid(trip.coups))
    return list_nets(trip, _MOST_TERMS) or totals.distribution(
        totals.grid(trip.coups, _MOST_ROUNDED_POINTS)
    )


def _ceiling_for(trip: Trip, share: float) -> int:
    """Return a net that more than this share of trips do not exceed.

    The largest prizes are set apart for as long as enough trips win none of them.
    """
    ordinary, prize_chance = dict(sorted(trip.one_coup.items())), 0.0
    for net in list(ordinary)[:0:-1]:
        prize_chance += ordinary[net]
        without_prize = max(0, 1 - prize_chance) ** trip.coups
        if without_prize < share + 2 * _UNLISTED_TAIL:
            break
        del ordinary[net]
    return max(0, TailBounds(ordinary).highest(trip.coups, _UNLISTED_TAIL))


def net_distributions(trip: Trip, shares: list[float]) -> list[NetDistribution]:
    """Return distributions from which to read the percentiles of these shares, widest first.

    Usually there is one, and it is exact. But if it has to be rounded in order to reach a large
    prize, then finer ones follow for the lower percentiles, and for the chance of ending ahead.
    """
    found: list[NetDistribution] = []
    lowest, last_span = TailBounds(trip.one_coup).lowest(trip.coups, NEGLIGIBLE_CHANCE), inf
    for ceiling in [*(_ceiling_for(trip, share) for share in sorted(shares, reverse=True)), 0]:
        # A range that is not much narrower than the last one would give much the same result.
        if (span := ceiling - min(0, lowest)) >= last_span / 2:
            continue
        last_span = span
        if distribution := distribution_up_to(trip, ceiling):
            found.append(distribution)
            if not distribution.step:
                break
    if not found:
        message = _(
            "With a bankroll, these stakes have too many possible results to work out, so try "
            "fewer coups, rounder stakes or no bankroll."
        )
        raise BaccaratError(message, trip.coups)
    return found
