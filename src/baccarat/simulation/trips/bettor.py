"""The hot loop of a trip: settle a stake, then ask the system for the next.

It is compiled anew around each system, because calling one through a pointer would take as long
as all the rest.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numba
import numpy as np
from numba import types

from baccarat.compiled import Array, compiled, inlined, wide
from baccarat.game.money import win_in_cents
from baccarat.simulation.trips.staking import TRIP, System, Trip, compile_system

WON, LOST = 1, 2
GOING, RUINED, AT_GOAL, NEGATIVE = range(4)
NOT_ASKED = -1
RESULT_BITS, SLOT_BITS = 12, 10
win = inlined(win_in_cents)


class Terms(NamedTuple):
    """Money is in cents."""

    bankroll: int
    unit: int
    minimum: int
    maximum: int
    goal: int
    coups: int
    all_in: bool
    risk: int  # The worst loss is `risk` for each `per` staked.
    per: int


class Purse(NamedTuple):
    record: Array  # One `Trip`.
    memory: Array
    pays: Array  # By result: `payout_terms`.
    nets: Array  # Settlements lately worked out, as key and net.


def new_purse(pays: Array, coups: int) -> Purse:
    memory, nets = np.zeros(coups + 64, np.int64), np.zeros(2 * 2**SLOT_BITS, np.int64)
    return Purse(np.zeros(1, TRIP), memory, pays, nets)


# (terms, purse, wagered by bet, results, stake, coups dealt) -> (stake, coups dealt, standing)
Bettor: TypeAlias = Callable[[Terms, Purse, Array, Array, int, int], tuple[int, int, int]]
BETTOR = types.UniTuple(types.int64, 3)(
    numba.typeof(Terms(0, 0, 0, 0, 0, 0, False, 1, 1)),
    numba.typeof(new_purse(np.zeros((2, 4), np.int64), 0)),
    types.int64[::1],
    types.uint16[::1],
    types.int64,
    types.int64,
)


def result_of(bet: int, line: int, status: int) -> int:
    """How a coup went for a bet, in one number."""
    return line << 4 | bet << 2 | status


@inlined
def _net(pays: Array, nets: Array, stake: int, result: int) -> int:
    """Systems return to the same few stakes, and recalling a net avoids a branch and a division."""
    key = stake << RESULT_BITS | result
    slot = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - SLOT_BITS)
    slot += slot
    if nets[slot] != key:
        net = 0
        if result & (WON | LOST):
            net = win(stake, pays[result, 0], pays[result, 1], pays[result, 2], pays[result, 3])
        nets[slot], nets[slot + np.uint64(1)] = key, net
    return int(nets[slot + np.uint64(1)])


@inlined
def _place(stake: int, balance: int, terms: Terms) -> tuple[int, int]:
    """What the table and the balance make of the stake asked for, and how the trip stands."""
    if terms.risk != terms.per:
        balance = balance * terms.per // terms.risk  # The largest stake that it covers.
    if (stake >= terms.minimum) & (stake <= min(terms.maximum, balance)):
        return stake, GOING
    if stake < 0:
        return stake, NEGATIVE
    stake = min(max(stake, terms.minimum), terms.maximum) if stake else 0
    ruined = balance < terms.minimum or (stake > balance and not terms.all_in)
    return min(stake, balance), RUINED if ruined else GOING


@lru_cache(maxsize=32)
def bettor_for(system: System) -> Bettor:
    next_stake = compile_system(system)

    def play(
        terms: Terms, purse: Purse, wagered: Array, results: Array, stake: int, dealt: int
    ) -> tuple[int, int, int]:
        trip: Trip = purse.record[0]
        balance, standing = trip.balance, GOING
        if stake == NOT_ASKED:
            stake, standing = _place(wide(next_stake(trip, purse.memory)), balance, terms)
        for coup in range(len(results) if standing == GOING else 0):
            result = wide(results[coup])
            wagered[np.uint64(result >> 2 & 3)] += stake
            dealt += 1
            if stake and not result & (WON | LOST):
                continue  # A push: the stake stays.
            net = _net(purse.pays, purse.nets, stake, result)
            balance += net
            trip.balance, trip.coups, trip.stake, trip.net = balance, dealt, stake, net
            staked = result if stake else 0
            trip.won, trip.lost = (staked & WON) != 0, (staked & LOST) != 0
            if balance >= terms.goal:
                return 0, dealt, AT_GOAL
            stake, standing = _place(wide(next_stake(trip, purse.memory)), balance, terms)
            if standing != GOING:
                break
        return stake, dealt, standing

    play.__qualname__ += f".{next_stake.__module__}"  # Names the cache file.
    bettor = compiled(play, cached=system.source is None)
    bettor.compile(BETTOR)  # type: ignore[attr-defined]
    return bettor
