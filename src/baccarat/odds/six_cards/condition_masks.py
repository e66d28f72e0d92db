"""Whether a condition holds, for many sequences at once. The plain rules fill every table here.

A pattern of suits has a digit in base four for each position, and a set of positions a bit.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from operator import attrgetter

import numpy as np

from baccarat.game.cards import RANKS, SUITS, Card
from baccarat.game.conditions import Value
from baccarat.game.groups import Group, longest_run
from baccarat.game.outcomes import Outcome, opening_of, outcome_table, start_of
from baccarat.odds.six_cards.sequences import (
    BASE,
    DIGITS,
    POSITIONS,
    UNDEALT,
    Array,
    Partition,
    Sequences,
    collections_of,
    digits_in,
    distinct,
    equal_ranks,
)

PATTERNS = np.array(list(product(range(len(SUITS)), repeat=POSITIONS)), np.int8).T
SETS = 2**POSITIONS
_BITS = (1 << np.arange(POSITIONS, dtype=np.uint8))[:, None]
_SIZE_OF_SET = np.array([chosen.bit_count() for chosen in range(SETS)], np.uint8)


def _sizes_number(sizes: list[int] | tuple[int, ...]) -> int:
    """A digit for how many groups there are of each size, so that piles can be added."""
    return sum(BASE ** (size - 1) for size in sizes if size)


_EVERY_SIZES = [
    sizes
    for sizes in combinations_with_replacement(range(POSITIONS + 1), POSITIONS)
    if sum(sizes) <= POSITIONS
]


def fact_holds(fact: str, values: tuple[Value, ...], sequences: Sequences) -> Array:
    """By sequence, for a condition that needs no suits."""
    if fact in Outcome._fields:
        held = [value in values for value in map(attrgetter(fact), outcome_table())]
        return np.array(held)[sequences.codes]
    player, banker = (
        [start_of(Card(RANKS[a]), Card(RANKS[b])) for a, b in hand] for hand in sequences.hands
    )
    held = [getattr(opening_of(p, b), fact) in values for p in player for b in banker]
    return np.array(held)[sequences.opening]


def suits_fact_holds(fact: str, values: tuple[Value, ...]) -> Array:
    """By pattern, for a condition on the suits of one hand's first two cards."""
    starts = [[start_of(Card("A", a), Card("2", b)) for b in SUITS] for a in SUITS]
    held = np.array([[getattr(opening_of(s, s), fact) in values for s in row] for row in starts])
    first = int(fact.startswith("banker"))
    return held[PATTERNS[first], PATTERNS[first + 2]]  # type: ignore[no-any-return]


@cache
def _shapes() -> tuple[list[Outcome], Array]:
    """Coups differ in where their cards lie only by the winner and by who drew."""
    shapes = list(map(attrgetter("winner", "player_cards", "banker_cards"), outcome_table()))
    examples = dict(zip(shapes, outcome_table(), strict=True))
    return list(examples.values()), np.array(list(map(list(examples).index, shapes)), np.uint8)


def _choices(group: Group, ranks: Array, codes: Array) -> Iterator[tuple[Array, Array]]:
    """For each choice of cards: how many they are, and the ranks of those that pass on rank."""
    examples, shape_of = _shapes()
    shapes = shape_of[codes]
    taken = sum(group.takes_rank(rank) << bit for bit, rank in enumerate(RANKS))
    passing = np.int16(taken) >> ranks & 1 > 0
    for positions in zip(*map(group.positions, examples), strict=True):
        chosen = np.array([sum(1 << at for at in one) for one in positions], np.uint8)[shapes]
        yield (
            _SIZE_OF_SET[chosen],
            np.where(passing & (chosen & _BITS > 0), ranks, np.int8(UNDEALT)),
        )


def _accepting(group: Group) -> Array:
    """By the number of cards, and by `_sizes_number`."""
    table = np.zeros((POSITIONS + 1, BASE ** (POSITIONS - 1) + 1), bool)
    for cards, sizes in product(range(POSITIONS + 1), _EVERY_SIZES):
        table[cards, _sizes_number(sizes)] = group.accepts(sizes, cards)
    return table


def _pile_sizes(group: Group, collections: Array) -> Array:
    """The rules are asked once for each kind of pile. Only a run sees which ranks it has."""
    numbers, places = distinct(collections)
    counts = digits_in(numbers)
    seen = np.minimum(counts, 1) if group.run else np.sort(counts, axis=1)
    kinds, kind_of = distinct(seen @ DIGITS[:UNDEALT])
    piles = (np.repeat(RANKS, row).tolist() for row in digits_in(kinds))
    sizes = np.array([_sizes_number(group.sizes(pile)) for pile in piles], np.uint16)
    return np.asarray(sizes[kind_of][places])


def group_holds(group: Group, sequences: Sequences) -> Array:
    """By sequence, for a group that needs no suits."""
    held, accepting = np.zeros(len(sequences.codes), bool), _accepting(group)
    for cards, kept in _choices(group, sequences.ranks, sequences.codes):
        if group.same or group.run:
            sizes = _pile_sizes(group, collections_of(kept))
        else:  # Any ranks are as good as any others.
            by_count = [_sizes_number(group.sizes(RANKS[:n])) for n in range(POSITIONS + 1)]
            sizes = np.array(by_count, np.uint16)[(kept != UNDEALT).sum(axis=0, dtype=np.uint8)]
        held |= accepting[cards, sizes]
    return held


@cache
def _run_lengths() -> Array:
    chosen = ({r for n, r in enumerate(RANKS) if bits >> n & 1} for bits in range(2**UNDEALT))
    return np.array(
        [longest_run(frozenset(ranks)) for ranks in chosen] + [0] * 2**UNDEALT, np.uint8
    )


def _runs(group: Group, kept: Array) -> Array:
    """A bit for each set of positions that is a run long enough to matter."""
    changes = (
        n for n in range(2, POSITIONS + 1) if group.accepts([n], n) != group.accepts([n - 1], n)
    )
    shortest, found = next(changes, POSITIONS + 1), np.zeros(kept.shape[1], np.uint64)
    bits = np.uint16(1) << kept.astype(np.uint16)
    at = np.flatnonzero(_run_lengths()[np.bitwise_or.reduce(bits) % 2**UNDEALT] >= shortest)
    bits = bits.take(at, axis=1)
    for chosen in np.flatnonzero(shortest <= _SIZE_OF_SET):
        ranks = np.bitwise_or.reduce(bits[(chosen & _BITS[:, 0]) > 0])
        is_run = _run_lengths().take(ranks) == _SIZE_OF_SET[chosen]
        found[at[is_run]] |= np.uint64(1) << np.uint64(chosen)
    return found


def likenesses(group: Group, ranks: Array, codes: Array) -> tuple[Array, Array]:
    """Classes of sequences for which a group holds with the same patterns of suits."""
    classes = Partition(len(codes))
    for cards, kept in _choices(group, ranks, codes):
        if group.count == "all":
            classes.add(cards)
        classes.add(((kept != UNDEALT) * _BITS).sum(axis=0, dtype=np.uint8))
        if group.run or group.same in ("rank", "card"):
            classes.add(_runs(group, kept) if group.run else equal_ranks(kept))
    return classes.found()


def suits_group_holds(group: Group, ranks: Array, codes: Array) -> Array:
    """By sequence and pattern."""
    piles = np.array([group.pile_of(suit) for suit in SUITS], object)
    sets = [((piles == pile)[PATTERNS] * _BITS).sum(0, np.uint8) for pile in {*piles} - {None}]
    held, accepting = np.zeros((len(codes), PATTERNS.shape[1]), bool), _accepting(group)
    for cards, kept in _choices(group, ranks, codes):
        by_set = _pile_sizes(group, DIGITS[kept].T @ (np.arange(SETS) & _BITS > 0))
        for size in np.unique(cards):
            sizes = sum(np.take(by_set[cards == size], chosen, axis=1) for chosen in sets)
            held[cards == size] |= np.take(accepting[size], sizes)
    return held
