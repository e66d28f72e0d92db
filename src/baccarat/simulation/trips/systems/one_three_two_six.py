"""Stake 1, 3, 2 and 6 units while winning. Start again after a loss or the fourth win."""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    memory[0] = (memory[0] + 1) % 4 if trip.won else 0
    return (1, 3, 2, 6)[int(memory[0])] * trip.unit
