"""Double after a loss; back to one unit after a win."""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    # No `if`: the processor cannot guess a coin toss, and each wrong guess is slow.
    return max(trip.unit, 2 * trip.stake * trip.lost)
