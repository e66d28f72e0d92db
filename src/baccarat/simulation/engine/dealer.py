"""Deals a block of 32 shoes side by side. The arrays have one column for each shoe.

Swapping cards is slow, so the shoes are not shuffled. Instead, think of a shoe's remaining cards as
sorted by value. To deal a card, draw a random *place* among them, and compare it with the
cumulative counts of the values. Ranks and suits are added afterwards, if a bet needs them.

No drawing rule is repeated here: a coup's length is looked up by its code in `outcome_table`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, as_int64, compiled, inlined, pasted, unsigned
from baccarat.compiled.simd import (
    FLOATS_IN_A_REGISTER,
    Simd,
    any_lane,
    convert,
    count_down,
    fill,
    load,
    reinterpret,
    store,
    where,
)
from baccarat.game.cards import DECK, RANKS
from baccarat.game.outcomes import outcome_table
from baccarat.game.table import ENDINGS, EndingRule, Table, cards_burned, is_last_coup
from baccarat.simulation.engine.generator import (
    LANES,
    load_state,
    new_stream,
    random_below,
    rejection_thresholds,
    store_state,
)
from baccarat.simulation.engine.printed import (
    OPENING,
    find_printed_codes,
    insert_printed,
    printed_indices,
)
from baccarat.simulation.engine.shuffle import shuffle

LENGTH_BITS = 3  # Enough for a coup's number of cards.
_LENGTH_MASK = 2**LENGTH_BITS - 1
last_coup = inlined(is_last_coup)
_REGISTER_LANES = 4 * FLOATS_IN_A_REGISTER  # The number of 16-bit lanes in one register.
# If one register holds a whole block, there are enough registers to draw the places and to find
# their values in a single loop.
_FITS_ONE_REGISTER = _REGISTER_LANES == LANES
_RANKS, _TEN = len(RANKS), RANKS.index("T")
_LANE_NUMBERS = np.arange(LANES, dtype=np.uint16)
# The last part of a random stream's key, which says what the stream is for.
VALUE_STREAM, SUIT_STREAM, MULTIPLIER_STREAM, OTHER_CARDS_STREAM = range(4)


class DealingRules(NamedTuple):
    """A table's rules for dealing a shoe, in a form that compiled code can read."""

    cards: int
    cut: int  # The position of the first card behind the cut card.
    ending: EndingRule
    burned: Array  # The number of cards burned, indexed by the value of the shoe's first card.
    # For each value, the number of cards of a lower value. A last entry holds the number of cards.
    firsts: Array
    reject_below: Array  # See `rejection_thresholds`.
    entries: Array  # Indexed by coup code: `kind << LENGTH_BITS | cards_from_the_shoe`.
    # See `printed_indices`. If it is None, Numba does not compile the code for printed cards.
    printed: Array | None
    shortest_coup: int  # The fewest cards that a coup takes from the shoe.


class Block(NamedTuple):
    """The state of 32 shoes. Each table is indexed as its comment says, and then by lane."""

    value_stream: Array
    # Ranks and suits have their own random stream, so that adding them never changes the values.
    suit_stream: Array
    values: Array  # By position: the card's value.
    codes: Array  # By position: the code of the coup that would start there.
    cards: Array  # By position: the card's index in `DECK`, once `add_ranks_and_suits` has run.
    pool: Array  # Indices into `DECK`, sorted by value and shuffled within each value.
    origins: Array  # Scratch space for `shuffle`.
    following: Array  # By value: the flat index in `pool` of the next card of that value.
    starts: Array  # By coup: its first position. One more row holds the end of the last coup.
    kinds: Array  # By coup: its kind. A shoe shorter than the longest is padded with 0.
    coups: Array  # The number of coups in each shoe.
    # These are like `cards` and `starts`, but include the cards that are printed on the felt. At a
    # table without any, they are the same two arrays.
    coup_cards: Array
    coup_starts: Array
    places: Array  # Scratch space, in which a vector of indices is put to be read one by one.


def rules_of(table: Table, kinds: Sequence[int] | Array) -> DealingRules:
    """Return a table's dealing rules. `kinds` gives each coup code its kind, numbered from 1."""
    pack = sorted(card.value for card in DECK * table.decks)
    on_felt = sum(map(bool, table.printed))
    lengths = np.array([outcome.cards for outcome in outcome_table(table.chart)]) - on_felt
    return DealingRules(
        cards=len(pack),
        cut=len(pack) - table.cut_card,
        ending=ENDINGS[table.ending],
        burned=np.array([cards_burned(table, value) for value in range(10)], np.uint16),
        firsts=np.searchsorted(pack, range(11)).astype(np.uint16),
        reject_below=rejection_thresholds(len(pack)),
        entries=(np.asarray(kinds) << LENGTH_BITS | lengths).astype(np.uint16),
        printed=printed_indices(table.printed),
        shortest_coup=OPENING - on_felt,
    )


def most_coups(rules: DealingRules) -> int:
    return rules.cards // rules.shortest_coup


def new_block(rules: DealingRules, seed: int, chunk: int, purpose: int = 0) -> Block:
    """Allocate a block, and seed it for a chunk. Another `purpose` gives other shoes."""
    # The extra row is for a shoe whose last coup uses its very last card.
    by_position, by_coup = (rules.cards + 1, LANES), (most_coups(rules) + 1, LANES)
    value_stream, suit_stream = (
        new_stream(seed, purpose, chunk, use) for use in (VALUE_STREAM, SUIT_STREAM)
    )
    coup_cards = cards = aligned(by_position, np.uint16)
    coup_starts = starts = aligned(by_coup, np.uint16)
    if rules.printed is not None:
        on_felt = (OPENING - rules.shortest_coup) * most_coups(rules)
        coup_cards = aligned((len(cards) + on_felt, LANES), np.uint16)
        coup_starts = aligned(by_coup, np.uint16)
    return Block(
        value_stream=value_stream,
        suit_stream=suit_stream,
        **{name: aligned(by_position, np.uint16) for name in ("values", "codes", "pool")},
        cards=cards,
        origins=aligned((int(rules.firsts[1]), LANES), np.uint8),
        following=aligned((10, LANES), np.uint16),
        starts=starts,
        coup_cards=coup_cards,
        coup_starts=coup_starts,
        kinds=aligned(by_coup, np.uint16),
        coups=aligned((LANES,), np.uint16),
        places=aligned((LANES,), np.uint16),
    )


@inlined
def _compare_place(
    drawn: Simd, lower: Simd, value: Simd, ones: tuple[Simd, Simd]
) -> tuple[Simd, Simd]:
    """Compare the drawn place with one cumulative count, and return the new `lower` and `value`.

    `lower` is the number of cards left below some value. If the drawn card is one of those, both
    `lower` and `value` fall by one.
    """
    # AVX2 can compare only signed integers.
    among = reinterpret(drawn, np.int16) < reinterpret(lower, np.int16)
    return count_down(among, lower, ones[0]), count_down(among, value, ones[1])


@pasted
def _places_to_values(rules: DealingRules, block: Block) -> None:
    """Turn each random place into the value of the card there, and remove that card.

    The value starts at nine, and falls by one for each cumulative count that is above the place.
    Only as many shoes as fit in one register are handled at a time, so that all nine counts stay in
    registers.
    """
    values, firsts, zero = block.values, rules.firsts, fill(np.uint16(0), _REGISTER_LANES)
    # These are just 9, 1 and 1. They are derived from array lengths to hide that from LLVM, which
    # picks slower instructions for constants and for two values that it knows to be equal.
    nine = zero + (len(rules.burned) - 1)
    ones = nine - 8, zero + (len(firsts) - 10)
    cards, reject_below = rules.cards, rules.reject_below
    step = len(firsts) - 10  # Also 1. Knowing that, LLVM would unroll the loop, which is slower.
    for part in range(0, LANES, _REGISTER_LANES):
        # The cumulative counts: how many cards are left with a value below 1, below 2, and so on to
        # 9.
        a, b, c = zero + firsts[1], zero + firsts[2], zero + firsts[3]
        d, e, f = zero + firsts[4], zero + firsts[5], zero + firsts[6]
        g, h, i = zero + firsts[7], zero + firsts[8], zero + firsts[9]
        state, left = load_state(block.value_stream), fill(np.uint16(rules.cards), LANES)
        position = 0
        while position < cards:
            if _FITS_ONE_REGISTER:
                state, drawn = random_below(state, left, reject_below[unsigned(cards - position)])
                left -= 1
            else:
                drawn = load(values, position * LANES + part, _REGISTER_LANES)
            a, value = _compare_place(drawn, a, nine, ones)
            b, value = _compare_place(drawn, b, value, ones)
            c, value = _compare_place(drawn, c, value, ones)
            d, value = _compare_place(drawn, d, value, ones)
            e, value = _compare_place(drawn, e, value, ones)
            f, value = _compare_place(drawn, f, value, ones)
            g, value = _compare_place(drawn, g, value, ones)
            h, value = _compare_place(drawn, h, value, ones)
            i, value = _compare_place(drawn, i, value, ones)
            store(values, position * LANES + part, value)
            position += step
        if _FITS_ONE_REGISTER:  # Otherwise the unused state would take up half of the registers.
            store_state(block.value_stream, state)


@inlined
def _half_code(values: Array, position: int) -> Simd:
    """Return 100 x the total of the cards two and four positions back, plus this card's value.

    At a coup's fifth card that total is Player's first two cards, and at its sixth card it is
    Banker's. So ten times the first result plus the second is the coup's code.
    """
    both = load(values, (position - 4) * LANES, LANES) + load(values, (position - 2) * LANES, LANES)
    value = load(values, position * LANES, LANES)
    # The lanes are unsigned, so `both - 10` wraps around to a large number if `both` is below ten.
    return where(both - 10 < both, both - 10, both) * 100 + value


@inlined
def _find_codes(printed: Array | None, values: Array, codes: Array, cards: int) -> None:
    """Fill `codes` for each position that has six of the shoe's `cards` left."""
    if printed is not None:
        find_printed_codes(printed, values, codes, cards)
        return
    half = _half_code(values, 4)
    for position in range(5, cards):
        earlier, half = half, _half_code(values, position)
        store(codes, (position - 5) * LANES, earlier * 10 + half)


@pasted
def _walk_coups(rules: DealingRules, block: Block) -> int:
    """Follow each shoe from coup to coup, and return the number of coups in the longest."""
    starts, kinds, places = block.starts, block.kinds, block.places
    codes, entries = block.codes.flat, rules.entries
    start, lanes = load(starts, 0, LANES), load(_LANE_NUMBERS, 0, LANES)
    going, coups, row = start < rules.cards, fill(np.uint16(0), LANES), 0
    while any_lane(going):
        store(places, 0, start * LANES + lanes)
        for lane in range(LANES):  # Plain loads are faster here than a gather instruction.
            places[lane] = entries[codes[places[lane]]]
        entry = where(going, load(places, 0, LANES), 0)
        store(kinds, row * LANES, entry >> LENGTH_BITS)
        coups, length = where(going, coups + 1, coups), entry & _LENGTH_MASK
        going ^= going & last_coup(rules.ending, rules.cut, start, length)
        start, row = start + length, row + 1
        store(starts, row * LANES, start)
    store(block.coups, 0, coups)
    return row


@pasted
def _draw_places(rules: DealingRules, block: Block) -> None:
    """Fill `values` with each card's random place among the cards that are left."""
    state, left = load_state(block.value_stream), fill(np.uint16(rules.cards), LANES)
    cards, reject_below = rules.cards, rules.reject_below
    for position in range(cards):
        state, drawn = random_below(state, left, reject_below[unsigned(cards - position)])
        store(block.values, position * LANES, drawn)
        left -= 1
    store_state(block.value_stream, state)


@compiled
def deal(rules: DealingRules, block: Block) -> int:
    """Deal the next 32 shoes into `block`, and return the number of coups in the longest."""
    values, codes = block.values, block.codes
    if not _FITS_ONE_REGISTER:
        _draw_places(rules, block)
    _places_to_values(rules, block)
    for lane in range(LANES):
        block.starts[0, lane], block.coups[lane] = rules.burned[values[0, lane]], 0
    _find_codes(rules.printed, values, codes, rules.cards)
    return _walk_coups(rules, block)


@inlined
def gather(array: Array, indices: Simd, places: Array) -> Simd:
    """Return the elements of `array` at the flat `indices`. `places` is scratch space."""
    cells = array.flat
    store(places, 0, indices)
    for lane in range(LANES):
        places[lane] = cells[places[lane]]
    return load(places, 0, LANES)


@inlined
def _card_at(slot: Simd, value: int) -> Simd:
    """Return the index in `DECK` of the card in this slot among the unshuffled cards of a value.

    Those cards are in the order of `DECK`, repeated for each deck.
    """
    if value:
        return (slot & 3) * _RANKS + (value - 1)
    return (slot >> 2 & 3) * _RANKS + (slot & 3) + _TEN


@compiled
def add_ranks_and_suits(rules: DealingRules, block: Block) -> None:
    """Give the dealt values ranks and suits, and fill `block.cards` and `block.coup_cards`."""
    firsts, lanes = rules.firsts, load(_LANE_NUMBERS, 0, LANES)
    for value in range(10):
        first, count = as_int64(firsts[value]), as_int64(firsts[value + 1] - firsts[value])
        store(block.following, value * LANES, lanes + first * LANES)
        shuffle(block.suit_stream, count, rules.reject_below, block.origins)
        for slot in range(count):
            origin = convert(load(block.origins, slot * LANES, LANES), np.uint16)
            store(block.pool, (first + slot) * LANES, _card_at(origin, value))
    # Give each position the index of the next unused card of its value.
    for row in range(0, rules.cards * LANES, LANES):
        values, slots = load(block.values, row, LANES), lanes
        for value in range(10):
            dealt, following = values == value, load(block.following, value * LANES, LANES)
            slots = where(dealt, following, slots)
            store(block.following, value * LANES, where(dealt, following + LANES, following))
        store(block.cards, row, slots)
    # Replace those indices with the cards.
    pool, cards = block.pool.flat, block.cards.flat
    for row in range(0, rules.cards * LANES, LANES):
        for lane in range(LANES):
            cards[unsigned(row + lane)] = pool[cards[unsigned(row + lane)]]
    insert_printed(
        rules.printed, block.coups, block.cards, block.starts, block.coup_cards, block.coup_starts
    )
