"""Double the stake after a win. Go back to one unit after a loss or three wins in a row."""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    memory[0] = (memory[0] + 1) % 3 if trip.won else 0
    return 2 * trip.stake if memory[0] else trip.unit
