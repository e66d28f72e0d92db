"""A short way to bets on the ranks of the first four cards, such as the pairs.

Only the tens need telling apart, and they get the very ranks that `add_ranks_and_suits` gives.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled, inlined, unsigned
from baccarat.compiled.simd import fill, load, scatter, store, where
from baccarat.game.bets import Bet
from baccarat.game.cards import DECK, RANKS
from baccarat.odds.compiled_bet import compile_bet
from baccarat.simulation.engine.dealer import Block, DealingRules, gather
from baccarat.simulation.engine.generator import LANES, advance, below, resume, suspend

_RANKS, _TEN = len(RANKS), RANKS.index("T")
_PAST_TEN = np.array([max(RANKS.index(card.rank) - _TEN, 0) for card in DECK], np.uint16)
_LANE_NUMBERS = np.arange(LANES, dtype=np.uint16)
_WINDOW = 8  # The tens that fit in a lane, at two bits each.


class OpeningKinds(NamedTuple):
    """Openings that agree on every bet's payline are of one kind, from 1."""

    by_ranks: Array  # By the four ranks in shoe order, as the digits of one number.
    lines: Array  # By bet and kind.


class Openings(NamedTuple):
    tens: Array  # By place among a shoe's tens: its rank and the next seven.
    ranks: Array  # By position: the four ranks from there.
    kinds: Array  # By coup. 0 after a shoe's last.


def opening_kinds(bets: Sequence[Bet]) -> OpeningKinds | None:
    """None if any of the bets asks for more than the opening's ranks."""
    a, b, c, d = np.indices((_RANKS,) * 4).reshape(4, -1)
    alike, lines = (a == b) & (a == c) & (a == d), []
    for bet in bets:
        plan = compile_bet(bet).pairs
        if not plan or len(plan.classes) != _RANKS:
            return None
        classes, tables = np.array(plan.classes), np.array([plan.lines, plan.same_rank_lines])
        lines.append(tables[alike.astype(int), classes[a, c], classes[b, d]])
    kinds = np.zeros(len(a), np.int64)
    for line in lines:
        _keys, examples, kinds = np.unique(kinds * (line.max() + 1) + line, True, True)
    by_kind = np.array(lines)[:, examples]
    return OpeningKinds((kinds + 1).astype(np.uint16), np.pad(by_kind, ((0, 0), (1, 0))))


def new_openings(block: Block) -> Openings:
    like = block.values, block.values, block.kinds
    return Openings(*(aligned(array.shape, np.uint16) for array in like))


@inlined
def _shuffle_tens(rules: DealingRules, block: Block, tens: Array) -> None:
    firsts, lanes, pool = rules.firsts, load(_LANE_NUMBERS, 0, LANES), block.pool.flat
    state, count, places = resume(block.suit_stream), firsts[1], tens.flat
    for slot in range(count):
        store(block.pool, slot * LANES, fill(_PAST_TEN[rules.pack[slot]], LANES))
    for slot in range(count):
        left = count - slot
        state, drawn = below(state, fill(np.uint16(left), LANES), rules.unfair[unsigned(left)])
        store(tens, slot * LANES, (drawn + slot) * LANES + lanes)
    for value in range(1, 10):  # These numbers are drawn only to keep the stream in step.
        for left in range(firsts[value + 1] - firsts[value], 0, -1):
            unfair = rules.unfair[unsigned(left)]
            if unfair:
                state, _drawn = below(state, fill(np.uint16(left), LANES), unfair)
            else:
                state, _bits = advance(state)
    suspend(block.suit_stream, state)
    for row in range(0, count * LANES, LANES):
        there = load(tens, row, LANES)
        for lane in range(LANES):
            places[unsigned(row + lane)] = pool[places[unsigned(row + lane)]]
        scatter(block.pool, there, load(block.pool, row, LANES))
    window = fill(np.uint16(0), LANES)
    for slot in range(count - 1, -1, -1):
        window = window << 2 | load(tens, slot * LANES, LANES)
        store(tens, slot * LANES, window)


@compiled
def find_openings(
    rules: DealingRules, block: Block, rows: int, by_ranks: Array, openings: Openings
) -> None:
    """Fill the first `rows` of `openings.kinds`. It takes the place of `add_ranks_and_suits`."""
    _shuffle_tens(rules, block, openings.tens)
    ranks, found = openings.ranks.flat, openings.kinds
    following = lanes = load(_LANE_NUMBERS, 0, LANES)
    window = rank = two = two_before = fill(np.uint16(0), LANES)
    for position in range(rules.cards):
        if position % _WINDOW == 0:
            window = gather(openings.tens, following, block.places)
        value = load(block.values, position * LANES, LANES)
        is_ten, earlier = value == 0, rank
        rank = where(is_ten, (window & 3) + _TEN, value - 1)
        window = where(is_ten, window >> 2, window)
        following = where(is_ten, following + LANES, following)
        first_two, two_before, two = two_before, two, earlier * _RANKS + rank
        store(openings.ranks, max(position - 3, 0) * LANES, first_two * _RANKS**2 + two)
    for row in range(rows):
        store(found, row * LANES, load(block.starts, row * LANES, LANES) * LANES + lanes)
    cells = found.flat
    for row in range(0, rows * LANES, LANES):
        for lane in range(LANES):
            cells[unsigned(row + lane)] = by_ranks[ranks[cells[unsigned(row + lane)]]]
    coups = load(block.coups, 0, LANES)
    for row in range(rows):
        store(found, row * LANES, where(row < coups, load(found, row * LANES, LANES), 0))
