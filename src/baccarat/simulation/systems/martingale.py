"""Double after a loss; back to one unit after a win."""

from baccarat.compiled import Array
from baccarat.simulation.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    return 2 * trip.stake if trip.lost else trip.unit
