"""Counts the ways when something is known of the next coup's cards."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from baccarat.game.cards import RANKS, SUITS, Card
from baccarat.game.composition import Composition
from baccarat.game.printed import Printed
from baccarat.odds.six_cards.payline_tables import PaylineTables, row_table
from baccarat.odds.six_cards.payline_ways import by_rank, suit_ways
from baccarat.odds.six_cards.sequences import POSITIONS, UNDEALT, Array, codes_of, starts_in

# The first four positions after swapping the cards of neither hand, Player's, Banker's and both.
_ORDER_AFTER_SWAP = ([0, 1, 2, 3], [2, 1, 0, 3], [0, 3, 2, 1], [2, 3, 0, 1])


class KnownCardWays:
    """Lists every sequence of six ranks that fits the known cards, with its ways in the shoe."""

    def __init__(
        self, known: Sequence[Sequence[Card]], shoe: Composition, printed: Printed
    ) -> None:
        self._printed = printed
        # `_allowed[position, rank, suit]` is 1 if that card may be at that position, and otherwise
        # 0.
        self._shoe, self._allowed = shoe, np.ones((POSITIONS, UNDEALT + 1, len(SUITS)))
        for allowed, cards in zip(self._allowed, known, strict=False):
            allowed[:] = not cards
            for card in cards:
                rank = RANKS.index("T" if shoe.ranks is None and not card.value else card.rank)
                allowed[rank, SUITS.index(card.suit) if card.suit else slice(None)] = 1
        for allowed, on_felt in zip(self._allowed, printed, strict=False):
            if on_felt:
                allowed[:] = 0
                allowed[RANKS.index(on_felt.rank)] = 1
        choices = [
            np.flatnonzero(one[:UNDEALT].any(axis=1)).astype(np.int8) for one in self._allowed
        ]
        self._ranks = np.array(np.meshgrid(*choices, indexing="ij")).reshape(POSITIONS, -1)
        self._codes = codes_of(self._ranks)
        if shoe.suits and any(card.suit for cards in known for card in cards):
            self._ways = self._count_by_suit(shoe.suits)
        else:
            self._ways = self._count_by_rank(by_rank(shoe.ranks or shoe.values))

    def _count_by_rank(self, counts: list[int]) -> Array:
        """Return the ways of each sequence, when no known card has a suit that matters."""
        held = np.array(counts, np.int64 if sum(counts) ** POSITIONS < 2**63 else object)
        ways = np.ones(len(self._codes), held.dtype)
        from_shoe = self._ranks[[card is None for card in (*self._printed, None, None)]]
        for position, rank in enumerate(from_shoe):
            ways *= held[rank] - self._shoe.depletion * (from_shoe[:position] == rank).sum(axis=0)
        return ways

    def _count_by_suit(self, counts: Sequence[int]) -> Array:
        """Return the ways of each sequence, counting only the suits that are allowed."""
        ways, one_row = np.zeros(len(self._codes), np.int64), np.zeros((1, 4**POSITIONS), np.uint8)
        depletion, printed = self._shoe.depletion, self._printed
        found = suit_ways(
            one_row, ways.copy(), self._ranks, counts, depletion, printed, self._allowed
        )
        for _line, at, weights in found:
            ways[at] = weights
        return ways

    def _tally(self, keys: Array, ways: Array, size: int) -> Array:
        """Add up `ways` by their `keys`, which are below `size`."""
        tally = np.zeros(size, ways.dtype)
        np.add.at(tally, keys, ways)
        return tally

    @cached_property
    def by_code(self) -> dict[int, int]:
        """Return the ways of each coup code."""
        return dict(enumerate(self._tally(self._codes, self._ways, 10_000).tolist()))

    def line_ways(
        self, tables: PaylineTables, situations: Collection[tuple[int, int]]
    ) -> list[int]:
        """Return the ways of each line, on the coups that start with `situations` if it has any."""
        counts, depletion = self._shoe.suits or (), self._shoe.depletion
        wanted = starts_in(self._codes, situations) if situations else slice(None)
        ranks, opening, swaps = _reordered_for(tables, self._ranks[:, wanted])
        row_of = row_table(tables)[opening, ranks[4], ranks[5]]
        on_ranks = row_of < tables.lines
        tally = self._tally(row_of[on_ranks], self._ways[wanted][on_ranks], tables.lines)
        # Where the suits decide, the allowed suits must be swapped as the ranks were.
        for swap, order in enumerate(_ORDER_AFTER_SWAP):
            if (at := ~on_ranks & (swaps == swap)).any():
                allowed = self._allowed[[*order, 4, 5]]
                for line, _at, ways in suit_ways(
                    tables.rows, row_of[at], ranks[:, at], counts, depletion, self._printed, allowed
                ):
                    tally[line] += ways.astype(np.int64).sum()
        return list(tally.tolist())


def _reordered_for(tables: PaylineTables, as_dealt: Array) -> tuple[Array, Array, Array]:
    """Put each hand's first two ranks in the order in which `tables` lists them.

    Return the reordered ranks, the index of each sequence's opening, and which hands were
    swapped: bit 0 for Player and bit 1 for Banker.
    """
    ranks = as_dealt.copy()
    opening, swaps = np.zeros((2, ranks.shape[1]), int)
    for hand, pairs in enumerate(tables.sequences.hands):
        numbers = np.full((UNDEALT, UNDEALT), -1)
        numbers[*pairs.T] = range(len(pairs))
        swapped = numbers[ranks[hand], ranks[hand + 2]] < 0
        ranks[hand:4:2] = np.where(swapped, ranks[hand:4:2][::-1], ranks[hand:4:2])
        opening = opening * len(pairs) + numbers[ranks[hand], ranks[hand + 2]]
        swaps |= swapped << hand
    return ranks, opening, swaps
