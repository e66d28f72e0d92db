"""Lookup tables from which the kernels find the line that decides each bet on each coup."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, as_int64, compiled, inlined, unsigned
from baccarat.game.bets import Bet
from baccarat.game.cards import DECK, RANKS
from baccarat.game.drawing import Chart, Side
from baccarat.game.outcomes import outcome_table
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.pairs import PairTables
from baccarat.odds.six_cards.payline_tables import PaylineTables, payline_tables_of, row_table
from baccarat.simulation.engine.dealer import Block
from baccarat.simulation.engine.generator import LANES

SIDES = tuple(Side)
CARDS = len(DECK)
_RANKS = len(RANKS)
_PATTERN_BITS = 12  # A pattern of suits has two bits for each of six cards.
# In place of an offset into `CardLookup.rows`, this marks a bet on the first four cards.
ON_THE_OPENING = -1
_RANK_OF = np.array([RANKS.index(card.rank) for card in DECK], np.uint8)


class Kinds(NamedTuple):
    """Coups are of one kind if they agree on the winner and on the line of each bet on totals.

    Kinds are numbered from 1, because 0 means that there is no coup.
    """

    by_code: Array  # The kind of each coup code.
    winners: Array  # By kind: an index into `SIDES`.
    lines: Array  # The deciding line, indexed by bet and kind. It is not used for card bets.


class CardLookup(NamedTuple):
    """The tables of all the card bets, joined into flat arrays.

    A hand's first two cards give its *class*. For a bet on the opening, `lines` holds the deciding
    line, indexed by whether all four cards have one rank and by the two classes. For any other bet,
    `lines` holds a row number, indexed by the two classes and the ranks of the next two cards. That
    row of `rows` holds the deciding line for each pattern of suits, as in `odds.six_cards`.
    """

    bets: Array  # The index of each card bet among all the bets.
    classes: Array  # Indexed by card bet, by hand, and by that hand's first two cards.
    # For each card bet: its offset in `lines`, Banker's number of classes, and its offset in
    # `rows`.
    offsets: Array
    lines: Array
    rows: Array


def kinds_of(bets: Sequence[Bet], chart: Chart, also_by: Sequence[Array] = ()) -> Kinds:
    """Sort the coups into kinds. Each array in `also_by`, indexed by code, splits them further."""
    winners = [SIDES.index(outcome.winner) for outcome in outcome_table(chart)]
    lines = (compile_bet(bet, chart).by_code or [0] * len(winners) for bet in bets)
    keys = zip(winners, *lines, *(column.tolist() for column in also_by), strict=True)
    numbers = {(-1,) * (1 + len(bets) + len(also_by)): 0}
    by_code = [numbers.setdefault(key, len(numbers)) for key in keys]
    columns = np.array(list(numbers)).T.copy()
    return Kinds(np.array(by_code), columns[0], columns[1 : 1 + len(bets)])


@inlined
def look_up_by_kind(by_kind: Array, kinds: Array, rows: int, found: Array) -> None:
    """Set `found[coup, lane]` to `by_kind[kinds[coup, lane]]`, for the first `rows` coups."""
    flat_kinds, cells = kinds.flat, found.flat
    for row in range(0, rows * LANES, LANES):
        for lane in range(LANES):
            cells[unsigned(row + lane)] = by_kind[flat_kinds[unsigned(row + lane)]]


def _opening_tables(tables: PairTables) -> tuple[Array, int, Array]:
    """Return the classes, Banker's number of classes and the `lines` of a bet on the opening."""
    # Classes that go by rank are repeated for each suit, as the ranks are in `DECK`.
    copies = CARDS // len(tables.classes)
    classes = np.tile(tables.classes, (2, copies, copies))
    return classes, len(tables.lines), np.array([tables.lines, tables.same_rank_lines])


def _coup_tables(tables: PaylineTables) -> tuple[Array, int, Array]:
    """Return the classes, Banker's number of rank pairs and the `lines` of any other card bet.

    A class is `pair << 6 | first_suit << 4 | second_suit`, where `pair` is the index of the hand's
    two ranks. The suits are spaced so that the two hands' bits interleave into a pattern of suits.
    """
    sequences, suits = tables.sequences, np.arange(CARDS) // len(RANKS)
    classes = np.zeros((2, CARDS, CARDS), np.uint16)
    for hand, pairs in zip(classes, sequences.hands, strict=True):
        # Fill in the reversed order first, so that the order which is listed takes precedence.
        for order in (-1, 1):
            for number, (first, second) in enumerate(pairs):
                cards = np.flatnonzero(first == _RANK_OF), np.flatnonzero(second == _RANK_OF)
                both = suits[cards[0]][:, None] << 4 | suits[cards[1]]
                hand[np.ix_(*cards)[::order]] = number << 6 | both
    return classes, len(sequences.hands[1]), row_table(tables)


def card_lookup(bets: Sequence[Bet], chart: Chart) -> CardLookup:
    places = [place for place, bet in enumerate(bets) if not compile_bet(bet, chart).by_code]
    classes, offsets = (
        np.zeros((len(places), 2, CARDS, CARDS), np.uint16),
        np.zeros((len(places), 3), np.int64),
    )
    lines, rows = np.zeros(0, np.uint16), np.zeros(0, np.uint8)
    for at, place in enumerate(places):
        if pairs := compile_bet(bets[place], chart).pairs:
            classes[at], size, table = _opening_tables(pairs)
            offsets[at] = len(lines), size, ON_THE_OPENING
        else:
            # The tables for no printed card cover every coup, so they serve any table.
            tables = payline_tables_of(bets[place], chart, NOTHING_PRINTED)
            classes[at], size, table = _coup_tables(tables)
            offsets[at], rows = (len(lines), size, len(rows)), np.append(rows, tables.rows)
        lines = np.append(lines, table.astype(np.uint16))
    return CardLookup(np.array(places, np.int64), classes, offsets, lines, rows)


@compiled
def find_card_lines(lookup: CardLookup, card_bet: int, block: Block, found: Array) -> None:
    """Fill `found[coup, lane]` with a card bet's lines. Call `add_ranks_and_suits` first."""
    players, bankers = lookup.classes[card_bet, 0].flat, lookup.classes[card_bet, 1].flat
    cards, starts = block.coup_cards.flat, block.coup_starts
    offset, size, first_row = lookup.offsets[card_bet]
    for lane in range(LANES):
        for coup in range(block.coups[lane]):
            at = starts[coup, lane] * LANES + lane
            a, b, c, d = cards[at], cards[at + LANES], cards[at + 2 * LANES], cards[at + 3 * LANES]
            player, banker = as_int64(players[a * CARDS + c]), as_int64(bankers[b * CARDS + d])
            if first_row == ON_THE_OPENING:
                cell, rank = offset + player * size + banker, _RANK_OF[a]
                # This tests whether all four ranks are equal, with only one branch.
                if not (rank ^ _RANK_OF[b]) | (rank ^ _RANK_OF[c]) | (rank ^ _RANK_OF[d]):
                    cell += size * size
                found[coup, lane] = lookup.lines[np.uint64(cell)]
                continue
            fifth, sixth = cards[at + 4 * LANES], cards[at + 5 * LANES]
            opening = (player >> 6) * size + (banker >> 6)
            cell = offset + (opening * _RANKS + _RANK_OF[fifth]) * _RANKS + _RANK_OF[sixth]
            pattern = (player & 63) << 6 | (banker & 63) << 4
            pattern |= as_int64(fifth // _RANKS) << 2 | as_int64(sixth // _RANKS)
            row_start = first_row + (as_int64(lookup.lines[cell]) << _PATTERN_BITS)
            found[coup, lane] = lookup.rows[row_start + pattern]
