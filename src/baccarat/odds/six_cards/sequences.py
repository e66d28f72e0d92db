"""Lists every sequence of ranks that makes a coup, as arrays with one column for each.

A *collection* is the ranks that a sequence takes from the shoe, without their order. It is encoded
as a number in base seven, with a digit that counts the cards of each rank.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from baccarat.game.cards import RANK_VALUES, RANKS, Card
from baccarat.game.drawing import Chart
from baccarat.game.outcomes import code_of, outcome_table
from baccarat.game.printed import Printed

Array: TypeAlias = NDArray[Any]
POSITIONS = 6
UNDEALT = len(RANKS)  # Stands in place of a rank, at a position that the coup does not use.
VALUES = np.array([*(RANK_VALUES[rank] for rank in RANKS), 0], np.int16)
BASE = POSITIONS + 1
DIGITS = np.array([*(BASE**rank for rank in range(UNDEALT)), 0])


class Sequences(NamedTuple):
    """All the sequences under one chart, with any printed cards in their places.

    A hand's first two cards are listed in only one of their two orders, unless the bet tells those
    cards apart or one of them is printed.
    """

    hands: tuple[Array, Array]  # The possible first two ranks of Player, and of Banker.
    opening: Array  # Each sequence's entries in both `hands`, combined into one index.
    ranks: Array  # Indexed by position and sequence.
    codes: Array
    orders: Array  # How many orders of the first four cards each sequence stands for.
    collection: Array  # Each sequence's index into `collections`.
    collections: Array  # The number of cards, indexed by collection and rank.
    chart: Chart
    printed: Printed

    def subset(self, indices: Array) -> "Sequences":
        """Return only the sequences at these indices."""
        by_sequence = ("opening", "ranks", "codes", "orders", "collection")
        return self._replace(**{name: getattr(self, name)[..., indices] for name in by_sequence})


def codes_of(ranks: Array) -> Array:
    """Return the coup code of each sequence."""
    p1, b1, p2, b2, fifth, sixth = VALUES[ranks]
    return code_of((p1 + p2) % 10, (b1 + b2) % 10, fifth, sixth)  # type: ignore[no-any-return]


def starts_in(codes: Array, starts: Collection[tuple[int, int]]) -> Array:
    """Return whether each coup begins with one of these pairs of Player's and Banker's totals."""
    wanted = np.zeros((10, 10, 100), bool)
    for player, banker in starts:
        wanted[player, banker] = True
    return np.asarray(wanted.take(codes))


def distinct(keys: Array) -> tuple[Array, Array]:
    """Return the sorted distinct keys, and the index of each of `keys` among them.

    `np.unique` does the same, but is much slower when the keys repeat a lot. No key may be
    negative.
    """
    if (size := int(keys.max(initial=0)) + 1) <= keys.size:  # Small keys need no sorting.
        present = np.zeros(size, bool)
        present[keys] = True
        return np.flatnonzero(present), (present.cumsum() - 1).take(keys)
    ordered = np.sort(keys, axis=None)
    found = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    return found, np.searchsorted(found, keys)


def collections_of(ranks: Array) -> Array:
    """Return each sequence's collection, encoded as a number."""
    return np.asarray(sum(map(DIGITS.take, ranks)))


def digits_in(numbers: Array) -> Array:
    """Decode collections into their numbers of cards of each rank."""
    return np.asarray(numbers[:, None] // DIGITS[:UNDEALT] % BASE)


def _first_two_ranks(printed: tuple[Card | None, ...], is_ordered: bool) -> Array:
    """List the first two ranks of a hand that has these printed cards."""
    if not is_ordered:
        return np.array(list(combinations_with_replacement(range(UNDEALT), 2)))
    choices = ([RANKS.index(card.rank)] if card else range(UNDEALT) for card in printed)
    return np.array(list(product(*choices)))


@lru_cache(maxsize=2)
def all_sequences(chart: Chart, ordered: tuple[bool, bool], printed: Printed) -> Sequences:
    """List the sequences. `ordered` says for each hand whether its first cards' order matters."""
    every = range(UNDEALT)
    ordered = ordered[0] or any(printed[0::2]), ordered[1] or any(printed[1::2])
    player, banker = (_first_two_ranks(printed[hand::2], ordered[hand]) for hand in (0, 1))
    lengths = np.array([outcome.cards for outcome in outcome_table(chart)], np.int8)
    opening: Array = np.arange(len(player) * len(banker), dtype=np.int32)
    ranks: Array = np.full((POSITIONS, len(opening)), UNDEALT, np.int8)
    ranks[0:4:2], ranks[1:4:2] = player[opening // len(banker)].T, banker[opening % len(banker)].T
    orders: Array = np.ones(len(opening), np.int8)
    for hand in np.flatnonzero(np.logical_not(ordered)):
        orders <<= ranks[hand] != ranks[hand + 2]
    on_felt = sum(DIGITS[RANKS.index(card.rank)] for card in printed if card)
    codes, (numbers, collection) = codes_of(ranks), distinct(collections_of(ranks) - on_felt)
    # Replace each sequence that draws another card with 13 copies, one for each rank of that card.
    # The codes and collections are updated for that card, which is faster than finding them anew.
    for position, adds_to_code in ((4, code_of(0, 0, VALUES)), (5, code_of(0, 0, 0, VALUES))):
        draws = lengths[codes] > position
        copies = np.where(draws, UNDEALT, 1)
        ranks, opening, orders, codes, collection = (
            np.repeat(array, copies, axis=-1)
            for array in (ranks, opening, orders, codes, collection)
        )
        ranks[position, np.repeat(draws, copies)] = np.tile(np.array(every, np.int8), draws.sum())
        codes += adds_to_code.take(ranks[position])
        numbers, with_card = distinct(numbers[:, None] + DIGITS)
        collection = with_card[collection, ranks[position]]
    hands, collections = (player, banker), digits_in(numbers)
    return Sequences(hands, opening, ranks, codes, orders, collection, collections, chart, printed)


def equal_ranks(ranks: Array) -> Array:
    """Encode which positions share a rank, as one number for each sequence.

    A position that is not dealt counts as different from every other.
    """
    pattern = np.zeros(ranks.shape[1], np.int32)
    for position, row in enumerate(ranks):
        first = np.full(len(row), position, np.int8)
        for earlier in reversed(range(position)):
            first[ranks[earlier] == row] = earlier
        first[row == UNDEALT] = POSITIONS
        pattern = pattern * BASE + first
    return pattern


class Partition:
    """Sorts items into classes. Two items share a class if they agree in every array added."""

    def __init__(self, items: int) -> None:
        self._keys, self._size = np.zeros(items, np.int64), 1

    def add(self, part: Array) -> None:
        """Split the classes further by `part`, which has a non-negative integer for each item."""
        # Renumber the values, and then the keys, if their combination could overflow 64 bits.
        if (size := int(part.max(initial=0)) + 1) > 2**31:
            found, part = distinct(part)
            size = len(found)
        if self._size * size >= 2**63:
            found, self._keys = distinct(self._keys)
            self._size = len(found)
        self._keys *= size
        np.add(self._keys, part, out=self._keys, dtype=np.int64, casting="unsafe")
        self._size *= size

    def found(self) -> tuple[Array, Array]:
        """Return the index of one example item in each class, and the class of each item."""
        keys, classes = distinct(self._keys)
        examples = np.empty(len(keys), np.int64)
        examples[classes] = np.arange(len(classes))
        return examples, classes
