"""Stake a unit on the side whose win would repeat the big eye boy's last colour."""

from baccarat.compiled import Array
from baccarat.simulation.trips.scoreboard import Scoreboard
from baccarat.simulation.trips.staking import Trip

BETS = ("player", "banker")


def next_stake(trip: Trip, memory: Array, shoe: Scoreboard) -> tuple[int, int]:
    road = shoe.big_eye_boy
    # Colours are 1 and -1, so equal colours multiply to 1. This is faster than an `if`, which the
    # processor would often mispredict.
    player, banker = road.last * road.if_player, road.last * road.if_banker
    return trip.unit * max(player, 0), trip.unit * max(banker, 0)
