"""Oscar's grind: play series of coups, each of which ends when it is one unit ahead.

Stake one unit more after a win, but never more than is needed to end the series.
"""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    memory[0] += trip.net  # The net of the current series.
    missing = int(trip.unit - memory[0])
    if missing <= 0 or not trip.stake:
        memory[0] = 0
        return trip.unit
    if trip.lost:
        return trip.stake
    units_missing = -(-missing // trip.unit)  # Divide, rounding up.
    return min(trip.stake + trip.unit, units_missing * trip.unit)
