"""Deals a chunk of shoes, and adds up what a stake of one on each bet wins in them."""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, compiled, inlined
from baccarat.compiled.simd import convert, fill, load, store, where
from baccarat.simulation.engine.dealer import (
    Block,
    DealingRules,
    add_ranks_and_suits,
    deal,
)
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.multipliers import MultiplierDraws, draw_multipliers
from baccarat.simulation.engine.openings import (
    OpeningKinds,
    Openings,
    find_openings,
    read_openings,
)
from baccarat.simulation.engine.paylines import (
    CardLookup,
    find_card_lines,
    look_up_by_kind,
)
from baccarat.simulation.flat.multiplied import (
    MultipliedLookup,
    add_extras,
)


class ShoeSums(NamedTuple):
    """The totals of a chunk. Inside the kernel, all but `card_lines` are also split by lane."""

    kinds: Array  # The number of coups of each kind.
    card_lines: Array  # The number of coups, indexed by card bet and line.
    # For each bet, two sums over the shoes that its interval needs: net x net, and net x the number
    # of times that it was made. The last row is for an imaginary bet whose net is the number of
    # coups.
    products: Array
    extras: Array  # For each multiplied line, as `flat.multiplied` explains.


class PairLookup(NamedTuple):
    """The arrays for the faster path in `engine.openings`."""

    kinds: OpeningKinds
    pays: Array  # The net of a stake of one, indexed by bet and kind of opening.
    counts: Array  # The number of coups, indexed by kind of opening and lane.
    openings: Openings


@inlined
def _add_kinds(kinds: Array, rows: int, pays: Array, counts: Array, nets: Array) -> None:
    """Count each shoe's coups of each kind into `counts`, and add what they pay to `nets`."""
    for kind in range(1, pays.shape[1]):
        count, at = fill(np.uint16(0), LANES), kind * LANES
        for row in range(rows):
            count = where(load(kinds, row * LANES, LANES) == kind, count + 1, count)
        store(counts, at, load(counts, at, LANES) + convert(count, np.uint32))
        for bet in range(len(pays)):
            won = convert(count, np.float64) * pays[bet, kind]
            store(nets, bet * LANES, load(nets, bet * LANES, LANES) + won)


@compiled
def add_up_shoes(
    rules: DealingRules,
    block: Block,
    card_bets: CardLookup | None,
    pair_lookup: PairLookup | None,
    multiplied: tuple[MultipliedLookup, MultiplierDraws, Array] | None,
    pays: Array,
    card_pays: Array,
    counters: Array,
    shoes: int,
    sums: ShoeSums,
    nets: Array,
    found: Array,
) -> None:
    """Deal `shoes` shoes, and add their results to `sums`.

    `pays` is indexed by bet and kind, and `card_pays` by card bet and line. `counters` gives each
    bet the imaginary bet that counts how often it is made. `nets` and `found` are scratch space. A
    lookup that no bet needs is None, and Numba then does not compile its branch.
    """
    kinds, coups, products = block.kinds, block.coups, sums.products
    for done in range(0, shoes, LANES):
        rows = deal(rules, block)
        # The last block may have more shoes than are wanted, so empty the extra ones.
        for lane in range(shoes - done, LANES):
            coups[lane] = 0
            for row in range(rows):
                kinds[row, lane] = 0
        for bet in range(len(pays)):
            store(nets, bet * LANES, fill(np.float64(0), LANES))
        _add_kinds(kinds, rows, pays, sums.kinds, nets)
        if card_bets is not None or multiplied is not None:
            add_ranks_and_suits(rules, block)
        if pair_lookup is not None:
            (by_ranks, pair_lines), openings = pair_lookup.kinds, pair_lookup.openings
            if multiplied is None:
                find_openings(rules, block, rows, by_ranks, openings)
            else:
                read_openings(block, rows, by_ranks, openings)
                for card_bet in range(len(found)):
                    look_up_by_kind(pair_lines[card_bet], openings.kinds, rows, found[card_bet])
            _add_kinds(openings.kinds, rows, pair_lookup.pays, pair_lookup.counts, nets)
        if card_bets is not None:
            for card_bet in range(len(card_bets.bets)):
                lines = found[card_bet]
                find_card_lines(card_bets, card_bet, block, lines)
                counts, line_pays = sums.card_lines[card_bet], card_pays[card_bet]
                for lane in range(LANES):
                    net = 0.0
                    for coup in range(coups[lane]):
                        counts[lines[coup, lane]] += 1
                        net += line_pays[lines[coup, lane]]
                    nets[card_bets.bets[card_bet], lane] = net
        if multiplied is not None:
            lookup, draws, scratch = multiplied
            draw_multipliers(block, rows, draws)
            add_extras(lookup, block, rows, draws, scratch, found, nets, sums.extras)
        for bet in range(len(pays)):
            at, won = 2 * bet * LANES, load(nets, bet * LANES, LANES)
            made = load(nets, counters[bet] * LANES, LANES)
            store(products, at, load(products, at, LANES) + won * won)
            store(products, at + LANES, load(products, at + LANES, LANES) + won * made)
