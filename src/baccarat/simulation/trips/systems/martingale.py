"""Double the stake after a loss, and go back to one unit after a win."""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    # This is faster than an `if`, which the processor would mispredict about half the time.
    return max(trip.unit, 2 * trip.stake * trip.lost)
