"""Bets as lookup tables for the kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, compiled
from baccarat.game.bets import Bet
from baccarat.game.cards import DECK, RANKS
from baccarat.game.drawing import Side
from baccarat.game.outcomes import outcome_table
from baccarat.odds.compiled_bet import compile_bet
from baccarat.simulation.engine.dealer import Block
from baccarat.simulation.engine.generator import LANES

SIDES = tuple(Side)
CARDS = len(DECK)
_RANK_OF = np.array([RANKS.index(card.rank) for card in DECK], np.uint8)


class Kinds(NamedTuple):
    """Coups that agree on the winner and on every bet's payline are of one kind, from 1."""

    by_code: Array
    winners: Array  # By kind: an index into `SIDES`.
    lines: Array  # By bet and kind. Unused for pair bets.


class PairLookup(NamedTuple):
    bets: Array  # The places of the pair bets among all the bets.
    classes: Array  # By pair bet and a hand's two cards.
    offsets: Array  # By pair bet: where it starts in `lines`, and how many classes it has.
    lines: Array  # By same rank or not, Player's class and Banker's class; flattened.


def kinds_of(bets: Sequence[Bet]) -> Kinds:
    winners = [SIDES.index(outcome.winner) for outcome in outcome_table()]
    lines = (compile_bet(bet).by_code or [0] * len(winners) for bet in bets)
    numbers = {(-1,) * (1 + len(bets)): 0}
    by_code = [numbers.setdefault(key, len(numbers)) for key in zip(winners, *lines, strict=True)]
    columns = np.array(list(numbers)).T.copy()
    return Kinds(np.array(by_code), columns[0], columns[1:])


def pair_lookup(bets: Sequence[Bet]) -> PairLookup:
    plans = {place: plan for place, bet in enumerate(bets) if (plan := compile_bet(bet).pairs)}
    places = list(plans)
    classes = np.zeros((len(places), len(DECK), len(DECK)), np.uint16)
    offsets, lines = np.zeros((len(places), 2), np.uint32), np.zeros(0, np.uint16)
    for row, plan in enumerate(plans.values()):
        # A plan by rank repeats for each suit, as `DECK` does.
        copies = len(DECK) // len(plan.classes)
        classes[row] = np.tile(plan.classes, (copies, copies))
        offsets[row] = len(lines), len(plan.lines)
        lines = np.append(lines, np.array([plan.lines, plan.same_rank_lines], np.uint16))
    return PairLookup(np.array(places, np.int64), classes, offsets, lines)


@compiled
def find_pair_lines(lookup: PairLookup, pair_bet: int, block: Block, found: Array) -> None:
    """Fill `found[coup, lane]` with a pair bet's payline. The block must have its suits."""
    classes, cards, starts = lookup.classes[pair_bet].flat, block.cards.flat, block.starts
    offset, size = lookup.offsets[pair_bet, 0], lookup.offsets[pair_bet, 1]
    for lane in range(LANES):
        for coup in range(block.coups[lane]):
            at = starts[coup, lane] * LANES + lane
            a, b, c, d = cards[at], cards[at + LANES], cards[at + 2 * LANES], cards[at + 3 * LANES]
            cell = offset + classes[a * CARDS + c] * size + classes[b * CARDS + d]
            rank = _RANK_OF[a]
            if not (rank ^ _RANK_OF[b]) | (rank ^ _RANK_OF[c]) | (rank ^ _RANK_OF[d]):
                cell += size * size
            found[coup, lane] = lookup.lines[cell]
