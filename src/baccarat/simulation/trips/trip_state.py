"""A trip's terms and working arrays, and the compiled functions that place and settle stakes."""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, inlined
from baccarat.game.money import win_in_cents
from baccarat.simulation.trips.intrinsics import opaque, unlikely
from baccarat.simulation.trips.scoreboard import MARGIN

# A result is `row << FLAG_BITS | flags`, where `row` is the deciding line's row in
# `TripState.pays`. The flags are WON, LOST, or neither for a push.
WON, LOST = 1, 2
FLAG_BITS = 2
RESULT_BITS = 17  # The room for a result in a key of the cache of nets.
SLOT_BITS = 10  # That cache has 2**SLOT_BITS slots.
# A trip's status. NEGATIVE_STAKE is an error: the system asked to stake less than nothing.
IN_PROGRESS, RUINED, AT_GOAL, AT_STOP_LOSS, NEGATIVE_STAKE = range(5)
_SLOTS = np.uint64(2**SLOT_BITS)
win = inlined(win_in_cents)


class Terms(NamedTuple):
    """The fixed conditions of a trip. Money is in cents."""

    bankroll: int
    unit: int
    minimum: int
    maximum: int
    goal: int
    floor: int  # The balance at which the stop-loss ends a trip.
    coups: int
    all_in: bool
    risk: int  # The worst possible loss is `stake * risk / per`.
    per: int


class TripState(NamedTuple):
    """The arrays that a bettor reads and writes while it plays a trip."""

    memory: Array  # The system's own integers.
    pays: Array  # A row for each line of each bet: its four `payout_terms`, then the bet's index.
    nets: Array  # The cache of `net_of`: first the key in each slot, and then the net in each.
    limits: Array  # For each spot: its minimum stake, its maximum stake and its `risk`.
    stakes: Array  # The stake on each spot for the next coup.
    results: Array  # The current shoe's results, indexed by spot and coup.
    winners: Array  # The winner of each coup in the current shoe.
    balances: Array  # The balance before each coup in the current shoe.
    runs: Array  # The scoreboard's run lengths.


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
    """Return the index of the bet that a result belongs to."""
    return np.uint64(pays[np.uint64(result >> FLAG_BITS), 4])


@inlined
def net_of(pays: Array, nets: Array, stake: int, result: int) -> int:
    """Return what a stake wins or loses on a result.

    Systems use the same few stakes again and again, so the nets are cached in a small hash table. A
    hit avoids a division and an unpredictable branch.
    """
    key = stake << RESULT_BITS | result
    # This is Fibonacci hashing: the constant is 2**64 divided by the golden ratio.
    slot = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - SLOT_BITS)
    if unlikely(nets[slot] != key):
        net, row = 0, np.uint64(result >> FLAG_BITS)
        if result & (WON | LOST):
            net = win(stake, pays[row, 0], pays[row, 1], pays[row, 2], pays[row, 3])
        nets[slot], nets[slot + _SLOTS] = key, net
    return int(nets[slot + _SLOTS])


@inlined
def ending_at(balance: int, terms: Terms) -> int:
    """Return the status of a trip whose balance has reached the goal or the floor."""
    if balance >= terms.goal:
        return AT_GOAL
    return RUINED if balance * terms.per < terms.minimum * terms.risk else AT_STOP_LOSS


@inlined
def place(stake: int, balance: int, terms: Terms, even: bool) -> tuple[int, int]:
    """Fit the requested stake to the limits and the balance. Return it and the trip's status.

    `even` means that the worst loss equals the stake. It is a compile-time constant, so the usual
    case needs no division.
    """
    if not even:
        balance = balance * terms.per // terms.risk  # The largest stake that the balance covers.
    if not unlikely((stake < terms.minimum) | (stake > terms.maximum) | (stake > balance)):
        return stake, IN_PROGRESS
    if stake < 0:
        return stake, NEGATIVE_STAKE
    stake = min(max(stake, terms.minimum), terms.maximum) if stake else 0
    ruined = balance < terms.minimum or (stake > balance and not terms.all_in)
    return min(stake, balance), RUINED if ruined else IN_PROGRESS


@inlined
def place_each(
    asked: tuple[int, ...], balance: int, terms: Terms, limits: Array, stakes: Array, even: bool
) -> int:
    """Fit each spot's requested stake to its limits, and return the trip's status.

    The stakes are written to `stakes`. The usual case, in which all are allowed and affordable, is
    detected with a single branch.
    """
    beyond, needed, least, cover = 0, 0, 0, balance * terms.per
    for spot in range(len(asked)):
        stake = stakes[spot] = opaque(asked[spot])
        # `beyond` turns negative if the stake is negative, or is positive and outside the limits.
        beyond |= stake | (-stake & ((stake - limits[spot, 0]) | (limits[spot, 1] - stake)))
        needed += stake if even else stake * limits[spot, 2]
    have = balance if even else cover
    if not unlikely(beyond | (have - needed) | (have - terms.minimum * terms.risk) < 0):
        return IN_PROGRESS
    needed = 0
    for spot in range(len(asked)):
        stake = min(max(asked[spot], limits[spot, 0]), limits[spot, 1]) * (asked[spot] != 0)
        stakes[spot], least = stake, min(least, asked[spot])
        needed += stake * limits[spot, 2]
    if least < 0:
        stakes[0] = least
        return NEGATIVE_STAKE
    if max(needed, terms.minimum * terms.risk) <= cover:
        return IN_PROGRESS
    status = RUINED
    # When going all in, pay for the stakes in order for as long as the balance lasts.
    for spot in range(len(asked) if terms.all_in else 0):
        stake = min(stakes[spot], cover // limits[spot, 2])
        stakes[spot] = stake if stake >= limits[spot, 0] else 0
        cover -= stakes[spot] * limits[spot, 2]
        status = IN_PROGRESS if stakes[spot] else status
    return status
