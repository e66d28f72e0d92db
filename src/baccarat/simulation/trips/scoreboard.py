"""What a system sees of the shoe: its results, its runs and the ask road.

Nothing here branches on a result, which the processor could not guess. What a system does not
read is never worked out, because the compiler drops it.
"""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, inlined, wide
from baccarat.game.drawing import Side
from baccarat.roads.boards import GAPS
from baccarat.simulation.engine.paylines import SIDES

PLAYER, BANKER, TIE = map(SIDES.index, (Side.PLAYER, Side.BANKER, Side.TIE))
NOBODY = -1
RED, BLUE = 1, -1
_BIG_EYE_BOY, _SMALL_ROAD, _COCKROACH_PIG = GAPS.values()
MARGIN = 2 + max(GAPS.values())  # Empty runs before the first, so looking back needs no test.


class Road(NamedTuple):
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
    big_eye_boy: Road
    small_road: Road
    cockroach_pig: Road


class BigRoad(NamedTuple):
    runs: int
    last: int
    streak: int


@inlined
def empty_road() -> BigRoad:
    return BigRoad(wide(0), wide(NOBODY), wide(0))


@inlined
def extended(road: BigRoad, lengths: Array, winner: int) -> BigRoad:
    """The road after one more coup. `lengths` keeps its runs, after `MARGIN` zeros."""
    decided = wide(winner != TIE)
    turned = decided & wide(winner != road.last)
    runs, streak = road.runs + turned, (road.streak & (turned - 1)) + decided
    lengths[np.uint64(MARGIN + runs - 1)] = streak
    return BigRoad(runs, road.last ^ ((road.last ^ winner) & -decided), streak)


@inlined
def _red_if(red: bool, earlier_run: int) -> int:
    return (2 * wide(red) - 1) & -wide(earlier_run != 0)


@inlined
def _derived(road: BigRoad, lengths: Array, gap: int) -> Road:
    now = MARGIN + road.runs - 1
    beside, before = lengths[np.uint64(now - gap)], lengths[np.uint64(now - 1 - gap)]
    at_the_top = -wide(road.streak == 1)
    top = _red_if(lengths[np.uint64(now - 1)] == before, before)
    last = (top & at_the_top) | (_red_if(beside != road.streak - 1, beside) & ~at_the_top)
    # The run going on and the run ending always get opposite colours.
    if_banker = _red_if((beside != road.streak) == (road.last == BANKER), beside)
    return Road(last, -if_banker, if_banker)


@inlined
def scoreboard(road: BigRoad, lengths: Array, winners: Array, coups: int) -> Scoreboard:
    return Scoreboard(
        coups,
        winners[:coups],
        lengths[MARGIN : MARGIN + road.runs],
        road.last,
        road.streak,
        _derived(road, lengths, _BIG_EYE_BOY),
        _derived(road, lengths, _SMALL_ROAD),
        _derived(road, lengths, _COCKROACH_PIG),
    )
