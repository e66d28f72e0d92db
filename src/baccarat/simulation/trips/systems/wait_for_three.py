"""Wait until one side has won three running, then stake a unit on the other until it wins."""

from baccarat.compiled import Array
from baccarat.simulation.trips.scoreboard import BANKER, PLAYER, Scoreboard
from baccarat.simulation.trips.staking import Trip

BETS = ("player", "banker")


def next_stake(trip: Trip, memory: Array, shoe: Scoreboard) -> tuple[int, int]:
    stake = trip.unit * (shoe.streak >= 3)
    return stake * (shoe.last == BANKER), stake * (shoe.last == PLAYER)
