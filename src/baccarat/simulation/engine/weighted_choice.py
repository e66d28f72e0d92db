"""Chooses numbers at random by their weights, for 32 shoes at a time.

The 65,536 values of 16 random bits are shared among the numbers by weight, rounding down. That
leaves at most a few values over. When one of those is drawn, a second, slower choice is made by the
weights that the rounding took away, so that even the smallest weight gets its true chance.
"""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, inlined
from baccarat.compiled.simd import any_lane, fill, reinterpret, store, where
from baccarat.game.multipliers import Weights
from baccarat.simulation.engine.generator import GENERATORS, LANES, State, advance

_SHORT_VALUES = 2**16
_LEFT_OVER = _SHORT_VALUES - 1  # In place of a number, until the second choice is made.


class WeightedChoice(NamedTuple):
    """`Weights` in a form that compiled code can read."""

    numbers: Array
    # The number, or `_LEFT_OVER`, that the 16-bit values choose from each of `firsts` on.
    first_choices: Array
    firsts: Array
    remainder_ends: Array  # The cumulative weights of `numbers` in the second choice.
    long_bits: Array  # Scratch space for the second choice.


def weighted_choice(weights: Weights) -> WeightedChoice:
    numbers, given = np.array(weights, np.int64).T
    shares, remainders = np.divmod(given * _SHORT_VALUES, given.sum())
    shares = np.append(shares, _SHORT_VALUES - shares.sum())
    return WeightedChoice(
        numbers=numbers.astype(np.uint16),
        first_choices=np.append(numbers, _LEFT_OVER)[shares > 0].astype(np.uint16),
        firsts=(shares.cumsum() - shares)[shares > 0].astype(np.uint16),
        remainder_ends=remainders.cumsum().astype(np.uint64),
        long_bits=np.zeros(GENERATORS, np.uint64),
    )


@inlined
def _choose_again(state: State, choice: WeightedChoice) -> tuple[State, int]:
    """Make the second choice for one lane."""
    state, output = advance(state)
    store(choice.long_bits, 0, output)
    # The total is below 2**36, so the remainder of 64 bits is biased by under one part in 2**28.
    drawn, index = choice.long_bits[0] % choice.remainder_ends[-1], 0
    while drawn >= choice.remainder_ends[index]:
        index += 1
    return state, choice.numbers[index]


@inlined
def choose(state: State, choice: WeightedChoice, chosen: Array, size: int) -> State:
    """Fill the first `size` elements of `chosen`. The size must be a multiple of `LANES`."""
    numbers, firsts, cells = choice.first_choices, choice.firsts, chosen.flat
    for at in range(0, size, LANES):
        number = fill(numbers[0], LANES)
        if len(numbers) > 1:
            state, output = advance(state)
            bits = reinterpret(output, np.uint16)
            for index in range(1, len(numbers)):
                number = where(bits >= firsts[index], fill(numbers[index], LANES), number)
        store(chosen, at, number)
        if any_lane(number == _LEFT_OVER):
            for cell in range(at, at + LANES):
                if cells[cell] == _LEFT_OVER:
                    state, cells[cell] = _choose_again(state, choice)
    return state
