"""Every sequence of ranks that makes a coup, as arrays with a column for each."""

from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from baccarat.game.cards import RANK_VALUES, RANKS
from baccarat.game.outcomes import code_of, outcome_table

Array: TypeAlias = NDArray[Any]
POSITIONS = 6
UNDEALT = len(RANKS)  # In place of a rank.
VALUES = np.array([*(RANK_VALUES[rank] for rank in RANKS), 0], np.int16)
BASE = POSITIONS + 1  # A collection of ranks is one number, with a digit for how many of each.
DIGITS = np.array([*(BASE**rank for rank in range(UNDEALT)), 0])


class Sequences(NamedTuple):
    """A hand's first two cards are in one order only, unless the bet tells them apart."""

    hands: tuple[Array, Array]  # For Player and for Banker: the pairs of ranks.
    opening: Array  # Player's pair and Banker's, as one index.
    ranks: Array  # By position in the shoe.
    codes: Array
    orders: Array  # How many orders of the first four cards each stands for.
    collection: Array  # An index into `collections`.
    collections: Array  # By rank: how many of it are dealt.


def codes_of(ranks: Array) -> Array:
    p1, b1, p2, b2, fifth, sixth = VALUES[ranks]
    return code_of((p1 + p2) % 10, (b1 + b2) % 10, fifth, sixth)  # type: ignore[no-any-return]


def distinct(keys: Array) -> tuple[Array, Array]:
    """The different keys, and each one's place. With many repeats, `np.unique` is far slower."""
    ordered = np.sort(keys, axis=None)
    found = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    return found, np.searchsorted(found, keys)


def collections_of(ranks: Array) -> Array:
    return np.asarray(sum(map(DIGITS.take, ranks)))


def digits_in(numbers: Array) -> Array:
    return np.asarray(numbers[:, None] // DIGITS[:UNDEALT] % BASE)


@lru_cache(maxsize=2)
def all_sequences(ordered: tuple[bool, bool]) -> Sequences:
    every = range(UNDEALT)
    player, banker = (
        np.array(list(product(every, every) if one else combinations_with_replacement(every, 2)))
        for one in ordered
    )
    lengths = np.array([outcome.cards for outcome in outcome_table()], np.int8)
    opening = np.arange(len(player) * len(banker), dtype=np.int32)
    ranks = np.full((POSITIONS, len(opening)), UNDEALT, np.int8)
    ranks[0:4:2], ranks[1:4:2] = player[opening // len(banker)].T, banker[opening % len(banker)].T
    for position in (4, 5):
        draws = lengths[codes_of(ranks)] > position
        copies = np.where(draws, UNDEALT, 1)
        ranks, opening = np.repeat(ranks, copies, axis=1), np.repeat(opening, copies)
        ranks[position, np.repeat(draws, copies)] = np.tile(every, draws.sum())
    orders = np.ones(len(opening), np.int8)
    for hand in np.flatnonzero(np.logical_not(ordered)):
        orders <<= ranks[hand] != ranks[hand + 2]
    numbers, collection = distinct(collections_of(ranks))
    return Sequences(
        (player, banker), opening, ranks, codes_of(ranks), orders, collection, digits_in(numbers)
    )


def equal_ranks(ranks: Array) -> Array:
    """Which positions share a rank, as one number. An undealt card is like no other."""
    pattern = np.zeros(ranks.shape[1], np.int32)
    for position, row in enumerate(ranks):
        first = np.full(len(row), position, np.int8)
        for earlier in reversed(range(position)):
            first[ranks[earlier] == row] = earlier
        first[row == UNDEALT] = POSITIONS
        pattern = pattern * BASE + first
    return pattern


class Partition:
    """Sorts columns into classes that agree in every part that is added."""

    def __init__(self, columns: int) -> None:
        self._keys, self._size = np.zeros(columns, np.int64), 1

    def add(self, part: Array) -> None:
        if (size := int(part.max(initial=0)) + 1) > 2**31:
            found, part = distinct(part)
            size = len(found)
        if self._size * size >= 2**63:
            found, self._keys = distinct(self._keys)
            self._size = len(found)
        self._keys, self._size = self._keys * size + part.astype(np.int64), self._size * size

    def found(self) -> tuple[Array, Array]:
        """A column of each class, and the class of each column."""
        keys, classes = distinct(self._keys)
        examples = np.empty(len(keys), np.int64)
        examples[classes] = np.arange(len(classes))
        return examples, classes
