"""Deals shoes, and packs each coup into 32 bits.

The number of coups is not known until the shoes are dealt. Packed coups take little memory until
then, and `columns` can afterwards make its arrays at their exact size.

A packed coup has eight fields of four bits. From the lowest bits up, they are the values of the
next four cards in the shoe, Player's total, Banker's total, Player's third card and Banker's. A
third card is stored as its value plus one, so that 0 means no card.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, as_int64, compiled, inlined, unsigned
from baccarat.compiled.simd import fill, load, store
from baccarat.game.drawing import CACHED_CHARTS, Chart
from baccarat.game.outcomes import CODES, outcome_table
from baccarat.game.table import Table
from baccarat.simulation.engine.dealer import (
    Block,
    DealingRules,
    deal,
    most_coups,
    new_block,
    rules_of,
)
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.flat.job import ShoesJob

FIELD_BITS = 4
OPENING_BITS = 4 * FIELD_BITS
PACKED_BYTES = 4


class Part(NamedTuple):
    """The shoes that are wanted from one of `simulate`'s chunks."""

    chunk: int
    skipped: int  # The number of the chunk's shoes that come before them.
    shoes: int


class PackedShoes(NamedTuple):
    """The dealt shoes of one `Part`."""

    first_number: int  # The number of the first of them, among all the seed's shoes from 1.
    lengths: Array  # The number of coups in each shoe.
    first_cards: Array  # The value of each shoe's first card, which is shown at some tables.
    coups: Array


def parts_of(shoes: int, skip: int) -> Iterator[Part]:
    """Split the `shoes` shoes that follow the first `skip` at the ends of `simulate`'s chunks."""
    while shoes:
        chunk, skipped = divmod(skip, ShoesJob.chunk_size)
        taken = min(shoes, ShoesJob.chunk_size - skipped)
        yield Part(chunk, skipped, taken)
        shoes, skip = shoes - taken, skip + taken


def dealing_rules(table: Table) -> DealingRules:
    # The dealer can tell kinds of coup apart for bets. Here they are all of one kind.
    return rules_of(table, np.ones(CODES, np.int64))


@lru_cache(maxsize=CACHED_CHARTS)
def endings_by_code(chart: Chart) -> Array:
    """Return the upper four fields of a packed coup, for each coup code."""
    endings = []
    for outcome in outcome_table(chart):
        thirds = outcome.player_third, outcome.banker_third
        fields = [outcome.player_total, outcome.banker_total]
        fields += [0 if third is None else third + 1 for third in thirds]
        endings.append(sum(field << FIELD_BITS * place for place, field in enumerate(fields)))
    return np.array(endings, np.uint16)


@inlined
def _find_openings(values: Array, cards: int, openings: Array) -> None:
    """Pack the values of the four cards from each position on, for all the shoes of a block."""
    packed = fill(np.uint16(0), LANES)
    for position in range(cards - 1, -1, -1):
        packed = (packed << FIELD_BITS) | load(values, position * LANES, LANES)
        store(openings, position * LANES, packed)


@inlined
def _pack_block(block: Block, rows: int, endings: Array, openings: Array, by_lane: Array) -> None:
    """Pack the first `rows` coups of every shoe in a block. A shorter shoe gets unused extra ones.

    Going coup by coup, and not shoe by shoe, reads nearby memory each time.
    """
    starts, codes, flat_openings = block.starts.flat, block.codes.flat, openings.flat
    for row in range(rows):
        for lane in range(LANES):
            at = unsigned(as_int64(starts[row * LANES + lane]) * LANES + lane)
            ending = as_int64(endings[codes[at]])
            by_lane[lane, unsigned(row)] = ending << OPENING_BITS | flat_openings[at]


@compiled
def _pack_shoes(
    rules: DealingRules,
    block: Block,
    endings: Array,
    skipped: int,
    packed: PackedShoes,
    openings: Array,
    by_lane: Array,
) -> int:
    """Fill in `packed`, and return the number of coups. The last two arrays are scratch space."""
    coups = 0
    for shoe in range(-skipped, len(packed.lengths)):
        lane = (skipped + shoe) % LANES
        if lane == 0:
            rows = deal(rules, block)
            _find_openings(block.values, rules.cards, openings)
            _pack_block(block, rows, endings, openings, by_lane)
        if shoe < 0:
            continue
        length = as_int64(block.coups[lane])
        packed.lengths[shoe], packed.first_cards[shoe] = length, block.values[0, lane]
        for coup in range(length):
            packed.coups[unsigned(coups + coup)] = by_lane[unsigned(lane), unsigned(coup)]
        coups += length
    return coups


def deal_part(rules: DealingRules, endings: Array, seed: int, part: Part) -> PackedShoes:
    block = new_block(rules, seed, part.chunk)
    packed = PackedShoes(
        first_number=part.chunk * ShoesJob.chunk_size + part.skipped + 1,
        lengths=np.empty(part.shoes, np.int16),
        first_cards=np.empty(part.shoes, np.int8),
        coups=np.empty(part.shoes * most_coups(rules), np.uint32),
    )
    openings = aligned(block.values.shape, np.uint16)
    by_lane = np.empty((LANES, most_coups(rules)), np.uint32)
    coups = _pack_shoes(rules, block, endings, part.skipped, packed, openings, by_lane)
    packed.coups.resize(coups, refcheck=False)  # This gives back the room that was not needed.
    return packed
