"""The hot loop of a trip: settle the stakes, then ask the system for the next.

It is compiled anew around each system, because calling one through a pointer would take as long
as all the rest.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numba
import numpy as np
from numba import types

from baccarat.compiled import Array, as_int64, compiled, inlined
from baccarat.simulation.trips.intrinsics import as_int64_tuple, blank, on_stack, opaque, unlikely
from baccarat.simulation.trips.scoreboard import extended, no_marks, scoreboard
from baccarat.simulation.trips.staking import TRIP, CompiledSystem, System, Trip, compile_system
from baccarat.simulation.trips.trip_state import (
    GOING,
    LOST,
    WON,
    Terms,
    TripState,
    bet_of,
    ending_at,
    net_of,
    new_trip_state,
    place,
    place_each,
)

# Plays the shoe in the purse, from its start:
# (terms, purse, wagered by bet, coups to play, coups in the shoe, balance, coups dealt before)
# -> (balance, coups dealt, standing)
Bettor: TypeAlias = Callable[[Terms, TripState, Array, int, int, int, int], tuple[int, int, int]]
BETTOR = types.UniTuple(types.int64, 3)(
    numba.typeof(Terms(0, 0, 0, 0, 0, 0, 0, False, 1, 1)),
    numba.typeof(new_trip_state(np.zeros((2, 5), np.int64), np.zeros((2, 3), np.int64), 0, 2)),
    types.int64[::1],
    *[types.int64] * 4,
)


class BettorOptions(NamedTuple):
    """What a bettor is compiled for, besides its system."""

    spots: int
    moving: bool  # Whether a spot follows or opposes.
    even: bool  # Whether the worst loss is just what is staked.


@inlined
def _tell(trip: Trip, terms: Terms, balance: int, dealt: int, stake: int, net: int) -> None:
    trip.unit, trip.maximum, trip.bankroll = terms.unit, terms.maximum, terms.bankroll
    trip.balance, trip.coups, trip.stake, trip.net = balance, dealt, stake, net


def _one_stake(staking: CompiledSystem, options: BettorOptions) -> Bettor:
    """For a system that has one spot and does not look at the shoe."""
    next_stake, moving, even = staking.next_stake, options.moving, options.even

    def play(
        terms: Terms,
        state: TripState,
        wagered: Array,
        coups: int,
        _all: int,
        balance: int,
        dealt: int,
    ) -> tuple[int, int, int]:
        trip: Trip = blank(TRIP)
        results, stake, standing = state.results[0], state.stakes[0], GOING
        if dealt == 0:
            _tell(trip, terms, balance, 0, 0, 0)
            stake, standing = place(as_int64(next_stake(trip, state.memory)), balance, terms, even)
        coup, turnover, coups = 0, 0, coups if standing == GOING else 0
        while coup < coups:
            result = as_int64(results[np.uint64(coup)])
            state.balances[np.uint64(coup)] = balance
            coup += 1
            if moving:
                wagered[bet_of(state.pays, result)] += stake
            else:
                turnover = opaque(turnover + stake)
            if not result & (WON | LOST) and stake:
                continue  # A push: the stake stays.
            net = net_of(state.pays, state.nets, stake, result)
            balance += net
            if unlikely((balance >= terms.goal) | (balance <= terms.floor)):
                standing = ending_at(balance, terms)
                break
            _tell(trip, terms, balance, dealt + coup, stake, net)
            staked = result if stake else 0
            trip.won, trip.lost = (staked & WON) != 0, (staked & LOST) != 0
            stake, standing = place(as_int64(next_stake(trip, state.memory)), balance, terms, even)
            if unlikely(opaque(standing) != GOING):
                break
        wagered[0] += turnover
        state.stakes[0] = stake
        return balance, dealt + coup, standing

    return play


def _any_stakes(staking: CompiledSystem, options: BettorOptions) -> Bettor:
    spots, moving, even = options
    next_stake, sees_shoe, apart = staking.next_stake, staking.sees_shoe, bool(staking.stakes)

    def play(
        terms: Terms,
        state: TripState,
        wagered: Array,
        coups: int,
        whole: int,
        balance: int,
        dealt: int,
    ) -> tuple[int, int, int]:
        trip: Trip = blank(TRIP)
        marks, asking, standing = no_marks(), dealt == 0, GOING
        stakes, turnover = on_stack(spots), on_stack(spots)
        for spot in range(spots):
            stakes[spot] = state.stakes[spot]
        coup = seen = staked = net = 0
        while True:
            if asking:
                _tell(trip, terms, balance, dealt + coup, staked, net)
                trip.unit = opaque(terms.unit)
                trip.won, trip.lost = net > 0, net < 0
                if sees_shoe:
                    shoe = scoreboard(marks, state.runs, state.winners, seen)
                    asked = next_stake(trip, state.memory, shoe)
                else:
                    asked = next_stake(trip, state.memory)
                if apart:
                    standing = place_each(
                        as_int64_tuple(asked), balance, terms, state.limits, stakes, even
                    )
                else:
                    stake, standing = place(as_int64(asked), balance, terms, even)
                    for spot in range(spots):
                        stakes[spot] = stake
            if standing != GOING or coup == coups:
                break
            state.balances[np.uint64(coup)] = balance
            if sees_shoe:
                marks = extended(marks, state.runs, as_int64(state.winners[np.uint64(coup)]))
            staked = net = 0
            for spot in range(spots):
                stake, result = stakes[spot], as_int64(state.results[spot, np.uint64(coup)])
                if moving:
                    wagered[bet_of(state.pays, result)] += stake
                else:
                    turnover[spot] += stake
                net += net_of(state.pays, state.nets, stake, result)
                staked = staked + stake if apart else stake
            balance, coup, seen = balance + net, coup + 1, coup + 1
            if unlikely(coup == whole):  # The next stake is on a new shoe.
                marks, seen = no_marks(), 0
            if unlikely((balance >= terms.goal) | (balance <= terms.floor)):
                standing = ending_at(balance, terms)
                break
            asking = sees_shoe or net != 0 or staked == 0
        for spot in range(spots):
            state.stakes[spot] = stakes[spot]
            wagered[spot] += turnover[spot]
        return balance, dealt + coup, standing

    return play


@lru_cache(maxsize=32)
def bettor_for(system: System, options: BettorOptions) -> Bettor:
    staking = compile_system(system)
    if options.spots > 1 or staking.sees_shoe or staking.stakes:
        play = _any_stakes(staking, options)
    else:
        play = _one_stake(staking, options)
    play.__qualname__ += f".{staking.next_stake.__module__}"  # Names the cache file.
    bettor = compiled(play, cached=system.source is None)
    bettor.compile(BETTOR)  # type: ignore[attr-defined]
    return bettor
