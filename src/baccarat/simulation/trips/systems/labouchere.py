"""Labouchère: keep a line of numbers, at first 1-2-3-4, and stake the sum of its two ends.

A win removes both ends, and a loss adds the stake to the end. An empty line starts again.
"""

from baccarat.compiled import Array
from baccarat.simulation.trips.staking import Trip


def next_stake(trip: Trip, memory: Array) -> int:
    first, stop, line = memory[0], memory[1], memory[2:]
    if trip.won:
        first, stop = first + 1, stop - 1
    elif trip.lost:
        line[stop] = trip.stake
        stop += 1
    if first >= stop:
        first, stop = 0, 4
        for place in range(stop):
            line[place] = (place + 1) * trip.unit
    memory[0], memory[1] = first, stop
    return int(line[first] + (line[stop - 1] if stop - first > 1 else 0))
