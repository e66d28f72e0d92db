"""Counting the ways of a `PaylineTables` in a shoe, in integers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import pairwise, product

import numpy as np

from baccarat.game.bets import Bet, nets_per_stake
from baccarat.game.cards import RANKS, SUITS
from baccarat.game.composition import sequences as orders_of
from baccarat.odds.six_cards.payline_tables import PaylineTables, payline_tables_of
from baccarat.odds.six_cards.sequences import POSITIONS, UNDEALT, VALUES, Array, equal_ranks

_AT_ONCE = 20_000  # Sequences, whose weights then take some 40 MB.
_LENGTHS = (4, 5, 6)


def by_rank(counts: Sequence[int]) -> list[int]:
    """From counts by value, by rank or by card. By value, all tens and courts are one rank."""
    if len(counts) == 10:
        return [*counts[1:], counts[0], 0, 0, 0]
    return [sum(counts[rank :: len(RANKS)]) for rank in range(len(RANKS))]


def _stretches(keys: Array) -> Iterator[tuple[int, int]]:
    return pairwise([0, *(np.flatnonzero(np.diff(keys)) + 1).tolist(), len(keys)])


def _outer(one: Array, other: Array) -> Array:
    return (one[:, :, None] * other[:, None]).reshape(len(one), -1)


def _block_weights(shoe: Array, depletion: int, allowed: Array) -> Array:
    """By rank and pattern: the ways to fill some positions, all with that rank."""
    suits = np.array(list(product(range(len(SUITS)), repeat=len(allowed)))).T
    weights = np.ones((UNDEALT + 1, suits.shape[1]))
    for place, suit in enumerate(suits):
        gone = depletion * (suits[:place] == suit).sum(axis=0)
        weights *= np.maximum(shoe[:, suit] - gone, 0) * allowed[place][:, suit]
    return weights


def suit_ways(
    rows: Array,
    row_of: Array,
    ranks: Array,
    counts: Sequence[int],
    depletion: int,
    allowed: Array | None = None,
) -> Iterator[tuple[int, Array, Array]]:
    """Paylines, each with some of the sequences and their ways for it.

    Where the same positions share a rank, a pattern's weight is a product of two halves, so a
    payline's ways are a product of matrices. They stay below 2**53, and so are exact as floats.
    `allowed` rules cards out, by position, rank and suit.
    """
    shoe = np.vstack([np.reshape(counts, (len(SUITS), -1)).T, [1, 0, 0, 0]])
    is_even = allowed is None and len(set(counts)) == 1
    allowed = np.ones((POSITIONS, *shoe.shape)) if allowed is None else allowed
    equal = equal_ranks(ranks)
    order = np.lexsort((row_of, equal))
    lines_in = lru_cache(maxsize=None)(lambda row: np.flatnonzero(np.bincount(rows[row])).tolist())
    for start, stop in _stretches(equal[order]) if len(order) else ():
        first, blocks = ranks[:, order[start]].tolist(), dict[int, list[int]]()
        for position, rank in enumerate(first):
            blocks.setdefault(-1 - position if rank == UNDEALT else rank, []).append(position)
        halves: list[list[list[int]]] = [[], []]
        for block in sorted(blocks.values(), key=len, reverse=True):
            min(halves, key=lambda half: sum(map(len, half))).append(block)
        axes = [position for half in halves for block in half for position in block]
        weights = {b[0]: _block_weights(shoe, depletion, allowed[b]) for b in blocks.values()}
        for begin in range(start, stop, _AT_ONCE):
            at = order[begin : min(stop, begin + _AT_ONCE)]
            some = at[:1] if is_even else at
            left, right = (
                reduce(
                    _outer,
                    (weights[b[0]][ranks[b[0], some]] for b in half),
                    np.ones((len(some), 1)),
                )
                for half in halves
            )
            for a, b in _stretches(row_of[at]):
                row, part = int(row_of[at[a]]), slice(None) if is_even else slice(a, b)
                table = rows[row].reshape([len(SUITS)] * POSITIONS).transpose(axes)
                table = table.reshape(left.shape[1], -1)
                for line in lines_in(row):
                    yield line, at[a:b], (left[part] @ (table == line) * right[part]).sum(axis=1)


def orders_by_collection(plan: PaylineTables) -> Array:
    """By payline and collection of ranks: its orders that give that line whatever their suits."""
    sequences, plain = plan.sequences, plan.row_of < plan.lines
    width = len(sequences.collections)
    cells = plan.row_of[plain].astype(np.int64) * width + sequences.collection[plain]
    return (
        np.bincount(cells, sequences.orders[plain], plan.lines * width)
        .reshape(-1, width)
        .astype(np.int64)
    )


def ways_by_length(
    plan: PaylineTables, counts: tuple[int, ...], depletion: int
) -> dict[int, list[list[int]]]:
    """By a coup's length and payline: its ways, and then those times its cards of each value."""
    sequences, dealt = plan.sequences, plan.sequences.collections
    kind = np.int64 if POSITIONS * sum(counts) ** POSITIONS < 2**63 else object
    falling = np.array(
        [[orders_of(n, k, depletion) for k in range(7)] for n in by_rank(counts)], kind
    )
    ways = orders_by_collection(plan) * falling[np.arange(UNDEALT), dealt].prod(axis=1)
    if len(open_ := np.flatnonzero(plan.row_of >= plan.lines)):
        ranks, found = sequences.ranks[:, open_], np.zeros(ways.shape)
        orders, collection = sequences.orders[open_], sequences.collection[open_]
        for line, at, weights in suit_ways(plan.rows, plan.row_of[open_], ranks, counts, depletion):
            np.add.at(found[line], collection[at], weights * orders[at])
        ways += found.astype(np.int64)
    features = np.column_stack(
        [np.ones(len(dealt), int), dealt @ np.eye(10, dtype=int)[VALUES[:-1]]]
    )
    lengths = dealt.sum(axis=1)
    return {n: (ways[:, lengths == n] @ features[lengths == n]).tolist() for n in _LENGTHS}


@lru_cache(maxsize=4)
def _ways(bet: Bet, counts: tuple[int, ...], depletion: int) -> dict[int, list[list[int]]]:
    return ways_by_length(payline_tables_of(bet), counts, depletion)


def line_ways(bet: Bet, counts: tuple[int, ...], depletion: int) -> list[int]:
    """Six-card sequences for each payline, and last for a loss."""
    ways = _ways(bet, counts, depletion)
    unused = {n: orders_of(sum(counts) - n * depletion, POSITIONS - n, depletion) for n in ways}
    return [sum(ways[n][line][0] * unused[n] for n in ways) for line in range(len(bet.lines) + 1)]


def value_after_removal(bet: Bet, counts: tuple[int, ...], value: int) -> Fraction:
    """The mean over that value's cards. A coup that took k of its n is (n - k) / n as likely."""
    held = sum(n for n, its in zip(by_rank(counts), VALUES, strict=False) if its == value)
    terms = (
        pays * Fraction(held * ways[0] - ways[1 + value], held * orders_of(sum(counts) - 1, length))
        for length, lines in _ways(bet, counts, 1).items()
        for pays, ways in zip(nets_per_stake(bet), lines, strict=True)
    )
    return sum(terms, Fraction(0))
