"""Wait until one side has won three in a row, then stake a unit on the other until it wins."""

from baccarat.compiled import Array
from baccarat.simulation.trips.scoreboard import Scoreboard
from baccarat.simulation.trips.staking import Trip

BETS = ("player", "banker")


def next_stake(trip: Trip, memory: Array, shoe: Scoreboard) -> tuple[int, int]:
    stake = trip.unit * (shoe.streak >= 3)
    # `shoe.last` is 0 for Player and 1 for Banker.
    return stake * shoe.last, stake * (1 - shoe.last)
