"""Shuffles the cards of one value in 32 shoes at once, without swapping any.

This is the Fisher-Yates shuffle: step n swaps slot n with a random slot from n on, its *pick*. Each
shoe picks another slot, so the swaps would have to be made one shoe at a time. Instead, the card
that ends in slot n is traced backwards. Before step n it was in that step's pick. If an earlier
step picked the slot that it was in, it came from that step's own slot. This takes more operations,
but each is done for all the shoes together.
"""

import numpy as np

from baccarat.compiled import Array, inlined, unsigned
from baccarat.compiled.simd import Simd, convert, fill, load, store, where
from baccarat.simulation.engine.generator import LANES, load_state, random_below, store_state


@inlined
def _before(slot: Simd, pick: Simd, step: Simd) -> Simd:
    """Return where the card in `slot` was before an earlier `step`, which picked `pick`."""
    return where(slot == pick, step, slot)


@inlined
def shuffle(stream: Array, cards: int, reject_below: Array, origins: Array) -> None:
    """Set `origins[slot, lane]` to the slot that the card came from, for the first `cards` slots.

    `origins` holds bytes, which is enough for the tens of the largest shoe.
    """
    state = load_state(stream)
    for slot in range(cards):
        left = cards - slot
        state, drawn = random_below(
            state, fill(np.uint16(left), LANES), reject_below[unsigned(left)]
        )
        store(origins, slot * LANES, convert(drawn + slot, np.uint8))
    store_state(stream, state)  # This frees its registers for the tracing.
    # The last slots come first, because they need the picks of the earlier ones. Four are traced
    # together to save loads. There are four suits, so `cards` is a multiple of four.
    for first in range(cards - 4, -1, -4):
        at, step = first * LANES, fill(np.uint8(first), LANES)
        a, b = load(origins, at, LANES), load(origins, at + LANES, LANES)
        c, d = load(origins, at + 2 * LANES, LANES), load(origins, at + 3 * LANES, LANES)
        d = _before(d, c, step + 2)
        c, d = _before(c, b, step + 1), _before(d, b, step + 1)
        b, c, d = _before(b, a, step), _before(c, a, step), _before(d, a, step)
        for earlier in range(at - LANES, -1, -LANES):
            pick, step = load(origins, earlier, LANES), step - 1
            a, b = _before(a, pick, step), _before(b, pick, step)
            c, d = _before(c, pick, step), _before(d, pick, step)
        store(origins, at, a)
        store(origins, at + LANES, b)
        store(origins, at + 2 * LANES, c)
        store(origins, at + 3 * LANES, d)
