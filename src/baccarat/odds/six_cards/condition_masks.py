"""Finds whether one condition of a bet holds, for many sequences or patterns at once.

Every table here is filled by calling the ordinary rules in `game`, so no rule is repeated.

A condition is either a *fact*, from a payline's `when`, or a `Group`, from its `has`. A group sorts
cards by suit into *piles* (see `Group.pile_of`), and then looks at the *sizes* of the matching sets
of cards in each pile. A set of positions is a bit mask.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import combinations_with_replacement, product
from operator import attrgetter

import numpy as np

from baccarat.game.cards import RANKS, SUITS, Card
from baccarat.game.conditions import Value
from baccarat.game.drawing import CACHED_CHARTS, Chart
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

# `PATTERNS[position, pattern]` is the suit at that position.
PATTERNS = np.array(list(product(range(len(SUITS)), repeat=POSITIONS)), np.int8).T
POSITION_SETS = 2**POSITIONS
_POSITION_BITS = (1 << np.arange(POSITIONS, dtype=np.uint8))[:, None]
_SIZE_OF_SET = np.array([chosen.bit_count() for chosen in range(POSITION_SETS)], np.uint8)


def _sizes_number(sizes: list[int] | tuple[int, ...]) -> int:
    """Encode a list of sizes as one number, with a digit that counts each size.

    Adding the numbers of two piles then gives the number of both piles together.
    """
    return sum(BASE ** (size - 1) for size in sizes if size)


_SIZES_NUMBERS = _sizes_number([POSITIONS]) + 1  # One more than the largest of those numbers.
_EVERY_SIZES = [
    sizes
    for sizes in combinations_with_replacement(range(POSITIONS + 1), POSITIONS)
    if sum(sizes) <= POSITIONS
]


def fact_holds(fact: str, values: tuple[Value, ...], sequences: Sequences) -> Array:
    """Return whether a fact that needs no suits has one of `values`, for each sequence."""
    if fact in Outcome._fields:
        mask = [value in values for value in map(attrgetter(fact), outcome_table(sequences.chart))]
        return np.array(mask)[sequences.codes]
    player, banker = (
        [start_of(Card(RANKS[a]), Card(RANKS[b])) for a, b in hand] for hand in sequences.hands
    )
    mask = [getattr(opening_of(p, b), fact) in values for p in player for b in banker]
    return np.array(mask)[sequences.opening]


def suits_fact_holds(fact: str, values: tuple[Value, ...]) -> Array:
    """Return whether a fact on a hand's first two suits has one of `values`, for each pattern."""
    starts = [[start_of(Card("A", a), Card("2", b)) for b in SUITS] for a in SUITS]
    mask = np.array([[getattr(opening_of(s, s), fact) in values for s in row] for row in starts])
    first = int(fact.startswith("banker"))
    return mask[PATTERNS[first], PATTERNS[first + 2]]  # type: ignore[no-any-return]


@lru_cache(maxsize=CACHED_CHARTS)
def coup_shapes(chart: Chart) -> tuple[list[Outcome], Array]:
    """Return an example outcome of each shape, and the shape of each coup code.

    A coup's *shape* is its winner and the number of cards in each hand. Nothing else affects which
    positions a group looks at.
    """
    shapes = list(map(attrgetter("winner", "player_cards", "banker_cards"), outcome_table(chart)))
    examples = dict(zip(shapes, outcome_table(chart), strict=True))
    return list(examples.values()), np.array(list(map(list(examples).index, shapes)), np.uint8)


def _choices(
    group: Group, ranks: Array, codes: Array, chart: Chart
) -> Iterator[tuple[Array, Array]]:
    """Yield two arrays for each set of cards that the group may look at, such as either hand.

    The first has the number of cards in the set, for each sequence. The second has the set of those
    positions in it that pass the group's filter on ranks.
    """
    examples, shape_of = coup_shapes(chart)
    taken = np.zeros(ranks.shape, bool)
    for rank in filter(group.takes_rank, RANKS):
        taken |= ranks == RANKS.index(rank)
    passing = np.bitwise_or.reduce(taken * _POSITION_BITS)
    for positions in zip(*map(group.positions, examples), strict=True):
        by_shape = np.array([sum(1 << at for at in one) for one in positions], np.uint8)
        chosen = by_shape[shape_of].take(codes)
        yield np.bitwise_count(chosen), chosen & passing


def _ranks_at(positions: Array, ranks: Array) -> Array:
    """Return `ranks`, with `UNDEALT` in place of each card outside its sequence's `positions`."""
    return np.where(positions & _POSITION_BITS > 0, ranks, np.int8(UNDEALT))


def _acceptance_table(group: Group) -> Array:
    """Return a table of `group.accepts`, indexed by the number of cards and by `_sizes_number`."""
    table = np.zeros((POSITIONS + 1, _SIZES_NUMBERS), bool)
    for cards, sizes in product(range(POSITIONS + 1), _EVERY_SIZES):
        table[cards, _sizes_number(sizes)] = group.accepts(sizes, cards)
    return table


def _pile_sizes(group: Group, collections: Array) -> Array:
    """Return the `_sizes_number` of each pile, given as a collection of ranks."""
    numbers, places = distinct(collections)
    counts = digits_in(numbers)
    # Call the rules only once for piles that are equivalent. A run depends on which ranks are
    # present, and any other group only on how often ranks repeat.
    seen = np.minimum(counts, 1) if group.run else np.sort(counts, axis=1)
    kinds, kind_of = distinct(seen @ DIGITS[:UNDEALT])
    piles = (np.repeat(RANKS, row).tolist() for row in digits_in(kinds))
    sizes = np.array([_sizes_number(group.sizes(pile)) for pile in piles], np.uint16)
    return np.asarray(sizes[kind_of][places])


def group_sizes(group: Group, sequences: Sequences) -> list[Array]:
    """Measure the cards that a group without suits looks at, for `group_holds`.

    The result does not depend on the group's `count` or `groups`. For each set of cards, it has
    each sequence's flat index into the `_acceptance_table`.
    """
    if group.among == "coup":  # The order does not matter, and there are far fewer collections.
        printed = [card.rank for card in sequences.printed if card]
        dealt = sequences.collections + [printed.count(rank) for rank in RANKS]
        piles = dealt @ (DIGITS[:UNDEALT] * list(map(group.takes_rank, RANKS)))
        by_collection = dealt.sum(axis=1) * _SIZES_NUMBERS + _pile_sizes(group, piles)
        return [by_collection.take(sequences.collection)]
    found = []
    for cards, kept in _choices(group, sequences.ranks, sequences.codes, sequences.chart):
        if group.same or group.run:
            sizes = _pile_sizes(group, collections_of(_ranks_at(kept, sequences.ranks)))
        else:  # Only the number of cards matters, and not their ranks.
            by_count = [_sizes_number(group.sizes(RANKS[:n])) for n in range(POSITIONS + 1)]
            sizes = np.array(by_count, np.uint16)[np.bitwise_count(kept)]
        found.append(cards * np.intp(_SIZES_NUMBERS) + sizes)
    return found


def group_holds(group: Group, sizes: list[Array]) -> Array:
    """Return whether a group that needs no suits holds, for each sequence."""
    return reduce(np.logical_or, map(_acceptance_table(group).take, sizes))


@cache
def _run_lengths() -> Array:
    """Return the longest run in each set of ranks, indexed by the set's bit mask.

    The length is 0 for a set that includes `UNDEALT`.
    """
    chosen = ({r for n, r in enumerate(RANKS) if bits >> n & 1} for bits in range(2**UNDEALT))
    return np.array(
        [longest_run(frozenset(ranks)) for ranks in chosen] + [0] * 2**UNDEALT, np.uint8
    )


def _runs(group: Group, kept: Array) -> Array:
    """Return a bit mask for each sequence, with one bit for each of the 64 sets of positions.

    A bit is set if those cards form a run that is long enough to affect the group.
    """
    changes = (
        n for n in range(2, POSITIONS + 1) if group.accepts([n], n) != group.accepts([n - 1], n)
    )
    shortest, found = next(changes, POSITIONS + 1), np.zeros(kept.shape[1], np.uint64)
    bits = np.uint16(1) << kept.astype(np.uint16)
    at = np.flatnonzero(_run_lengths()[np.bitwise_or.reduce(bits) % 2**UNDEALT] >= shortest)
    bits = bits.take(at, axis=1)
    for chosen in np.flatnonzero(shortest <= _SIZE_OF_SET):
        ranks = np.bitwise_or.reduce(bits[(chosen & _POSITION_BITS[:, 0]) > 0])
        is_run = _run_lengths().take(ranks) == _SIZE_OF_SET[chosen]
        found[at[is_run]] |= np.uint64(1) << np.uint64(chosen)
    return found


def suit_classes(group: Group, ranks: Array, codes: Array, chart: Chart) -> tuple[Array, Array]:
    """Sort sequences into classes, within which the group holds for the same patterns of suits.

    Return one example sequence of each class, and the class of each sequence.
    """
    classes = Partition(len(codes))
    for cards, kept in _choices(group, ranks, codes, chart):
        if group.count == "all":
            classes.add(cards)
        classes.add(kept)
        if group.run or group.same in ("rank", "card"):
            piles = _ranks_at(kept, ranks)
            classes.add(_runs(group, piles) if group.run else equal_ranks(piles))
    return classes.found()


def suits_group_holds(group: Group, ranks: Array, codes: Array, chart: Chart) -> Array:
    """Return whether a group that needs suits holds, indexed by sequence and pattern."""
    piles = np.array([group.pile_of(suit) for suit in SUITS], object)
    # For each pile: the set of positions that each pattern puts in it.
    sets = [
        ((piles == pile)[PATTERNS] * _POSITION_BITS).sum(0, np.uint8) for pile in {*piles} - {None}
    ]
    mask, accepts = np.zeros((len(codes), PATTERNS.shape[1]), bool), _acceptance_table(group)
    for cards, kept in _choices(group, ranks, codes, chart):
        digits = DIGITS[_ranks_at(kept, ranks)]
        by_set = _pile_sizes(group, digits.T @ (np.arange(POSITION_SETS) & _POSITION_BITS > 0))
        for size in distinct(cards)[0]:
            sizes = sum(np.take(by_set[cards == size], chosen, axis=1) for chosen in sets)
            mask[cards == size] |= np.take(accepts[size], sizes)
    return mask
