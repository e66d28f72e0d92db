"""D'Alembert: stake one unit more after a loss, and one unit less after a win."""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    return trip.stake + trip.unit if trip.lost else max(trip.stake - trip.unit, trip.unit)
