"""Stake a unit on the side whose win would repeat the big eye boy's last colour."""

from baccarat.compiled import Array
from baccarat.simulation.trips.scoreboard import Scoreboard
from baccarat.simulation.trips.staking import Trip

BETS = ("player", "banker")


def next_stake(trip: Trip, memory: Array, shoe: Scoreboard) -> tuple[int, int]:
    road = shoe.big_eye_boy
    stake = trip.unit * (road.last != 0)
    return stake * (road.if_player == road.last), stake * (road.if_banker == road.last)
