"""A trip's money: what the table takes of a stake asked for, and what that stake nets."""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, inlined
from baccarat.game.money import win_in_cents
from baccarat.simulation.trips.intrinsics import opaque, unlikely
from baccarat.simulation.trips.scoreboard import MARGIN

# A result is how a coup went for a bet: its payline's row in `TripState.pays`, then these two bits.
WON, LOST = 1, 2
STATUS_BITS, RESULT_BITS, SLOT_BITS = 2, 17, 10
GOING, RUINED, AT_GOAL, AT_STOP_LOSS, NEGATIVE = range(5)
_SLOTS = np.uint64(2**SLOT_BITS)
win = inlined(win_in_cents)


class Terms(NamedTuple):
    """Money is in cents."""

    bankroll: int
    unit: int
    minimum: int
    maximum: int
    goal: int
    floor: int  # The balance at which the stop-loss ends a trip.
    coups: int
    all_in: bool
    risk: int  # The worst loss is `risk` for each `per` staked.
    per: int


class TripState(NamedTuple):
    """A spot is where one stake goes: a bet, or whichever follows or opposes the last winner."""

    memory: Array
    pays: Array  # By payline: `payout_terms`, and then the bet's number.
    nets: Array  # Settlements lately worked out, all the keys and then their nets.
    limits: Array  # By spot: the minimum, the maximum and the risk.
    stakes: Array  # By spot, on the next coup.
    results: Array  # By spot and coup of this shoe.
    winners: Array  # By coup of this shoe.
    balances: Array  # Before each coup of this shoe.
    runs: Array  # For the scoreboard.


def new_trip_state(pays: Array, limits: Array, coups: int, longest_shoe: int) -> TripState:
    return TripState(
        memory=np.zeros(coups + 64, np.int64),
        pays=pays,
        nets=np.zeros(2 * 2**SLOT_BITS, np.int64),
        limits=limits,
        stakes=np.zeros(len(limits), np.int64),
        results=np.zeros((len(limits), longest_shoe), np.uint32),
        winners=np.zeros(longest_shoe, np.int8),
        balances=np.zeros(longest_shoe, np.int64),
        runs=np.zeros(MARGIN + longest_shoe, np.int64),
    )


@inlined
def bet_of(pays: Array, result: int) -> np.uint64:
    return np.uint64(pays[np.uint64(result >> STATUS_BITS), 4])


@inlined
def net_of(pays: Array, nets: Array, stake: int, result: int) -> int:
    """Systems return to the same few stakes, and recalling a net avoids a branch and a division."""
    key = stake << RESULT_BITS | result
    slot = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - SLOT_BITS)
    if unlikely(nets[slot] != key):
        net, row = 0, np.uint64(result >> STATUS_BITS)
        if result & (WON | LOST):
            net = win(stake, pays[row, 0], pays[row, 1], pays[row, 2], pays[row, 3])
        nets[slot], nets[slot + _SLOTS] = key, net
    return int(nets[slot + _SLOTS])


@inlined
def ending_at(balance: int, terms: Terms) -> int:
    """For a balance that has reached the goal or the floor."""
    if balance >= terms.goal:
        return AT_GOAL
    return RUINED if balance * terms.per < terms.minimum * terms.risk else AT_STOP_LOSS


@inlined
def place(stake: int, balance: int, terms: Terms, even: bool) -> tuple[int, int]:
    """What the table and the balance make of the stake asked for, and how the trip stands.

    `even` says that the worst loss is the stake. As a constant, it spares the loop a division.
    """
    if not even:
        balance = balance * terms.per // terms.risk  # The largest stake that it covers.
    if not unlikely((stake < terms.minimum) | (stake > terms.maximum) | (stake > balance)):
        return stake, GOING
    if stake < 0:
        return stake, NEGATIVE
    stake = min(max(stake, terms.minimum), terms.maximum) if stake else 0
    ruined = balance < terms.minimum or (stake > balance and not terms.all_in)
    return min(stake, balance), RUINED if ruined else GOING


@inlined
def place_each(
    asked: tuple[int, ...], balance: int, terms: Terms, limits: Array, stakes: Array, even: bool
) -> int:
    """Put a stake on each spot, within its own limits, and say how the trip stands."""
    beyond, needed, least, cover = 0, 0, 0, balance * terms.per
    for spot in range(len(asked)):
        stake = stakes[spot] = opaque(asked[spot])
        # Negative if the stake is, or if it is positive and outside the limits.
        beyond |= stake | (-stake & ((stake - limits[spot, 0]) | (limits[spot, 1] - stake)))
        needed += stake if even else stake * limits[spot, 2]
    have = balance if even else cover
    if not unlikely(beyond | (have - needed) | (have - terms.minimum * terms.risk) < 0):
        return GOING
    needed = 0
    for spot in range(len(asked)):
        stake = min(max(asked[spot], limits[spot, 0]), limits[spot, 1]) * (asked[spot] != 0)
        stakes[spot], least = stake, min(least, asked[spot])
        needed += stake * limits[spot, 2]
    if least < 0:
        stakes[0] = least
        return NEGATIVE
    if max(needed, terms.minimum * terms.risk) <= cover:
        return GOING
    standing = RUINED
    for spot in range(len(asked) if terms.all_in else 0):
        stake = min(stakes[spot], cover // limits[spot, 2])
        stakes[spot] = stake if stake >= limits[spot, 0] else 0
        cover -= stakes[spot] * limits[spot, 2]
        standing = GOING if stakes[spot] else standing
    return standing
