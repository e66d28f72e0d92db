"""Always stake one unit."""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    return trip.unit
