"""Counting cards through shoes, and adding up the exact value of each bet made."""

from typing import NamedTuple

from baccarat.compiled import Array, as_int64, compiled, inlined, unsigned
from baccarat.compiled.simd import load, store
from baccarat.simulation.engine.dealer import (
    Block,
    DealingRules,
    add_ranks_and_suits,
    deal,
    last_coup,
)
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.paylines import CardLookup, find_card_lines

HIGHEST_TRIGGER = 1000
KIND_LANES = 64  # A vector with a lane for each kind of card.
# Rounding can leave a trace where the exact value is zero.
LEAST_EDGE = 1e-12
# What is noted of a shoe. UNITS adds exact values, and NET what the bets happened to win.
COUPS, BETS, UNITS, SHOES, STAKED, NET = range(6)
FIGURES = 6
# What is noted of a count: its coups and their value, then sums over shoes of their products.
MET, WORTH, MET_MET, MET_WORTH, WORTH_WORTH, MET_COUPS = range(6)


class CountRules(NamedTuple):
    tags: Array
    steps: Array  # The ramp, rising: a count's numerator and denominator, and the stake from there.
    true_count: bool
    every_coup: bool
    only_gains: bool
    sees_burn_card: bool
    on_values: bool
    kind_of_card: Array  # By value, or by index into `DECK`: a one in the lane of its kind.
    full: Array  # A full shoe, by kind.
    cuts: Array  # From the shortest shoe to the longest.
    own_cut: int  # The table's, as an index.
    sequence: int  # How many cards the pricer's sequences have.
    pays: Array  # By the coup's kind, or for a card bet by payline.


class CoupsToPrice(NamedTuple):
    """The coups to price, one a column."""

    counts: Array  # By kind: the unseen cards.
    notes: Array  # The shoe, the coup, the running count, the unseen cards and the place in `pays`.
    ways: Array
    left: Array
    running: Array  # By position, in the shoe at hand.
    found: Array


class CountTally(NamedTuple):
    shoes: Array  # By shoe, cut and figure.
    placed: Array  # By shoe and coup: whether anything was staked.
    by_count: Array  # By whole count, from the lowest trigger.
    this_shoe: Array  # The same, for MET and WORTH.


@inlined
def _reaches(true_count: bool, running: int, unseen: int, above: int, below: int) -> bool:
    """Whether the count is at least `above / below`."""
    return running * 52 * below >= above * unseen if true_count else running * below >= above


@inlined
def _note_lengths(
    rules: DealingRules, block: Block, lane: int, cuts: Array, shoes: Array, shoe: int
) -> None:
    starts, coups = block.starts, as_int64(block.coups[lane])
    for cut in range(len(cuts) - 1, -1, -1):
        while coups > 1:
            start, stop = as_int64(starts[coups - 2, lane]), as_int64(starts[coups - 1, lane])
            if not last_coup(rules.ending, cuts[cut], start, stop - start):
                break
            coups -= 1
        shoes[shoe, cut, COUPS], shoes[shoe, cut, SHOES] = coups, 1


@inlined
def _choose_coups(
    block: Block,
    lane: int,
    counter: CountRules,
    chosen: CoupsToPrice,
    lines: Array,
    shoe: int,
    used: int,
) -> int:
    """Most coups are not bet, so the unseen cards are updated only for those that are."""
    values, starts, left, counts = block.values, block.starts, chosen.left, chosen.counts
    tags, sums, notes = counter.tags, chosen.running, chosen.notes
    burn, first = as_int64(counter.sees_burn_card), as_int64(starts[0, lane])
    running = tags[values[0, lane]] * burn
    for position in range(starts[0, lane], starts[block.coups[lane], lane]):
        sums[unsigned(position)] = running
        running += tags[values[unsigned(position), lane]]
    cards = values if counter.on_values else block.cards
    shown = load(counter.kind_of_card, cards[0, lane] * KIND_LANES, KIND_LANES) * burn
    held = load(counter.full, 0, KIND_LANES) - shown
    above, below, removed = counter.steps[0, 0], counter.steps[0, 1], first
    unburned = len(values) - 1 - burn + first
    for coup in range(block.coups[lane]):
        start = starts[coup, lane]
        running, unseen = sums[start], unburned - as_int64(start)
        if counter.every_coup or _reaches(counter.true_count, running, unseen, above, below):
            for position in range(removed, as_int64(start)):
                card = cards[unsigned(position), lane]
                held -= load(counter.kind_of_card, card * KIND_LANES, KIND_LANES)
            store(left, 0, held)
            removed, column = as_int64(start), unsigned(used)
            for kind in range(len(counts)):
                counts[kind, column] = left[kind]
            notes[column, 0], notes[column, 1], notes[column, 2] = shoe, coup, running
            notes[column, 3], notes[column, 4] = unseen, lines[coup, lane]
            used += 1
    return used


@compiled
def choose(
    rules: DealingRules,
    block: Block,
    lookup: CardLookup,
    counter: CountRules,
    chosen: CoupsToPrice,
    shoes: Array,
    done: int,
) -> tuple[int, int]:
    """Deal on until `chosen` may fill up. Returns the shoes done and the coups to price."""
    used, lines = 0, chosen.found if len(lookup.bets) else block.kinds
    while done < len(shoes) and used + block.kinds.size <= len(chosen.notes):
        deal(rules, block)
        if len(lookup.bets):
            add_ranks_and_suits(rules, block)
            find_card_lines(lookup, 0, block, lines)
        for lane in range(min(LANES, len(shoes) - done)):
            _note_lengths(rules, block, lane, counter.cuts, shoes, done)
            used = _choose_coups(block, lane, counter, chosen, lines, done, used)
            done += 1
    return done, used


@inlined
def _close_shoe(tally: CountTally, low: int, high: int, coups: float) -> None:
    """Coups in one shoe are not independent, so a count's interval needs each shoe's sums."""
    sums, shoe = tally.by_count, tally.this_shoe
    for row in range(low, high + 1):
        met, worth = shoe[row, MET], shoe[row, WORTH]
        shoe[row, MET] = shoe[row, WORTH] = 0
        sums[row, MET] += met
        sums[row, WORTH] += worth
        sums[row, MET_MET] += met * met
        sums[row, MET_WORTH] += met * worth
        sums[row, WORTH_WORTH] += worth * worth
        sums[row, MET_COUPS] += met * coups


@compiled
def credit(counter: CountRules, chosen: CoupsToPrice, used: int, tally: CountTally) -> None:
    """Stake on the priced coups, and add them to their shoes and their counts."""
    shoes, notes, steps = tally.shoes, chosen.notes, counter.steps
    low, high = len(tally.by_count), 0
    for column in range(used):
        shoe, coup = unsigned(notes[column, 0]), notes[column, 1]
        running, unseen = notes[column, 2], notes[column, 3]
        sequences = 1.0
        for dealt in range(counter.sequence):
            sequences *= unseen - dealt
        value, stake = chosen.ways[0, column] / sequences, 0
        if counter.only_gains:
            stake = int(value >= LEAST_EDGE)
        else:
            for step in range(len(steps)):
                if _reaches(counter.true_count, running, unseen, steps[step, 0], steps[step, 1]):
                    stake = steps[step, 2]
            coups = shoes[shoe, counter.own_cut, COUPS]
            if coup < coups:
                count = running * 52 // unseen if counter.true_count else running
                row = HIGHEST_TRIGGER + min(max(count, -HIGHEST_TRIGGER), HIGHEST_TRIGGER)
                tally.this_shoe[row, MET] += 1
                tally.this_shoe[row, WORTH] += value
                low, high = min(low, row), max(high, row)
            if column + 1 == used or notes[column + 1, 0] != notes[column, 0]:
                _close_shoe(tally, low, high, coups)
                low, high = len(tally.by_count), 0
        if stake:
            tally.placed[shoe, coup] = 1
            net = stake * counter.pays[notes[column, 4]]
            for cut in range(len(counter.cuts)):
                share = 1.0 if coup < shoes[shoe, cut, COUPS] else 0.0
                shoes[shoe, cut, BETS] += share
                shoes[shoe, cut, UNITS] += share * stake * value
                shoes[shoe, cut, STAKED] += share * stake
                shoes[shoe, cut, NET] += share * net


@compiled
def add_products(shoes: Array, products: Array) -> None:
    """Sum each two figures' product over the shoes, with NET squared first, for the spread."""
    for shoe in range(len(shoes)):
        for cut in range(len(products)):
            coups, bets, units = (
                shoes[shoe, cut, COUPS],
                shoes[shoe, cut, BETS],
                shoes[shoe, cut, UNITS],
            )
            figures = coups, bets, units, 1.0, shoes[shoe, cut, STAKED], shoes[shoe, cut, NET] ** 2
            for x in range(FIGURES):
                for y in range(FIGURES):
                    products[cut, x, y] += figures[x] * figures[y]
