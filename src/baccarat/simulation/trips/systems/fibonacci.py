"""Stake 1, 1, 2, 3, 5, ... units, moving one step on after a loss and two back after a win."""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    before, units = memory[0], max(memory[1], 1)
    if trip.lost and units * trip.unit < trip.maximum:
        before, units = units, before + units
    for _step in range(2 if trip.won else 0):
        if before:
            before, units = units - before, before
    memory[0], memory[1] = before, units
    return int(units * trip.unit)
