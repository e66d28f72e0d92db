"""Completes the multipliers of simulated coups, for a history.

The kernel decides only which of a coup's own cards were drawn. The rest of the drawn cards are
chosen here, from those that the coup does not hold. They change no win.
"""

import numpy as np

from baccarat.compiled import Array
from baccarat.game.cards import DECK
from baccarat.game.multipliers import Drawn, Multipliers
from baccarat.simulation.engine.dealer import OTHER_CARDS_STREAM, Block
from baccarat.simulation.engine.multipliers import NOT_DRAWN, PLACES, draw_multipliers, new_draws


class DrawnCards:
    """The multipliers of a chunk's coups. The shoes must be taken in order."""

    def __init__(self, rule: Multipliers, block: Block, seed: int, chunk: int) -> None:
        self._block, self._draws = block, new_draws(rule, block, seed, chunk)
        self._values, weights = np.array(rule.values, np.uint64).T
        self._ends = weights.cumsum()
        # NumPy keeps a bit generator's raw numbers the same in every version, unlike its shuffles.
        key = (0, chunk, OTHER_CARDS_STREAM)
        self._random = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=key)).random_raw

    def draw_block(self) -> None:
        """Draw for the block that was just dealt, exactly as the kernel does."""
        draw_multipliers(self._block, int(self._block.coups.max()), self._draws)

    def by_place(self, lane: int) -> Array:
        """Return the multipliers of a shoe's cards, by coup and place."""
        return self._draws.by_place[: self._block.coups[lane], :, lane]

    def of_shoe(self, lane: int) -> list[Drawn]:
        """Return all the drawn cards of each coup in a shoe, in the order of `DECK`."""
        block, own = self._block, self.by_place(lane)
        starts = block.coup_starts[: len(own) + 1, lane]
        coups, places = np.nonzero(np.arange(PLACES) < np.diff(starts)[:, None])
        cards, shape = block.coup_cards[starts[coups] + places, lane], (len(own), len(DECK))
        chosen = np.searchsorted(self._ends, self._random(shape) % self._ends[-1], "right")
        values = self._values[chosen]
        values[coups, cards] = own[coups, places]
        # Sort the cards so that the drawn ones come first. The coup's own go to either end, and the
        # others are in random order between them.
        keys = 1 + (self._random(shape) >> np.uint64(2)).astype(np.int64)
        keys[coups, cards] = np.where(own[coups, places] == NOT_DRAWN, np.iinfo(np.int64).max, 0)
        counts = self._draws.counts[: len(own), lane]
        rows = zip(keys.argsort().tolist(), counts.tolist(), values.tolist(), strict=True)
        return [
            tuple([(DECK[card], multipliers[card]) for card in sorted(order[:count])])
            for order, count, multipliers in rows
        ]
