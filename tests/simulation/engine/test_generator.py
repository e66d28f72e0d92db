import zlib

import numpy as np
import pytest
from scipy.stats import chi2_contingency, chisquare

from baccarat.compiled import compiled
from baccarat.compiled.simd import fill, load, store, where
from baccarat.game.cards import DECK
from baccarat.game.drawing import STANDARD_CHART
from baccarat.simulation.engine.dealer import new_block, rules_of
from baccarat.simulation.engine.generator import (
    GENERATORS,
    LANES,
    advance,
    load_state,
    new_stream,
    random_below,
    rejection_thresholds,
    scale,
)
from baccarat.simulation.engine.paylines import kinds_of
from baccarat.simulation.flat.transcript import dealt_shoes
from tests.simulation.replay import shoes_of, table_with

REJECTED = 0xFFFF


def kernel(function):
    return compiled(function, cached=False)


@kernel
def outputs(stream, out):
    state = load_state(stream)
    for row in range(len(out)):
        state, output = advance(state)
        store(out, row * GENERATORS, output)


@kernel
def scale_all(bits, bound, reject_below, out):
    for at in range(0, len(bits), LANES):
        drawn, rejected = scale(load(bits, at, LANES), fill(np.uint16(bound), LANES), reject_below)
        store(out, at, where(rejected, fill(np.uint16(REJECTED), LANES), drawn))


@kernel
def draw(stream, bound, reject_below, out):
    state = load_state(stream)
    for at in range(0, len(out), LANES):
        state, drawn = random_below(state, fill(np.uint16(bound), LANES), reject_below)
        store(out, at, drawn)


@pytest.mark.parametrize("lane", range(GENERATORS))
def test_each_lane_gives_the_outputs_of_the_authors_reference_code(lane):
    stream, out = new_stream(1, 0), np.zeros((10, GENERATORS), np.uint64)
    stream[lane::GENERATORS] = 1, 2, 3, 4
    outputs(stream, out)
    assert out[:, lane].tolist() == [
        *(41943041, 58720359, 3588806011781223, 3591011842654386, 9228616714210784205),
        *(9973669472204895162, 14011001112246962877, 12406186145184390807),
        *(15849039046786891736, 10450023813501588000),
    ]


def test_the_bounded_draw_is_exactly_uniform_over_all_its_inputs():
    bits, reject_below = np.arange(2**16, dtype=np.uint16), rejection_thresholds(624)
    out = np.empty_like(bits)
    for bound in range(1, 625):
        scale_all(bits, bound, reject_below[bound], out)
        assert np.bincount(out[out != REJECTED]).tolist() == [2**16 // bound] * bound


def test_rejected_lanes_are_drawn_again():
    # This bound rejects a quarter of all inputs, which would favour the multiples of three.
    bound, out = 3 * 2**14, np.empty(32_000, np.uint16)
    draw(new_stream(1, 0), bound, np.uint16(2**16 % bound), out)
    assert chisquare(np.bincount(out % 3)).pvalue > 0.001


def test_streams_do_not_overlap():
    keys = [(seed, 0, chunk, use) for seed in (0, 1) for chunk in range(50) for use in (0, 1)]
    words = np.concatenate([new_stream(*key) for key in keys])
    assert len(set(words.tolist())) == len(words)


def test_cards_are_spread_evenly_and_shoes_are_unrelated():
    rules = rules_of(table_with(decks=1), kinds_of((), STANDARD_CHART).by_code)
    block = new_block(rules, 1, 0)
    cards = np.array([block.cards[:52, lane].copy() for lane in dealt_shoes(rules, block, 30_000)])
    for position in (0, 1, 4, 5, 30, 51):
        assert chisquare(np.bincount(cards[:, position], minlength=len(DECK))).pvalue > 0.0005
    for lag in (1, 4, 32):
        together = np.bincount(cards[lag:, 0] % 13 * 13 + cards[:-lag, 0] % 13).reshape(13, 13)
        assert chi2_contingency(together).pvalue > 0.0005


@pytest.mark.parametrize(
    ("decks", "checksum"), [(1, 2994531842), (8, 2541704109), (12, 1395943850)]
)
def test_a_seed_keeps_its_ranks_and_suits(decks, checksum):
    shoes = shoes_of(table_with(decks=decks), 1, 40)
    text = " ".join(str(card) for shoe in shoes for card in shoe._cards)
    assert zlib.crc32(text.encode()) == checksum
