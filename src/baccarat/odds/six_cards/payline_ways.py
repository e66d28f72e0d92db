"""Counts the ways of each line of a bet's `PaylineTables` in a given shoe, exactly."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import pairwise, product

import numpy as np

from baccarat.game.cards import RANKS, SUITS, Card
from baccarat.game.composition import sequences as orders_of
from baccarat.game.printed import Printed, most_from_shoe
from baccarat.odds.six_cards.payline_tables import PaylineTables
from baccarat.odds.six_cards.sequences import POSITIONS, UNDEALT, VALUES, Array, equal_ranks

_AT_ONCE = 20_000  # The sequences handled at once. Their weights take about 40 MB.


def by_rank(counts: Sequence[int]) -> list[int]:
    """Convert counts by value, by rank or by card into counts by rank.

    Counts by value do not tell the tens and courts apart, so these all count as tens.
    """
    if len(counts) == 10:
        return [*counts[1:], counts[0], 0, 0, 0]
    return [sum(counts[rank :: len(RANKS)]) for rank in range(len(RANKS))]


def _equal_runs(keys: Array) -> Iterator[tuple[int, int]]:
    """Yield the start and stop of each run of equal keys."""
    return pairwise([0, *(np.flatnonzero(np.diff(keys)) + 1).tolist(), len(keys)])


def _outer_by_row(one: Array, other: Array) -> Array:
    """Return the outer product of each row of `one` with that of `other`, flattened."""
    return (one[:, :, None] * other[:, None]).reshape(len(one), -1)


def _block_weights(
    shoe: Array, depletion: int, allowed: Array, printed: Sequence[Card | None]
) -> Array:
    """Return the ways to deal the cards of one block, indexed by their rank and by their suits.

    `allowed` and `printed` have an entry for each position in the block.
    """
    suits = np.array(list(product(range(len(SUITS)), repeat=len(allowed)))).T
    weights = np.ones((UNDEALT + 1, suits.shape[1]))
    from_shoe: list[int] = []
    for place, (suit, on_felt) in enumerate(zip(suits, printed, strict=True)):
        if on_felt:  # No bet can depend on a suit that is not printed, so any one will do.
            weights *= suit == SUITS.index(on_felt.suit or SUITS[0])
            continue
        gone = depletion * (suits[from_shoe] == suit).sum(axis=0)
        weights *= np.maximum(shoe[:, suit] - gone, 0) * allowed[place][:, suit]
        from_shoe.append(place)
    return weights


def _blocks_of(ranks: list[int]) -> list[list[int]]:
    """Group the positions into blocks of equal rank."""
    blocks: dict[int, list[int]] = {}
    for position, rank in enumerate(ranks):
        # Each card that is not dealt is a block by itself.
        blocks.setdefault(-1 - position if rank == UNDEALT else rank, []).append(position)
    return list(blocks.values())


def _in_halves(blocks: list[list[int]]) -> list[list[list[int]]]:
    """Share the blocks between two halves that have about as many positions."""
    halves: list[list[list[int]]] = [[], []]
    for block in sorted(blocks, key=len, reverse=True):
        min(halves, key=lambda half: sum(map(len, half))).append(block)
    return halves


def _deciding_positions(rows: Array) -> Array:
    """Return, for each row, the set of positions whose suit can change its line, as a bit mask."""
    sets = np.zeros(len(rows), np.int32)
    for position in range(POSITIONS):
        by_suit = rows.reshape(len(rows), len(SUITS) ** position, len(SUITS), -1)
        sets[(by_suit[:, :, 1:] != by_suit[:, :, :1]).any(axis=(1, 2, 3))] |= 1 << position
    return sets


def suit_ways(
    rows: Array,
    row_of: Array,
    ranks: Array,
    counts: Sequence[int],
    depletion: int,
    printed: Printed,
    allowed: Array | None = None,
) -> Iterator[tuple[int, Array, Array]]:
    """Yield (line, indices of some sequences, the ways in which each of those gives that line).

    `counts` are by card. `allowed[position, rank, suit]` is 0 for a card that is ruled out.

    The positions of a sequence that share a rank form a *block*. Cards in different blocks are
    different cards, so the ways of a pattern are the product of the ways of its blocks. The blocks
    are divided into two halves, which turns the sum over all patterns into the matrix product `left
    @ (table == line) @ right`. A block whose suits cannot change the line is left out of that
    product, and only multiplies it. The numbers stay below 2**53, so floats hold them exactly.
    """
    # Indexed by rank and suit. The extra rank is `UNDEALT`, which can happen in exactly one way.
    shoe = np.vstack([np.reshape(counts, (len(SUITS), -1)).T, [1, 0, 0, 0]])
    # If the shoe has equally many of every card, sequences with the same blocks have the same ways.
    is_uniform = allowed is None and len(set(counts)) == 1
    allowed = np.ones((POSITIONS, *shoe.shape)) if allowed is None else allowed
    # A uniform shoe has so few products that leaving blocks out of them would not pay.
    deciding = np.full(len(rows), 2**POSITIONS - 1) if is_uniform else _deciding_positions(rows)
    alike = equal_ranks(ranks) * 2**POSITIONS + deciding[row_of]
    order = np.lexsort((row_of, alike))
    lines_in = cache(lambda row: np.flatnonzero(np.bincount(rows[row])).tolist())
    on_felt = (*printed, None, None)

    @cache
    def weights_of(*block: int) -> Array:
        return _block_weights(shoe, depletion, allowed[list(block)], [on_felt[at] for at in block])

    for start, stop in _equal_runs(alike[order]) if len(order) else ():
        blocks, decide = _blocks_of(ranks[:, order[start]].tolist()), deciding[row_of[order[start]]]
        idle = [block for block in blocks if not any(decide >> at & 1 for at in block)]
        halves = _in_halves([block for block in blocks if block not in idle])
        axes = [position for part in (*halves, idle) for block in part for position in block]
        weights = {block[0]: weights_of(*block) for block in blocks}
        for begin in range(start, stop, _AT_ONCE):
            at = order[begin : min(stop, begin + _AT_ONCE)]
            some = at[:1] if is_uniform else at
            left, right = (
                reduce(
                    _outer_by_row,
                    (weights[b[0]][ranks[b[0], some]] for b in half),
                    np.ones((len(some), 1)),
                )
                for half in halves
            )
            for block in idle:
                left *= weights[block[0]].sum(axis=1)[ranks[block[0], some], None]
            for a, b in _equal_runs(row_of[at]):
                row, part = int(row_of[at[a]]), slice(None) if is_uniform else slice(a, b)
                table = rows[row].reshape([len(SUITS)] * POSITIONS).transpose(axes)
                table = table.reshape(left.shape[1], right.shape[1], -1)[:, :, 0]
                for line in lines_in(row):
                    yield line, at[a:b], (left[part] @ (table == line) * right[part]).sum(axis=1)


def orders_by_collection(tables: PaylineTables) -> Array:
    """Return how many orders of each collection of ranks give each line, whatever their suits.

    The result is indexed by line and collection. Sequences that depend on suits are left out.
    """
    sequences, width = tables.sequences, len(tables.sequences.collections)
    # Those sequences are counted in one extra line, which is then dropped.
    cells = np.minimum(tables.row_of, tables.lines, dtype=np.intp)
    cells *= width
    cells += sequences.collection
    orders = np.bincount(cells, sequences.orders, (tables.lines + 1) * width)
    return orders.reshape(-1, width)[:-1].astype(np.int64)


def _ways_by_collection(tables: PaylineTables, counts: tuple[int, ...], depletion: int) -> Array:
    """Return the ways to deal the cards that a coup takes from the shoe, by line and collection."""
    sequences, dealt = tables.sequences, tables.sequences.collections
    dtype = np.int64 if POSITIONS * sum(counts) ** POSITIONS < 2**63 else object
    falling = np.array(
        [[orders_of(n, k, depletion) for k in range(7)] for n in by_rank(counts)], dtype
    )
    ways = orders_by_collection(tables) * falling[np.arange(UNDEALT), dealt].prod(axis=1)
    if len(on_suits := np.flatnonzero(tables.row_of >= tables.lines)):
        ranks, found = sequences.ranks[:, on_suits], np.zeros(ways.shape)
        orders, collection = sequences.orders[on_suits], sequences.collection[on_suits]
        for line, at, weights in suit_ways(
            tables.rows, tables.row_of[on_suits], ranks, counts, depletion, sequences.printed
        ):
            np.add.at(found[line], collection[at], weights * orders[at])
        ways += found.astype(np.int64)
    return np.asarray(ways)


class CoupWays:
    """The ways of each line of some tables in one shoe."""

    def __init__(self, tables: PaylineTables, counts: tuple[int, ...], depletion: int) -> None:
        self._counts, self._depletion = counts, depletion
        self._collections = tables.sequences.collections
        self._longest = most_from_shoe(tables.sequences.printed)
        self._ways = _ways_by_collection(tables, counts, depletion)

    def _sum_with_unused(self, ways: Array, cards: int) -> list[int]:
        """Add up `ways[line, collection]` by line, with the cards that each coup leaves unused.

        Those come from a shoe that held `cards` cards before the coup.
        """
        lengths, sums = self._collections.sum(axis=1), [0] * len(ways)
        for unused in range(3):  # A coup has four, five or six cards.
            length = self._longest - unused
            orders = orders_of(cards - length * self._depletion, unused, self._depletion)
            by_line = ways.sum(axis=1, where=lengths == length, initial=0).tolist()
            sums = [total + orders * more for total, more in zip(sums, by_line, strict=True)]
        return sums

    def line_ways(self) -> list[int]:
        return self._sum_with_unused(self._ways, sum(self._counts))

    def ways_after_removal(self, value: int) -> list[int]:
        """Return each line's ways without one card of `value`, added up over all such cards.

        Nothing has to be counted again. If the shoe has n cards of that value, a coup that uses k
        of them can still be dealt without any one of the other n - k.
        """
        by_its_value = zip(by_rank(self._counts), VALUES, strict=False)
        held = sum(count for count, its in by_its_value if its == value)
        used = self._collections[:, VALUES[:-1] == value].sum(axis=1)
        cards = sum(self._counts) - 1
        before, lost = (self._sum_with_unused(w, cards) for w in (self._ways, self._ways * used))
        return [held * ways - fewer for ways, fewer in zip(before, lost, strict=True)]
