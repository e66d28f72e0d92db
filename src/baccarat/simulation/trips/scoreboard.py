"""What a system sees of the shoe: its results, its runs and the ask road.

Nothing here branches on a result, which the processor could not guess. What a system does not
read is never worked out, because the compiler drops it.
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
MARGIN = 1 + max(RUNS_BACK.values())  # Empty runs before the first, so looking back needs no test.


class DerivedRoad(NamedTuple):
    """A derived road's colours: 1 is red, -1 blue, and 0 no mark."""

    last: int
    if_player: int  # The next mark, should Player win.
    if_banker: int


class Scoreboard(NamedTuple):
    """This shoe so far. A winner is 0 for Player, 1 for Banker and 2 for a tie."""

    coups: int
    winners: Array
    runs: Array  # The lengths of the big road's runs, which ties do not break.
    last: int  # The side of the latest run, or -1.
    streak: int  # Its length.
    big_eye_boy: DerivedRoad
    small_road: DerivedRoad
    cockroach_pig: DerivedRoad


class RoadState(NamedTuple):
    """What is carried from coup to coup."""

    runs: int
    last: int
    streak: int
    derived: tuple[DerivedRoad, DerivedRoad, DerivedRoad]


@inlined
def no_marks() -> RoadState:
    blank = DerivedRoad(as_int64(0), as_int64(0), as_int64(0))
    return RoadState(as_int64(0), as_int64(NOBODY), as_int64(0), (blank, blank, blank))


@inlined
def _marked(road: DerivedRoad, winner: int, last: int, streak: int, beside: int) -> DerivedRoad:
    """The mark is the one that was asked. `beside` is the run that this road compares with."""
    mark = choose(winner == BANKER, road.if_banker, road.if_player)
    # Going on is blue only past the end of that run, and the other side gets the other colour.
    if_banker = choose(beside != 0, choose(as_int64(beside == streak) != last, RED, BLUE), 0)
    return DerivedRoad(choose(winner == TIE, road.last, mark), -if_banker, if_banker)


@inlined
def extended(marks: RoadState, lengths: Array, winner: int) -> RoadState:
    """After one more coup. `lengths` keeps the runs, behind `MARGIN` zeros."""
    decided = as_int64(winner != TIE)
    last = choose(winner != TIE, winner, marks.last)
    turned = last != marks.last
    runs, streak = marks.runs + turned, choose(turned, 0, marks.streak) + decided
    now = MARGIN + runs - 1
    eye, small, pig = marks.derived
    eye = _marked(eye, winner, last, streak, lengths[np.uint64(now - _BIG_EYE_BOY)])
    small = _marked(small, winner, last, streak, lengths[np.uint64(now - _SMALL_ROAD)])
    pig = _marked(pig, winner, last, streak, lengths[np.uint64(now - _COCKROACH_PIG)])
    lengths[np.uint64(now)] = streak  # Last, since loads may wait for its address.
    return RoadState(runs, last, streak, (eye, small, pig))


@inlined
def scoreboard(marks: RoadState, lengths: Array, winners: Array, coups: int) -> Scoreboard:
    runs, (eye, small, pig) = lengths[MARGIN : MARGIN + marks.runs], marks.derived
    return Scoreboard(coups, winners[:coups], runs, marks.last, marks.streak, eye, small, pig)
