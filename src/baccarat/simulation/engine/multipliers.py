"""Draws the multipliers of a block's coups, from a random stream of their own.

A table draws some of the 52 different cards for each coup, but a win depends only on the coup's own
cards. So only these are decided here. Each of the coup's six *places* is treated as a different
card, which is among the drawn ones with the chance that is left after the places before it. A place
that repeats an earlier card then takes that card's multiplier instead. A history needs the other
drawn cards too, and `flat.drawn_cards` adds them.
"""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, as_int64, compiled, inlined, unsigned
from baccarat.compiled.simd import fill, load, store, where
from baccarat.game.cards import DECK
from baccarat.game.multipliers import Multipliers
from baccarat.simulation.engine.dealer import MULTIPLIER_STREAM, Block
from baccarat.simulation.engine.generator import (
    LANES,
    load_state,
    new_stream,
    random_below,
    rejection_thresholds,
    store_state,
)
from baccarat.simulation.engine.weighted_choice import WeightedChoice, choose, weighted_choice

PLACES = 6
NOT_DRAWN = 0  # In place of a multiplier.
_CARDS = len(DECK)
_REJECT_BELOW = rejection_thresholds(_CARDS)
_GAP_BITS = 3
_GAP_MASK = 2**_GAP_BITS - 1


class MultiplierDraws(NamedTuple):
    """A table's rule for multipliers, and what it drew for the coups of the current block.

    A card's *gap* is how far back the nearest identical card is, or 0 if none of the five before it
    is identical.
    """

    how_many: WeightedChoice
    values: WeightedChoice
    stream: Array
    counts: Array  # By coup and lane: how many of the 52 cards were drawn.
    by_place: Array  # By coup, place in dealing order and lane: the multiplier, or `NOT_DRAWN`.
    # Like `Block.coup_cards`: the gaps of the next five cards, with the last in the lowest bits.
    gaps: Array
    coup_gaps: Array  # By coup and lane: the entry of `gaps` for the coup's first card.


def new_draws(rule: Multipliers, block: Block, seed: int, chunk: int) -> MultiplierDraws:
    """Allocate the draws for `block`, and seed them for a chunk."""
    return MultiplierDraws(
        how_many=weighted_choice(rule.cards),
        values=weighted_choice(rule.values),
        stream=new_stream(seed, 0, chunk, MULTIPLIER_STREAM),
        counts=aligned(block.kinds.shape, np.uint16),
        by_place=aligned((len(block.kinds), PLACES, LANES), np.uint16),
        gaps=aligned(block.coup_cards.shape, np.uint16),
        coup_gaps=aligned(block.kinds.shape, np.uint16),
    )


@inlined
def _find_gaps(block: Block, rows: int, draws: MultiplierDraws) -> None:
    """Fill `gaps`, and the first `rows` of `coup_gaps`."""
    cards, window = block.coup_cards, fill(np.uint16(0), LANES)
    for position in range(1, len(cards)):
        card, gap = load(cards, position * LANES, LANES), fill(np.uint16(0), LANES)
        for back in range(PLACES - 1, 0, -1):
            # Near the front this compares with the first card again, which a nearer gap overrides.
            earlier = load(cards, max(position - back, 0) * LANES, LANES)
            gap = where(card == earlier, fill(np.uint16(back), LANES), gap)
        window = window << _GAP_BITS | gap
        store(draws.gaps, max(position - (PLACES - 1), 0) * LANES, window)
    gaps, starts, found = draws.gaps.flat, block.coup_starts.flat, draws.coup_gaps.flat
    for row in range(0, rows * LANES, LANES):
        for lane in range(LANES):
            start = as_int64(starts[unsigned(row + lane)])
            found[unsigned(row + lane)] = gaps[unsigned(start * LANES + lane)]


@compiled
def draw_multipliers(block: Block, rows: int, draws: MultiplierDraws) -> None:
    """Fill the first `rows` of `counts` and `by_place`. Call `add_ranks_and_suits` first."""
    _find_gaps(block, rows, draws)
    state, by_place = load_state(draws.stream), draws.by_place
    state = choose(state, draws.how_many, draws.counts, rows * LANES)
    state = choose(state, draws.values, by_place, rows * PLACES * LANES)
    for row in range(rows):
        left = load(draws.counts, row * LANES, LANES)
        gaps = load(draws.coup_gaps, row * LANES, LANES)
        for place in range(PLACES):
            undecided, at = _CARDS - place, (row * PLACES + place) * LANES
            state, number = random_below(
                state, fill(np.uint16(undecided), LANES), _REJECT_BELOW[undecided]
            )
            multiplier = where(number < left, load(by_place, at, LANES), NOT_DRAWN)
            left = where(number < left, left - 1, left)
            gap = gaps >> _GAP_BITS * (PLACES - 1 - place) & _GAP_MASK
            for back in range(1, place + 1):
                earlier = load(by_place, at - back * LANES, LANES)
                multiplier = where(gap == back, earlier, multiplier)
            store(by_place, at, multiplier)
    store_state(draws.stream, state)
