"""Sorts the coups from a full shoe by what decides several bets at a table with multipliers.

All the bets on a coup share its multipliers. So besides each bet's line, it matters which of the
coup's cards are the same card, and which bets each of them can multiply.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import perm, prod
from typing import NamedTuple, TypeAlias

import numpy as np

from baccarat.game.bets import Bet
from baccarat.game.cards import SUITS
from baccarat.game.groups import positions_of
from baccarat.game.outcomes import Outcome
from baccarat.game.printed import Printed
from baccarat.game.table import Table
from baccarat.odds.six_cards.condition_masks import PATTERNS, coup_shapes
from baccarat.odds.six_cards.payline_tables import PaylineTables, joint_payline_tables
from baccarat.odds.six_cards.sequences import UNDEALT, Array, Partition, equal_ranks

# For each of a coup's cards, the first position that holds the same card.
_Repeats: TypeAlias = tuple[int, ...]


class CoupKind(NamedTuple):
    lines: tuple[int, ...]  # The deciding line of each bet.
    # For each different card that can multiply a win, the number of times that it does so for each
    # bet. A card that is dealt twice counts twice.
    powers: tuple[tuple[int, ...], ...]


def chances_by_kind(bets: Sequence[Bet], table: Table) -> dict[CoupKind, Fraction]:
    tables, combinations = joint_payline_tables(bets, table.chart, table.printed)
    printed = {position for position, card in enumerate(table.printed) if card}

    @cache
    def ways_to_deal(repeats: _Repeats) -> int:
        """Count the ways to deal given cards that repeat like this, and any others up to six."""
        copies = Counter(card for position, card in enumerate(repeats) if position not in printed)
        left = 52 * table.decks - copies.total()
        return prod(perm(table.decks, n) for n in copies.values()) * perm(left, 6 - len(repeats))

    ways = Counter[CoupKind]()
    for (line, outcome, repeats), count in _count_coups(tables, table).items():
        lines = tuple(combinations[line].tolist())
        kind = CoupKind(lines, _powers(bets, lines, outcome, repeats))
        ways[kind] += count * ways_to_deal(repeats)
    total = ways.total()
    return {kind: Fraction(count, total) for kind, count in ways.items() if count}


def _powers(
    bets: Sequence[Bet], lines: tuple[int, ...], outcome: Outcome, repeats: _Repeats
) -> tuple[tuple[int, ...], ...]:
    by_card = {card: [0] * len(bets) for card in repeats}
    for number, (bet, line) in enumerate(zip(bets, lines, strict=True)):
        if line < len(bet.lines) and (among := bet.lines[line].multiplied_by):
            for position in positions_of(among, outcome)[0]:
                by_card[repeats[position]][number] += 1
    return tuple(sorted(tuple(powers) for powers in by_card.values() if any(powers)))


def _count_coups(tables: PaylineTables, table: Table) -> Counter[tuple[int, Outcome, _Repeats]]:
    """Count the coups, as ranks and suits, by their line of `tables` and by how cards repeat.

    One outcome stands for all those with the same winner and the same numbers of cards.
    """
    counts = Counter[tuple[int, Outcome, _Repeats]]()
    suit_patterns = cache(lambda ranks: _suit_patterns(ranks, table.printed))
    for row, outcome, ranks, sequences in _classes_of_sequences(tables):
        patterns, class_of, repeats = suit_patterns(ranks)
        cells = np.bincount(tables.rows[row][patterns].astype(np.int64) * len(repeats) + class_of)
        for cell in np.flatnonzero(cells).tolist():
            line, its_class = divmod(cell, len(repeats))
            counts[line, outcome, repeats[its_class]] += sequences * int(cells[cell])
    return counts


def _classes_of_sequences(tables: PaylineTables) -> Iterator[tuple[int, Outcome, _Repeats, int]]:
    """Yield each class's row of `tables`, its outcome, how its ranks repeat, and its size."""
    sequences = tables.sequences
    ranks, rows = sequences.ranks, tables.row_of
    outcomes, shape_of = coup_shapes(sequences.chart)
    shapes = shape_of[sequences.codes]
    partition = Partition(len(rows))
    for part in (rows, shapes, equal_ranks(ranks)):
        partition.add(part)
    examples, class_of = partition.found()
    for at, size in zip(examples, np.bincount(class_of, sequences.orders), strict=True):
        dealt = [rank for rank in ranks[:, at].tolist() if rank != UNDEALT]
        yield int(rows[at]), outcomes[shapes[at]], tuple(map(dealt.index, dealt)), int(size)


def _suit_patterns(ranks: _Repeats, printed: Printed) -> tuple[Array, Array, list[_Repeats]]:
    """Return the possible patterns of suits, the class of each, and how cards repeat in each class.

    A card that is not dealt, or is printed without a suit, is counted in the first suit only.
    """
    possible = ~PATTERNS[len(ranks) :].any(axis=0)
    for position, card in enumerate(printed):
        if card:
            possible &= PATTERNS[position] == SUITS.index(card.suit or SUITS[0])
    patterns = np.flatnonzero(possible)
    cards = np.array(ranks)[:, None] * len(SUITS) + PATTERNS[: len(ranks), patterns]
    first_positions = (cards[:, None] == cards).argmax(axis=0)
    partition = Partition(len(patterns))
    for part in first_positions:
        partition.add(part)
    examples, class_of = partition.found()
    return patterns, class_of, list(map(tuple, first_positions.T[examples].tolist()))
