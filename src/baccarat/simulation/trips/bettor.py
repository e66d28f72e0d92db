"""The inner loop of a trip, which settles the stakes and asks the system for the next ones.

The loop is compiled separately for each system, so that the system is inlined into it. Calling the
system through a pointer would take as long as all the rest of the loop.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numba
import numpy as np
from numba import types

from baccarat.compiled import Array, as_int64, compiled, inlined
from baccarat.simulation.trips.intrinsics import (
    as_int64_tuple,
    on_stack,
    opaque,
    unlikely,
    zeroed_record,
)
from baccarat.simulation.trips.scoreboard import after_coup, empty_roads, scoreboard
from baccarat.simulation.trips.staking import TRIP, CompiledSystem, System, Trip, compile_system
from baccarat.simulation.trips.trip_state import (
    IN_PROGRESS,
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

# A bettor plays the shoe whose results are in the `TripState`. Its arguments are the terms, the
# state, the amount wagered on each bet (which it adds to), the coups to play, the coups in the
# shoe, the balance, and the coups dealt before this shoe. It returns the new balance, the coups
# dealt in the whole trip, and the trip's status.
Bettor: TypeAlias = Callable[[Terms, TripState, Array, int, int, int, int], tuple[int, int, int]]
# The same signature for Numba. The example values only supply their types.
BETTOR = types.UniTuple(types.int64, 3)(
    numba.typeof(Terms(0, 0, 0, 0, 0, 0, 0, False, 1, 1)),
    numba.typeof(new_trip_state(np.zeros((2, 5), np.int64), np.zeros((2, 3), np.int64), 0, 2)),
    types.int64[::1],
    *[types.int64] * 4,
)


class BettorOptions(NamedTuple):
    """The facts that are constants in a compiled bettor, so that unused code is left out."""

    spots: int
    moving: bool  # Whether any spot follows or opposes the last winner.
    even: bool  # Whether the worst loss on every bet is exactly its stake.


@inlined
def _fill_trip(trip: Trip, terms: Terms, balance: int, dealt: int, stake: int, net: int) -> None:
    """Fill in the `Trip` that the system is about to be given."""
    trip.unit, trip.maximum, trip.bankroll = terms.unit, terms.maximum, terms.bankroll
    trip.balance, trip.coups, trip.stake, trip.net = balance, dealt, stake, net


def _one_stake(compiled_system: CompiledSystem, options: BettorOptions) -> Bettor:
    """Return a bettor for a system that has one spot and does not look at the shoe.

    `_any_stakes` gives the same results, but a whole run with it takes up to a quarter longer. Most
    systems are of this simple kind.
    """
    next_stake, moving, even = compiled_system.next_stake, options.moving, options.even

    def play(
        terms: Terms,
        state: TripState,
        wagered: Array,
        coups: int,
        _shoe_coups: int,
        balance: int,
        dealt: int,
    ) -> tuple[int, int, int]:
        trip: Trip = zeroed_record(TRIP)
        results, stake, status = state.results[0], state.stakes[0], IN_PROGRESS
        if dealt == 0:
            _fill_trip(trip, terms, balance, 0, 0, 0)
            stake, status = place(as_int64(next_stake(trip, state.memory)), balance, terms, even)
        coup, turnover, coups = 0, 0, coups if status == IN_PROGRESS else 0
        while coup < coups:
            result = as_int64(results[np.uint64(coup)])
            state.balances[np.uint64(coup)] = balance
            coup += 1
            if moving:
                wagered[bet_of(state.pays, result)] += stake
            else:
                turnover = opaque(turnover + stake)
            if not result & (WON | LOST) and stake:
                continue  # After a push the stake stays, and the system is not asked.
            net = net_of(state.pays, state.nets, stake, result)
            balance += net
            if unlikely((balance >= terms.goal) | (balance <= terms.floor)):
                status = ending_at(balance, terms)
                break
            _fill_trip(trip, terms, balance, dealt + coup, stake, net)
            flags = result if stake else 0
            trip.won, trip.lost = (flags & WON) != 0, (flags & LOST) != 0
            stake, status = place(as_int64(next_stake(trip, state.memory)), balance, terms, even)
            if unlikely(opaque(status) != IN_PROGRESS):
                break
        wagered[0] += turnover
        state.stakes[0] = stake
        return balance, dealt + coup, status

    return play


def _any_stakes(compiled_system: CompiledSystem, options: BettorOptions) -> Bettor:
    """Return a bettor for any system, including those with several spots or a scoreboard."""
    spots, moving, even = options
    next_stake, sees_shoe = compiled_system.next_stake, compiled_system.sees_shoe
    separate_stakes = bool(compiled_system.stakes)

    def play(
        terms: Terms,
        state: TripState,
        wagered: Array,
        coups: int,
        shoe_coups: int,
        balance: int,
        dealt: int,
    ) -> tuple[int, int, int]:
        trip: Trip = zeroed_record(TRIP)
        roads, asking, status = empty_roads(), dealt == 0, IN_PROGRESS
        stakes, turnover = on_stack(spots), on_stack(spots)
        for spot in range(spots):
            stakes[spot] = state.stakes[spot]
        coup = seen = staked = net = 0
        while True:
            if asking:
                _fill_trip(trip, terms, balance, dealt + coup, staked, net)
                trip.unit = opaque(terms.unit)
                trip.won, trip.lost = net > 0, net < 0
                if sees_shoe:
                    shoe = scoreboard(roads, state.runs, state.winners, seen)
                    asked = next_stake(trip, state.memory, shoe)
                else:
                    asked = next_stake(trip, state.memory)
                if separate_stakes:
                    status = place_each(
                        as_int64_tuple(asked), balance, terms, state.limits, stakes, even
                    )
                else:
                    stake, status = place(as_int64(asked), balance, terms, even)
                    for spot in range(spots):
                        stakes[spot] = stake
            if status != IN_PROGRESS or coup == coups:
                break
            state.balances[np.uint64(coup)] = balance
            if sees_shoe:
                roads = after_coup(roads, state.runs, as_int64(state.winners[np.uint64(coup)]))
            staked = net = 0
            for spot in range(spots):
                stake, result = stakes[spot], as_int64(state.results[spot, np.uint64(coup)])
                if moving:
                    wagered[bet_of(state.pays, result)] += stake
                else:
                    turnover[spot] += stake
                net += net_of(state.pays, state.nets, stake, result)
                staked = staked + stake if separate_stakes else stake
            balance, coup, seen = balance + net, coup + 1, coup + 1
            if unlikely(coup == shoe_coups):
                # The next stake is on a new shoe, so clear the scoreboard.
                roads, seen = empty_roads(), 0
            if unlikely((balance >= terms.goal) | (balance <= terms.floor)):
                status = ending_at(balance, terms)
                break
            # After a push the stakes stay, unless the system watches the shoe.
            asking = sees_shoe or net != 0 or staked == 0
        for spot in range(spots):
            state.stakes[spot] = stakes[spot]
            wagered[spot] += turnover[spot]
        return balance, dealt + coup, status

    return play


@lru_cache(maxsize=32)
def bettor_for(system: System, options: BettorOptions) -> Bettor:
    """Compile the bettor for a system. Only those of built-in systems are cached on disk."""
    compiled_system = compile_system(system)
    if options.spots > 1 or compiled_system.sees_shoe or compiled_system.stakes:
        play = _any_stakes(compiled_system, options)
    else:
        play = _one_stake(compiled_system, options)
    # Give each system its own cache file.
    play.__qualname__ += f".{compiled_system.next_stake.__module__}"
    bettor = compiled(play, cached=system.source is None, as_argument=True)
    bettor.compile(BETTOR)  # type: ignore[attr-defined]
    return bettor
