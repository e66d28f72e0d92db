"""The scoreboard that a system can look at: the shoe's winners, its runs and the derived roads.

Nothing here branches on a coup's winner, because the processor would often mispredict it. It is all
inlined into the bettor, so the compiler removes whatever a system does not read.
"""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, as_int64, inlined
from baccarat.game.drawing import Side
from baccarat.roads.cells import RUNS_BACK
from baccarat.simulation.engine.paylines import SIDES
from baccarat.simulation.trips.intrinsics import choose

PLAYER, BANKER, TIE = map(SIDES.index, (Side.PLAYER, Side.BANKER, Side.TIE))
NOBODY = -1
RED, BLUE = 1, -1
_BIG_EYE_BOY, _SMALL_ROAD, _COCKROACH_PIG = RUNS_BACK.values()
# The run lengths start with this many zeros, so that looking back needs no bounds check.
MARGIN = 1 + max(RUNS_BACK.values())


class DerivedRoad(NamedTuple):
    """The colours of a derived road's marks: 1 is red, -1 is blue, and 0 means no mark."""

    last: int
    if_player: int  # The mark that would be added if Player won the next coup.
    if_banker: int


class Scoreboard(NamedTuple):
    """The coups of this shoe so far. A winner is 0 for Player, 1 for Banker and 2 for a tie."""

    coups: int
    winners: Array
    runs: Array  # The lengths of the big road's runs, which ties do not break.
    last: int  # The side of the latest run, or -1 before the first.
    streak: int  # The length of the latest run.
    big_eye_boy: DerivedRoad
    small_road: DerivedRoad
    cockroach_pig: DerivedRoad


class RoadState(NamedTuple):
    """What the bettor keeps from one coup to the next in order to build a `Scoreboard`."""

    runs: int
    last: int
    streak: int
    derived: tuple[DerivedRoad, DerivedRoad, DerivedRoad]


@inlined
def empty_roads() -> RoadState:
    blank = DerivedRoad(as_int64(0), as_int64(0), as_int64(0))
    return RoadState(as_int64(0), as_int64(NOBODY), as_int64(0), (blank, blank, blank))


@inlined
def _road_after(
    road: DerivedRoad, winner: int, last: int, streak: int, earlier_run: int
) -> DerivedRoad:
    """Return a derived road after a coup that `winner` won.

    `last` and `streak` describe the latest run, including this coup. `earlier_run` is the length of
    the run that this road compares it with.
    """
    mark = choose(winner == BANKER, road.if_banker, road.if_player)
    # Continuing the run is blue if it is now exactly as long as the earlier run, and otherwise red.
    # A win for the other side gets the opposite colour. `last` is 1 if the run is Banker's.
    if_banker = choose(
        earlier_run != 0, choose(as_int64(earlier_run == streak) != last, RED, BLUE), 0
    )
    return DerivedRoad(choose(winner == TIE, road.last, mark), -if_banker, if_banker)


@inlined
def after_coup(roads: RoadState, lengths: Array, winner: int) -> RoadState:
    """Return the state after one more coup, and update the run lengths in `lengths`."""
    decided = as_int64(winner != TIE)
    last = choose(winner != TIE, winner, roads.last)
    turned = last != roads.last
    runs, streak = roads.runs + turned, choose(turned, 0, roads.streak) + decided
    now = MARGIN + runs - 1
    eye, small, pig = roads.derived
    eye = _road_after(eye, winner, last, streak, lengths[np.uint64(now - _BIG_EYE_BOY)])
    small = _road_after(small, winner, last, streak, lengths[np.uint64(now - _SMALL_ROAD)])
    pig = _road_after(pig, winner, last, streak, lengths[np.uint64(now - _COCKROACH_PIG)])
    # Write this last, because reads that follow a write may have to wait for its address.
    lengths[np.uint64(now)] = streak
    return RoadState(runs, last, streak, (eye, small, pig))


@inlined
def scoreboard(roads: RoadState, lengths: Array, winners: Array, coups: int) -> Scoreboard:
    runs, (eye, small, pig) = lengths[MARGIN : MARGIN + roads.runs], roads.derived
    return Scoreboard(coups, winners[:coups], runs, roads.last, roads.streak, eye, small, pig)
