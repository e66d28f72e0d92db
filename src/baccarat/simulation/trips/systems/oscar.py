"""Oscar's grind: one unit more after a win, but no more than ends the series one unit up."""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    memory[0] += trip.net
    missing = int(trip.unit - memory[0])
    if missing <= 0 or not trip.stake:
        memory[0] = 0
        return trip.unit
    if trip.lost:
        return trip.stake
    return min(trip.stake + trip.unit, -(-missing // trip.unit) * trip.unit)
