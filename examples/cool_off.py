"""A betting system: stake one unit, and after three losses running sit out five coups.

baccarat system examples/cool_off.py --bet banker
"""

LOSSES, RESTING = 0, 1  # Places in `memory`, which is all zeros when a trip starts.


def next_stake(trip, memory):
    memory[LOSSES] = memory[LOSSES] + 1 if trip.lost else 0
    if memory[LOSSES] == 3:
        memory[RESTING] = 5
    if memory[RESTING]:
        memory[RESTING] -= 1
        return 0
    return trip.unit
