"""Counts the ways of each line of a bet's `PaylineTables` in a given shoe, exactly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import pairwise, product

import numpy as np

from baccarat.game.bets import Bet, nets_per_stake
from baccarat.game.cards import RANKS, SUITS
from baccarat.game.composition import sequences as orders_of
from baccarat.game.drawing import Chart
from baccarat.odds.six_cards.payline_tables import PaylineTables, payline_tables_of
from baccarat.odds.six_cards.sequences import POSITIONS, UNDEALT, VALUES, Array, equal_ranks

_AT_ONCE = 20_000  # The sequences handled at once. Their weights take about 40 MB.
_LENGTHS = (4, 5, 6)  # The numbers of cards that a coup can use.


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


def _block_weights(shoe: Array, depletion: int, allowed: Array) -> Array:
    """Return the ways to deal the cards of one block, indexed by their rank and by their suits.

    `allowed` has an entry for each position in the block.
    """
    suits = np.array(list(product(range(len(SUITS)), repeat=len(allowed)))).T
    weights = np.ones((UNDEALT + 1, suits.shape[1]))
    for place, suit in enumerate(suits):
        gone = depletion * (suits[:place] == suit).sum(axis=0)
        weights *= np.maximum(shoe[:, suit] - gone, 0) * allowed[place][:, suit]
    return weights


def _blocks_in_halves(ranks: list[int]) -> list[list[list[int]]]:
    """Group the positions into blocks of equal rank, and share these between two even halves."""
    blocks: dict[int, list[int]] = {}
    for position, rank in enumerate(ranks):
        # Each card that is not dealt is a block by itself.
        blocks.setdefault(-1 - position if rank == UNDEALT else rank, []).append(position)
    halves: list[list[list[int]]] = [[], []]
    for block in sorted(blocks.values(), key=len, reverse=True):
        min(halves, key=lambda half: sum(map(len, half))).append(block)
    return halves


def suit_ways(
    rows: Array,
    row_of: Array,
    ranks: Array,
    counts: Sequence[int],
    depletion: int,
    allowed: Array | None = None,
) -> Iterator[tuple[int, Array, Array]]:
    """Yield (line, indices of some sequences, the ways in which each of those gives that line).

    `counts` are by card. `allowed[position, rank, suit]` is 0 for a card that is ruled out.

    The positions of a sequence that share a rank form a *block*. Cards in different blocks are
    different cards, so the ways of a pattern are the product of the ways of its blocks. The blocks
    are divided into two halves, which turns the sum over all patterns into the matrix product `left
    @ (table == line) @ right`. The numbers stay below 2**53, so floats hold them exactly.
    """
    # Indexed by rank and suit. The extra rank is `UNDEALT`, which can happen in exactly one way.
    shoe = np.vstack([np.reshape(counts, (len(SUITS), -1)).T, [1, 0, 0, 0]])
    # If the shoe has equally many of every card, sequences with the same blocks have the same ways.
    is_uniform = allowed is None and len(set(counts)) == 1
    allowed = np.ones((POSITIONS, *shoe.shape)) if allowed is None else allowed
    equal = equal_ranks(ranks)
    order = np.lexsort((row_of, equal))
    lines_in = cache(lambda row: np.flatnonzero(np.bincount(rows[row])).tolist())
    weights_of = cache(lambda *block: _block_weights(shoe, depletion, allowed[list(block)]))
    for start, stop in _equal_runs(equal[order]) if len(order) else ():
        halves = _blocks_in_halves(ranks[:, order[start]].tolist())
        blocks = [block for half in halves for block in half]
        axes = [position for block in blocks for position in block]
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
            for a, b in _equal_runs(row_of[at]):
                row, part = int(row_of[at[a]]), slice(None) if is_uniform else slice(a, b)
                table = rows[row].reshape([len(SUITS)] * POSITIONS).transpose(axes)
                table = table.reshape(left.shape[1], -1)
                for line in lines_in(row):
                    yield line, at[a:b], (left[part] @ (table == line) * right[part]).sum(axis=1)


def orders_by_collection(tables: PaylineTables) -> Array:
    """Return how many orders of each collection of ranks give each line, whatever their suits.

    The result is indexed by line and collection. Sequences that depend on suits are left out.
    """
    sequences, on_ranks = tables.sequences, tables.row_of < tables.lines
    width = len(sequences.collections)
    cells = tables.row_of[on_ranks].astype(np.int64) * width + sequences.collection[on_ranks]
    return (
        np.bincount(cells, sequences.orders[on_ranks], tables.lines * width)
        .reshape(-1, width)
        .astype(np.int64)
    )


def _ways_by_collection(tables: PaylineTables, counts: tuple[int, ...], depletion: int) -> Array:
    """Return the ways to deal a coup's own four, five or six cards, by line and collection."""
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
            tables.rows, tables.row_of[on_suits], ranks, counts, depletion
        ):
            np.add.at(found[line], collection[at], weights * orders[at])
        ways += found.astype(np.int64)
    return np.asarray(ways)


def _sum_by_length(tables: PaylineTables, ways: Array) -> dict[int, list[int]]:
    """Add up `ways[line, collection]` for each length of coup and each line."""
    lengths = tables.sequences.collections.sum(axis=1)
    return {n: ways.sum(axis=1, where=lengths == n, initial=0).tolist() for n in _LENGTHS}


def ways_by_length(
    tables: PaylineTables, counts: tuple[int, ...], depletion: int
) -> dict[int, list[int]]:
    """Return the ways to deal a coup's own cards, for each length of coup and each line."""
    return _sum_by_length(tables, _ways_by_collection(tables, counts, depletion))


@lru_cache(maxsize=4)
def _ways(bet: Bet, chart: Chart, counts: tuple[int, ...], depletion: int) -> Array:
    return _ways_by_collection(payline_tables_of(bet, chart), counts, depletion)


def line_ways(bet: Bet, chart: Chart, counts: tuple[int, ...], depletion: int) -> list[int]:
    """Return the ways of each of the bet's lines."""
    ways = _sum_by_length(payline_tables_of(bet, chart), _ways(bet, chart, counts, depletion))
    unused = {n: orders_of(sum(counts) - n * depletion, POSITIONS - n, depletion) for n in ways}
    return [sum(ways[n][line] * unused[n] for n in ways) for line in range(len(bet.lines) + 1)]


def value_after_removal(bet: Bet, chart: Chart, counts: tuple[int, ...], value: int) -> Fraction:
    """Return the bet's expected value after a random card of `value` is removed from the shoe.

    Nothing has to be counted again. If the shoe has n cards of that value, a coup that uses k of
    them keeps (n - k) / n of its ways on average.
    """
    held = sum(n for n, its in zip(by_rank(counts), VALUES, strict=False) if its == value)
    tables, ways = payline_tables_of(bet, chart), _ways(bet, chart, counts, 1)
    used = tables.sequences.collections[:, VALUES[:-1] == value].sum(axis=1)
    lost = _sum_by_length(tables, ways * used)
    terms = (
        pays * Fraction(held * before - fewer, held * orders_of(sum(counts) - 1, length))
        for length, lines in _sum_by_length(tables, ways).items()
        for pays, before, fewer in zip(nets_per_stake(bet), lines, lost[length], strict=True)
    )
    return sum(terms, Fraction(0))
