"""Dealing a block of 32 shoes side by side. Arrays have one column a shoe.

Nothing is shuffled: each card's value is drawn from the counts that are left. No drawing rule is
written here either: a coup's length is looked up by its code in the plain engine's table.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from baccarat.compiled import Array, aligned, compiled, inlined, unsigned
from baccarat.compiled.simd import (
    FLOATS_IN_A_REGISTER,
    Simd,
    any_lane,
    count_down,
    fill,
    load,
    reinterpret,
    scatter,
    store,
    where,
)
from baccarat.game.cards import DECK
from baccarat.game.outcomes import outcome_table
from baccarat.game.table import ENDINGS, EndingRule, Table, cards_burned, is_last_coup
from baccarat.simulation.engine.generator import (
    LANES,
    State,
    below,
    new_stream,
    resume,
    suspend,
    unfair_counts,
)

LENGTH_BITS = 3
last_coup = inlined(is_last_coup)
_PART = 4 * FLOATS_IN_A_REGISTER  # The lanes in one register.
_IN_ONE = _PART == LANES  # Then there are registers enough to draw the places while taking them.
_HALF = LANES // 2
_LANE_NUMBERS = np.arange(LANES, dtype=np.uint16)

Walk: TypeAlias = tuple[Simd, Simd]  # Where each shoe's next coup starts, and if it has one.


class DealingRules(NamedTuple):
    """A table's shoe, as numbers."""

    cards: int
    cut: int
    ending: EndingRule
    burned: Array  # By the first card's value. A ten or court burns the most.
    firsts: Array  # Where each value starts in `pack`, and then its end.
    pack: Array  # Every card, as an index into `DECK`, sorted by value.
    unfair: Array
    entries: Array  # By code: the coup's kind, shifted past its length.


class Block(NamedTuple):
    value_stream: Array
    suit_stream: Array  # Apart, so asking for ranks and suits never changes the values.
    values: Array  # By position.
    codes: Array  # By position: the code of the coup that would start there.
    cards: Array  # By position, once `add_ranks_and_suits` has run: indices into `DECK`.
    pool: Array  # Each shoe's pack, shuffled within each value.
    following: Array  # By value: where in `pool` its next card is.
    starts: Array  # By coup. The row after a shoe's last coup holds its end.
    kinds: Array  # By coup. 0 after a shoe's last, up to the longest shoe's.
    coups: Array
    places: Array  # Flat indices, on their way from a vector to plain loads.


def rules_of(table: Table, kinds: Sequence[int] | Array) -> DealingRules:
    """`kinds` gives each code a number from 1, for the coups that the caller must tell apart."""
    pack = sorted(list(range(len(DECK))) * table.decks, key=lambda card: DECK[card].value)
    lengths = np.array([outcome.cards for outcome in outcome_table()])
    return DealingRules(
        cards=len(pack),
        cut=len(pack) - table.cut_card,
        ending=ENDINGS[table.ending],
        burned=np.array([cards_burned(table, value) for value in range(10)], np.uint16),
        firsts=np.searchsorted([DECK[card].value for card in pack], range(11)).astype(np.uint16),
        pack=np.array(pack, np.uint16),
        unfair=unfair_counts(len(pack)),
        entries=(np.asarray(kinds) << LENGTH_BITS | lengths).astype(np.uint16),
    )


def most_coups(rules: DealingRules) -> int:
    return rules.cards // 4


def new_block(rules: DealingRules, seed: int, chunk: int, purpose: int = 0) -> Block:
    # A finished shoe may stand at its very end.
    by_position, by_coup = (rules.cards + 1, LANES), (most_coups(rules) + 1, LANES)
    value_stream, suit_stream = (new_stream(seed, purpose, chunk, use) for use in (0, 1))
    return Block(
        value_stream=value_stream,
        suit_stream=suit_stream,
        **{name: aligned(by_position, np.uint16) for name in ("values", "codes", "cards", "pool")},
        following=aligned((10, LANES), np.uint16),
        starts=aligned(by_coup, np.uint16),
        kinds=aligned(by_coup, np.uint16),
        coups=aligned((LANES,), np.uint16),
        places=aligned((LANES,), np.uint16),
    )


@inlined
def _draw_place(rules: DealingRules, state: State, left: Simd, position: int) -> tuple[State, Simd]:
    return below(state, left, rules.unfair[unsigned(rules.cards - position)])


@inlined
def _pass(drawn: Simd, lower: Simd, value: Simd, ones: tuple[Simd, Simd]) -> tuple[Simd, Simd]:
    """If the drawn card is among the `lower` cards, there is one fewer, and its value is less."""
    among = reinterpret(drawn, np.int16) < reinterpret(lower, np.int16)  # As AVX2 compares.
    return count_down(among, lower, ones[0]), count_down(among, value, ones[1])


@inlined
def _take(rules: DealingRules, block: Block) -> None:
    """Turn each place into the value of the card there, and remove that card.

    It takes one register's shoes at a time, so that their nine counts stay in registers.
    """
    values, firsts, zero = block.values, rules.firsts, fill(np.uint16(0), _PART)
    # LLVM makes slower instructions of constants, and of two ones that it can see are equal.
    nine = zero + (len(rules.burned) - 1)
    ones = nine - 8, zero + (len(firsts) - 10)
    for part in range(0, LANES, _PART):
        # The cards left below each of the values 1 to 9.
        a, b, c = zero + firsts[1], zero + firsts[2], zero + firsts[3]
        d, e, f = zero + firsts[4], zero + firsts[5], zero + firsts[6]
        g, h, i = zero + firsts[7], zero + firsts[8], zero + firsts[9]
        state, left = resume(block.value_stream), fill(np.uint16(rules.cards), LANES)
        for position in range(rules.cards):
            if _IN_ONE:
                state, drawn = _draw_place(rules, state, left, position)
                left -= 1
            else:
                drawn = load(values, position * LANES + part, _PART)
            a, value = _pass(drawn, a, nine, ones)
            b, value = _pass(drawn, b, value, ones)
            c, value = _pass(drawn, c, value, ones)
            d, value = _pass(drawn, d, value, ones)
            e, value = _pass(drawn, e, value, ones)
            f, value = _pass(drawn, f, value, ones)
            g, value = _pass(drawn, g, value, ones)
            h, value = _pass(drawn, h, value, ones)
            i, value = _pass(drawn, i, value, ones)
            store(values, position * LANES + part, value)
        suspend(block.value_stream, state)


@inlined
def _half_code(values: Array, position: int) -> Simd:
    """100 x the total of the cards four and two places back, plus this card's value.

    At a coup's fifth card that is Player's start, and at its sixth Banker's. So ten times one
    half plus the next is the coup's code.
    """
    both = load(values, (position - 4) * LANES, LANES) + load(values, (position - 2) * LANES, LANES)
    value = load(values, position * LANES, LANES)
    return where(both - 10 < both, both - 10, both) * 100 + value  # Below ten, it wraps.


@inlined
def _look_up(rules: DealingRules, block: Block, row: int, first: int, start: Simd) -> None:
    """Put half the shoes' entries for the coup at `start` in `kinds[row]`, for `_move_on`.

    Plain loads beat gather instructions here.
    """
    entries, codes, places, found = rules.entries, block.codes.flat, block.places, block.kinds[row]
    store(block.starts, row * LANES + first, start)
    store(places, first, start * LANES + load(_LANE_NUMBERS, first, _HALF))
    for lane in range(first, first + _HALF):
        found[lane] = entries[codes[places[lane]]]


@inlined
def _move_on(rules: DealingRules, block: Block, row: int, first: int, walk: Walk) -> Walk:
    """Move each shoe that is still going past the coup that was looked up, and look up the next."""
    (start, going), at = walk, row * LANES + first
    entry = where(going, load(block.kinds, at, _HALF), 0)
    store(block.kinds, at, entry >> LENGTH_BITS)
    coups = load(block.coups, first, _HALF)
    store(block.coups, first, where(going, coups + 1, coups))
    length = entry & (2**LENGTH_BITS - 1)
    last = last_coup(rules.ending, rules.cut, start, length)
    _look_up(rules, block, row + 1, first, start + length)
    return start + length, going ^ (going & last)


@inlined
def _set_out(rules: DealingRules, block: Block, first: int) -> Walk:
    start = load(block.starts, first, _HALF)
    _look_up(rules, block, 0, first, start)
    return start, start < rules.cards


@inlined
def _draw_places(rules: DealingRules, block: Block) -> None:
    """Put in `values` each card's place among those left."""
    state, left = resume(block.value_stream), fill(np.uint16(rules.cards), LANES)
    for position in range(rules.cards):
        state, drawn = _draw_place(rules, state, left, position)
        store(block.values, position * LANES, drawn)
        left -= 1
    suspend(block.value_stream, state)


@compiled
def deal(rules: DealingRules, block: Block) -> int:
    """Deal the next 32 shoes. Returns the number of coups in the longest.

    The steps share a loop only where the registers are enough for both.
    """
    values, codes = block.values, block.codes
    if not _IN_ONE:
        _draw_places(rules, block)
    _take(rules, block)
    for lane in range(LANES):
        block.starts[0, lane], block.coups[lane] = rules.burned[values[0, lane]], 0
    half = _half_code(values, 4)
    for position in range(5, rules.cards):
        earlier, half = half, _half_code(values, position)
        store(codes, (position - 5) * LANES, earlier * 10 + half)
    # The halves take turns, so that one is looked up while the other waits for memory.
    one, other, row = _set_out(rules, block, 0), _set_out(rules, block, _HALF), 0
    while any_lane(one[1] | other[1]):
        one = _move_on(rules, block, row, 0, one)
        other = _move_on(rules, block, row, _HALF, other)
        row += 1
    return row


@inlined
def gather(array: Array, indices: Simd, places: Array) -> Simd:
    cells = array.flat
    store(places, 0, indices)
    for lane in range(LANES):
        places[lane] = cells[places[lane]]
    return load(places, 0, LANES)


@compiled
def add_ranks_and_suits(rules: DealingRules, block: Block) -> None:
    """Give the dealt values ranks and suits, by a Fisher-Yates shuffle within each value."""
    firsts, places, lanes = rules.firsts, block.places, load(_LANE_NUMBERS, 0, LANES)
    for slot in range(rules.cards):
        store(block.pool, slot * LANES, fill(rules.pack[slot], LANES))
    state = resume(block.suit_stream)
    for value in range(10):
        store(block.following, value * LANES, lanes + firsts[value] * LANES)
        for slot in range(firsts[value], firsts[value + 1]):
            left = firsts[value + 1] - slot
            state, drawn = below(state, fill(np.uint16(left), LANES), rules.unfair[left])
            there = (drawn + slot) * LANES + lanes
            picked = gather(block.pool, there, places)
            scatter(block.pool, there, load(block.pool, slot * LANES, LANES))
            store(block.pool, slot * LANES, picked)
    suspend(block.suit_stream, state)
    for row in range(0, rules.cards * LANES, LANES):
        values, slots = load(block.values, row, LANES), lanes
        for value in range(10):
            dealt, following = values == value, load(block.following, value * LANES, LANES)
            slots = where(dealt, following, slots)
            store(block.following, value * LANES, where(dealt, following + LANES, following))
        store(block.cards, row, slots)
    pool, cards = block.pool.flat, block.cards.flat
    for row in range(0, rules.cards * LANES, LANES):
        for lane in range(LANES):
            cards[unsigned(row + lane)] = pool[cards[unsigned(row + lane)]]
