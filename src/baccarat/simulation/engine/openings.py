"""A faster path for bets on the ranks of a coup's *opening*, its first four cards.

The pair bets are the usual example. A card's value already gives its rank, unless it is a ten or a
court card. So only those cards, called *tens* here, have to be shuffled. They get exactly the ranks
that `add_ranks_and_suits` would give them, so both paths deal the same cards from a seed. The
package's docstring defines lanes, lines and positions. This path is not used at a table with
printed cards.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, as_int64, compiled, inlined, unsigned
from baccarat.compiled.simd import convert, fill, load, store, where
from baccarat.game.bets import Bet
from baccarat.game.cards import RANKS
from baccarat.game.drawing import Chart
from baccarat.odds.compiled_bet import compile_bet
from baccarat.simulation.engine.dealer import Block, DealingRules, gather
from baccarat.simulation.engine.generator import (
    LANES,
    advance,
    load_state,
    random_below,
    store_state,
)
from baccarat.simulation.engine.shuffle import shuffle

_RANKS, _TEN = len(RANKS), RANKS.index("T")
_TWO_RANKS = _RANKS**2
_LANE_NUMBERS = np.arange(LANES, dtype=np.uint16)
_TENS_PER_LANE = 8  # A lane has 16 bits, so it holds the ranks of this many tens at two bits each.


class OpeningKinds(NamedTuple):
    """The openings, sorted into kinds that are numbered from 1.

    Two openings are of one kind if each bet is decided by the same payline on both.
    """

    by_ranks: Array  # The kind, indexed by the four ranks in shoe order as a number in base 13.
    lines: Array  # The index of the payline that decides the bet, by bet and kind.


class Openings(NamedTuple):
    """The working arrays of `find_openings`, with one column for each shoe."""

    tens: Array  # Row n packs the ranks of the shoe's nth ten and of the seven after it.
    # For each position in the shoe: the ranks of the four cards from there on, as an index into
    # `by_ranks`.
    ranks: Array
    kinds: Array  # By coup: the kind of its opening, or 0 after the shoe's last coup.


def opening_kinds(bets: Sequence[Bet], chart: Chart) -> OpeningKinds | None:
    """Sort the openings into kinds, or return None if a bet needs more than their ranks."""
    a, b, c, d = np.indices((_RANKS,) * 4).reshape(4, -1)
    same_rank, lines = (a == b) & (a == c) & (a == d), []
    for bet in bets:
        pairs = compile_bet(bet, chart).pairs
        if not pairs or len(pairs.classes) != _RANKS:
            return None
        classes, tables = np.array(pairs.classes), np.array([pairs.lines, pairs.same_rank_lines])
        lines.append(tables[same_rank.astype(int), classes[a, c], classes[b, d]])
    # Split the kinds by each bet's line in turn. `examples` ends up with one opening of each kind.
    kinds = np.zeros(len(a), np.int64)
    for line in lines:
        keys = kinds * (line.max() + 1) + line
        _distinct, examples, kinds = np.unique(keys, return_index=True, return_inverse=True)
    by_kind = np.array(lines)[:, examples]
    return OpeningKinds((kinds + 1).astype(np.uint16), np.pad(by_kind, ((0, 0), (1, 0))))


def new_openings(block: Block) -> Openings:
    same_shapes = block.values, block.values, block.kinds
    return Openings(*(aligned(array.shape, np.uint16) for array in same_shapes))


@inlined
def _shuffle_tens(rules: DealingRules, block: Block, tens: Array) -> None:
    """Shuffle each shoe's tens as `add_ranks_and_suits` would, and pack their ranks in `tens`."""
    value_starts, count = rules.firsts, as_int64(rules.firsts[1])
    shuffle(block.suit_stream, count, rules.reject_below, block.origins)
    # Draw and discard the numbers that would shuffle the other values, so that the next block
    # starts from the same state on both paths.
    state = load_state(block.suit_stream)
    for value in range(1, 10):
        for left in range(value_starts[value + 1] - value_starts[value], 0, -1):
            reject_below = rules.reject_below[unsigned(left)]
            if reject_below:
                state, _drawn = random_below(state, fill(np.uint16(left), LANES), reject_below)
            else:
                state, _bits = advance(state)
    store_state(block.suit_stream, state)
    window = fill(np.uint16(0), LANES)
    for slot in range(count - 1, -1, -1):
        # The unshuffled tens repeat the order ten, jack, queen, king.
        past_ten = convert(load(block.origins, slot * LANES, LANES), np.uint16) & 3
        window = window << 2 | past_ten
        store(tens, slot * LANES, window)


@inlined
def _look_up_kinds(block: Block, rows: int, by_ranks: Array, openings: Openings) -> None:
    """Fill the first `rows` of `openings.kinds` from `openings.ranks`."""
    ranks, places, found = openings.ranks.flat, block.places, openings.kinds
    coups, lanes = load(block.coups, 0, LANES), load(_LANE_NUMBERS, 0, LANES)
    for row in range(rows):
        store(places, 0, load(block.starts, row * LANES, LANES) * LANES + lanes)
        for lane in range(LANES):
            places[lane] = by_ranks[ranks[places[lane]]]
        store(found, row * LANES, where(row < coups, load(places, 0, LANES), 0))


@compiled
def find_openings(
    rules: DealingRules, block: Block, rows: int, by_ranks: Array, openings: Openings
) -> None:
    """Fill the first `rows` of `openings.kinds`. Call this instead of `add_ranks_and_suits`."""
    _shuffle_tens(rules, block, openings.tens)
    next_ten = load(_LANE_NUMBERS, 0, LANES)
    window = rank = last_two = middle_two = fill(np.uint16(0), LANES)
    # `window` holds the ranks of the next tens, and `next_ten` is the index in `openings.tens` of
    # the first of them. The variables that end in `_two` each hold two successive ranks as one
    # number.
    for position in range(rules.cards):
        if position % _TENS_PER_LANE == 0:
            window = gather(openings.tens, next_ten, block.places)
        value = load(block.values, position * LANES, LANES)
        is_ten, earlier = value == 0, rank
        rank = where(is_ten, (window & 3) + _TEN, value - 1)
        window = where(is_ten, window >> 2, window)
        next_ten = where(is_ten, next_ten + LANES, next_ten)
        first_two, middle_two, last_two = middle_two, last_two, earlier * _RANKS + rank
        store(openings.ranks, max(position - 3, 0) * LANES, first_two * _TWO_RANKS + last_two)
    _look_up_kinds(block, rows, by_ranks, openings)


@compiled
def read_openings(block: Block, rows: int, by_ranks: Array, openings: Openings) -> None:
    """Do the same as `find_openings`, for a block on which `add_ranks_and_suits` has run."""
    rank = last_two = middle_two = fill(np.uint16(0), LANES)
    for position in range(len(block.cards)):
        card, earlier = load(block.cards, position * LANES, LANES), rank
        rank = card - (card * 5 >> 6) * _RANKS  # For the 52 cards, 5 / 64 is near enough to 1 / 13.
        first_two, middle_two, last_two = middle_two, last_two, earlier * _RANKS + rank
        store(openings.ranks, max(position - 3, 0) * LANES, first_two * _TWO_RANKS + last_two)
    _look_up_kinds(block, rows, by_ranks, openings)
