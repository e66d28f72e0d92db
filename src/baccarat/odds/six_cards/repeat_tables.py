"""Splits the lines of `PaylineTables` by which of their multiplying cards are identical.

The result is a `PaylineTables` like any other, so multiplied bets need no counting of their own.
`odds.multiplier_odds` defines repeats, and turns them into the chances of multipliers.
"""

from collections import Counter
from functools import cache

import numpy as np

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet
from baccarat.game.cards import SUITS
from baccarat.game.groups import positions_of
from baccarat.i18n import _, quoted
from baccarat.odds.multiplier_odds import Repeats
from baccarat.odds.six_cards.condition_masks import PATTERNS, coup_shapes
from baccarat.odds.six_cards.payline_tables import (
    MOST_CASES,
    MOST_COMBINATIONS,
    PaylineTables,
    tables_from_rows,
)
from baccarat.odds.six_cards.sequences import (
    POSITIONS,
    UNDEALT,
    Array,
    Partition,
    equal_ranks,
)

_Positions = tuple[int, ...]  # The positions of the cards that multiply a win.


def split_by_repeats(
    bet: Bet, tables: PaylineTables
) -> tuple[PaylineTables, list[tuple[int, Repeats]]]:
    """Return the new tables, and the bet's line and the repeats that each new line stands for."""
    outcomes, shape_of = coup_shapes(tables.sequences.chart)
    multiplied_by = [*(line.multiplied_by for line in bet.lines), None]
    positions = [
        [positions_of(among, outcome)[0] if among else () for among in multiplied_by]
        for outcome in outcomes
    ]
    shapes = shape_of[tables.sequences.codes]
    # Only the ranks of the multiplying cards matter, and many sequences have none of those.
    multiplying = _multiplying_positions(tables, positions)[shapes, tables.row_of]
    at = np.flatnonzero(multiplying)
    is_kept = multiplying[at] >> np.arange(POSITIONS, dtype=np.uint8)[:, None] & 1
    ranks = np.where(is_kept, tables.sequences.ranks.take(at, axis=1), np.int8(UNDEALT))
    partition = Partition(len(at))
    for part in (tables.row_of[at], shapes[at], equal_ranks(ranks)):
        partition.add(part)
    examples, class_of = partition.found()
    _check_size(bet, len(examples), MOST_CASES)

    # The old lines keep their numbers, for the coups in which no card multiplies them.
    numbers: dict[tuple[int, Repeats], int] = {(n, ()): n for n in range(tables.lines)}
    rows = [*tables.rows]
    for example in examples:
        old_row, by_line = tables.rows[tables.row_of[at[example]]], positions[shapes[at[example]]]
        rows.append(_split_row(old_row, tuple(ranks[:, example].tolist()), by_line, numbers))
        _check_size(bet, len(numbers), MOST_COMBINATIONS)
    case_of = tables.row_of.astype(np.intp)
    case_of[at] = len(tables.rows) + class_of
    return tables_from_rows(tables.sequences, rows, case_of, len(numbers)), list(numbers)


def _check_size(bet: Bet, size: int, most: int) -> None:
    if size > most:
        message = _("{bet} is too intricate to price with multipliers. Split it.")
        raise BaccaratError(message.format(bet=quoted(bet.name)), bet)


def _multiplying_positions(tables: PaylineTables, positions: list[list[_Positions]]) -> Array:
    """Return the set of positions that may multiply a win, indexed by the coup's shape and row."""
    by_shape = [[sum(1 << at for at in one) for one in by_line] for by_line in positions]
    sets = np.array(by_shape, np.uint8)
    lines_by_row = (np.flatnonzero(np.bincount(row)) for row in tables.rows)
    return np.array([np.bitwise_or.reduce(sets[:, lines], axis=1) for lines in lines_by_row]).T


@cache
def _identical_cards(first_of_rank: tuple[int, ...]) -> tuple[list[list[int]], Array]:
    """Sort the patterns of suits into classes, by which of the cards they make identical.

    The argument has, for each position, the first position with the same rank. Return an example of
    each class, with a number for the card at each position, and the class of each pattern.
    """
    cards = np.array(first_of_rank)[:, None] * len(SUITS) + PATTERNS
    classes = Partition(PATTERNS.shape[1])
    for position, first in enumerate(first_of_rank):
        for earlier in range(first, position):
            classes.add(cards[earlier] == cards[position])
    examples, class_of = classes.found()
    return cards.T[examples].tolist(), class_of.astype(np.uint8)


def _split_row(
    old_row: Array,
    ranks: tuple[int, ...],
    positions: list[_Positions],
    numbers: dict[tuple[int, Repeats], int],
) -> Array:
    """Return the new line of each pattern. One that has no number yet is added to `numbers`."""
    examples, class_of = _identical_cards(
        tuple(at if rank == UNDEALT else ranks.index(rank) for at, rank in enumerate(ranks))
    )
    keys = old_row.astype(np.intp) * len(examples) + class_of
    new_lines = np.zeros(keys.max() + 1, np.uint16)
    for key in np.flatnonzero(np.bincount(keys)).tolist():
        line, example = divmod(key, len(examples))
        copies = Counter(examples[example][at] for at in positions[line])
        repeats = tuple(sorted(copies.values(), reverse=True))
        new_lines[key] = numbers.setdefault((line, repeats), len(numbers))
    return np.asarray(new_lines[keys])
