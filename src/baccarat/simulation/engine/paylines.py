"""Bets as lookup tables for the kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, as_int64, compiled
from baccarat.game.bets import Bet
from baccarat.game.cards import DECK, RANKS
from baccarat.game.drawing import Side
from baccarat.game.outcomes import outcome_table
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.pairs import PairTables
from baccarat.odds.six_cards.payline_tables import PaylineTables, payline_tables_of
from baccarat.odds.six_cards.sequences import UNDEALT
from baccarat.simulation.engine.dealer import Block
from baccarat.simulation.engine.generator import LANES

SIDES = tuple(Side)
CARDS = len(DECK)
ON_THE_OPENING = -1
_RANK_OF = np.array([RANKS.index(card.rank) for card in DECK], np.uint8)


class Kinds(NamedTuple):
    """Coups that agree on the winner and on every bet's payline are of one kind, from 1."""

    by_code: Array
    winners: Array  # By kind: an index into `SIDES`.
    lines: Array  # By bet and kind. Unused for card bets.


class CardLookup(NamedTuple):
    """For the bets that the totals alone do not decide. Their tables lie end to end."""

    bets: Array  # Their places among all the bets.
    classes: Array  # By card bet, hand, and that hand's first two cards.
    # By card bet: where it starts in `lines`, Banker's classes, and where it starts in `rows`.
    offsets: Array
    # A bet on the opening: its payline by same rank or not, and each hand's class.
    # Any other: its row by each hand's class, and the ranks of the next two cards.
    lines: Array
    rows: Array  # The payline by row and pattern of suits.


def kinds_of(bets: Sequence[Bet]) -> Kinds:
    winners = [SIDES.index(outcome.winner) for outcome in outcome_table()]
    lines = (compile_bet(bet).by_code or [0] * len(winners) for bet in bets)
    numbers = {(-1,) * (1 + len(bets)): 0}
    by_code = [numbers.setdefault(key, len(numbers)) for key in zip(winners, *lines, strict=True)]
    columns = np.array(list(numbers)).T.copy()
    return Kinds(np.array(by_code), columns[0], columns[1:])


def _opening_tables(plan: PairTables) -> tuple[Array, int, Array]:
    copies = CARDS // len(plan.classes)  # A plan by rank repeats for each suit, as `DECK` does.
    classes = np.tile(plan.classes, (2, copies, copies))
    return classes, len(plan.lines), np.array([plan.lines, plan.same_rank_lines])


def _coup_tables(plan: PaylineTables) -> tuple[Array, int, Array]:
    """A class is a pair of ranks, and after it the two suits in the order of that pair."""
    sequences, suits = plan.sequences, np.arange(CARDS) // len(RANKS)
    classes = np.zeros((2, CARDS, CARDS), np.uint16)
    for hand, pairs in zip(classes, sequences.hands, strict=True):
        for order in (-1, 1):
            for number, (first, second) in enumerate(pairs):
                cards = np.flatnonzero(first == _RANK_OF), np.flatnonzero(second == _RANK_OF)
                both = suits[cards[0]][:, None] << 4 | suits[cards[1]]
                hand[np.ix_(*cards)[::order]] = number << 6 | both
    rows = np.zeros((sequences.opening.max() + 1, UNDEALT + 1, UNDEALT + 1), np.uint16)
    rows[sequences.opening, *sequences.ranks[4:]] = plan.row_of
    # A coup has a row either for a rank or for no card, so adding spreads the latter to all ranks.
    rows = rows[:, :-1, :-1] + rows[:, :-1, -1:] + rows[:, -1:, -1:]
    return classes, len(sequences.hands[1]), rows


def card_lookup(bets: Sequence[Bet]) -> CardLookup:
    places = [place for place, bet in enumerate(bets) if not compile_bet(bet).by_code]
    classes, offsets = (
        np.zeros((len(places), 2, CARDS, CARDS), np.uint16),
        np.zeros((len(places), 3), np.int64),
    )
    lines, rows = np.zeros(0, np.uint16), np.zeros(0, np.uint8)
    for at, place in enumerate(places):
        if pairs := compile_bet(bets[place]).pairs:
            classes[at], size, table = _opening_tables(pairs)
            offsets[at] = len(lines), size, ON_THE_OPENING
        else:
            classes[at], size, table = _coup_tables(plan := payline_tables_of(bets[place]))
            offsets[at], rows = (len(lines), size, len(rows)), np.append(rows, plan.rows)
        lines = np.append(lines, table.astype(np.uint16))
    return CardLookup(np.array(places, np.int64), classes, offsets, lines, rows)


@compiled
def find_card_lines(lookup: CardLookup, card_bet: int, block: Block, found: Array) -> None:
    """Fill `found[coup, lane]` with a card bet's payline. The block must have its suits."""
    players, bankers = lookup.classes[card_bet, 0].flat, lookup.classes[card_bet, 1].flat
    cards, starts = block.cards.flat, block.starts
    offset, size, first_row = lookup.offsets[card_bet]
    for lane in range(LANES):
        for coup in range(block.coups[lane]):
            at = starts[coup, lane] * LANES + lane
            a, b, c, d = cards[at], cards[at + LANES], cards[at + 2 * LANES], cards[at + 3 * LANES]
            player, banker = as_int64(players[a * CARDS + c]), as_int64(bankers[b * CARDS + d])
            if first_row == ON_THE_OPENING:
                cell, rank = offset + player * size + banker, _RANK_OF[a]
                if not (rank ^ _RANK_OF[b]) | (rank ^ _RANK_OF[c]) | (rank ^ _RANK_OF[d]):
                    cell += size * size
                found[coup, lane] = lookup.lines[np.uint64(cell)]
                continue
            fifth, sixth = cards[at + 4 * LANES], cards[at + 5 * LANES]
            opening = (player >> 6) * size + (banker >> 6)
            cell = offset + (opening * UNDEALT + _RANK_OF[fifth]) * UNDEALT + _RANK_OF[sixth]
            pattern = (player & 63) << 6 | (banker & 63) << 4
            pattern |= as_int64(fifth // UNDEALT) << 2 | as_int64(sixth // UNDEALT)
            found[coup, lane] = lookup.rows[
                first_row + (as_int64(lookup.lines[cell]) << 12) + pattern
            ]
