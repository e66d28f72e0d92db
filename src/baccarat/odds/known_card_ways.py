"""Counting the ways when something is known of the next cards."""

from collections.abc import Sequence

import numpy as np

from baccarat.game.bets import Bet
from baccarat.game.cards import RANKS, SUITS, Card
from baccarat.game.composition import Composition
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.six_cards.payline_tables import payline_tables_of, row_table
from baccarat.odds.six_cards.payline_ways import by_rank, suit_ways
from baccarat.odds.six_cards.sequences import POSITIONS, UNDEALT, Array, codes_of


class KnownCardWays:
    """Every six ranks that fit what is known, with their ways. An empty choice is any card."""

    def __init__(self, known: Sequence[Sequence[Card]], shoe: Composition) -> None:
        self._shoe, self._allowed = shoe, np.ones((POSITIONS, UNDEALT + 1, len(SUITS)))
        for allowed, cards in zip(self._allowed, known, strict=False):
            allowed[:] = not cards
            for card in cards:
                rank = RANKS.index("T" if shoe.ranks is None and not card.value else card.rank)
                allowed[rank, SUITS.index(card.suit) if card.suit else slice(None)] = 1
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
        held = np.array(counts, np.int64 if sum(counts) ** POSITIONS < 2**63 else object)
        ways = np.ones(len(self._codes), held.dtype)
        for position, rank in enumerate(self._ranks):
            ways *= held[rank] - self._shoe.depletion * (self._ranks[:position] == rank).sum(axis=0)
        return ways

    def _count_by_suit(self, counts: Sequence[int]) -> Array:
        ways, one_row = np.zeros(len(self._codes), np.int64), np.zeros((1, 4**POSITIONS), np.uint8)
        found = suit_ways(
            one_row, ways.copy(), self._ranks, counts, self._shoe.depletion, self._allowed
        )
        for _line, at, weights in found:
            ways[at] = weights
        return ways

    def _tally(self, keys: Array, ways: Array, size: int) -> Array:
        tally = np.zeros(size, ways.dtype)
        np.add.at(tally, keys, ways)
        return tally

    def by_code(self) -> dict[int, int]:
        return dict(enumerate(self._tally(self._codes, self._ways, 10_000).tolist()))

    def line_ways(self, bet: Bet) -> list[int]:
        tables = compile_bet(bet)
        if tables.by_code:
            lines = np.array(tables.by_code)[self._codes]
            return list(self._tally(lines, self._ways, len(tables.returns)).tolist())
        plan, ranks, opening, swaps = (
            payline_tables_of(bet),
            self._ranks.copy(),
            0,
            np.zeros(len(self._codes), int),
        )
        for hand, pairs in enumerate(
            plan.sequences.hands
        ):  # Each into the order that the plan has.
            numbers = np.full((UNDEALT, UNDEALT), -1)
            numbers[*pairs.T] = range(len(pairs))
            swapped = numbers[ranks[hand], ranks[hand + 2]] < 0
            ranks[hand:4:2] = np.where(swapped, ranks[hand:4:2][::-1], ranks[hand:4:2])
            opening = opening * len(pairs) + numbers[ranks[hand], ranks[hand + 2]]
            swaps |= swapped << hand
        row_of = row_table(plan)[opening, ranks[4], ranks[5]]
        plain = row_of < plan.lines
        tally = self._tally(row_of[plain], self._ways[plain], plan.lines)
        for swap, order in enumerate(([0, 1, 2, 3], [2, 1, 0, 3], [0, 3, 2, 1], [2, 3, 0, 1])):
            if (at := ~plain & (swaps == swap)).any():
                allowed, shoe = self._allowed[[*order, 4, 5]], self._shoe
                for line, _at, ways in suit_ways(
                    plan.rows, row_of[at], ranks[:, at], shoe.suits or (), shoe.depletion, allowed
                ):
                    tally[line] += ways.astype(np.int64).sum()
        return list(tally.tolist())
