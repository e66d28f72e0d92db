"""The compiled loops that count cards through shoes and add up the value of each bet made.

The work has three steps. `choose` deals shoes and lists the coups to price. `pricing.Pricer` prices
them all at once. `credit` then decides the stakes and adds them to the tallies.
"""

from typing import NamedTuple

from baccarat.compiled import Array, as_int64, compiled, inlined, unsigned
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
# An expected value below this is taken to be zero, because it may be only rounding error.
LEAST_EDGE = 1e-12
# The figures of a shoe: its coups, the coups bet, the expected gain in units, the constant 1 (so
# that sums count the shoes), the units staked, and what the bets actually won.
COUPS, BETS, UNITS, SHOES, STAKED, NET = range(6)
FIGURES = 6
# The figures of one whole count. MET is the number of coups at that count, and WORTH is the sum of
# their expected values. The rest are sums, over shoes, of products of those two and of COUPS.
MET, WORTH, MET_MET, MET_WORTH, WORTH_WORTH, MET_COUPS = range(6)


class CountRules(NamedTuple):
    """One bet's `Strategy` and the table's rules, in a form that compiled code can read."""

    tags: Array
    # The ramp in ascending order. A row has a count's numerator and denominator, and the stake.
    steps: Array
    true_count: bool
    every_coup: bool  # Whether to price every coup, and not only those that reach the trigger.
    only_gains: bool  # Whether to play perfectly, betting whenever the expected value is positive.
    sees_burn_card: bool
    on_values: bool  # Whether the bet needs only card values, and no ranks or suits.
    kind_of_card: Array  # Indexed by a card's value if `on_values`, or else by its index in `DECK`.
    full: Array  # The number of cards of each kind in a full shoe.
    cuts: Array  # The position of each cut, from the shortest shoe to the longest.
    own_cut: int  # The index in `cuts` of the table's own cut card.
    sequence: int  # The number of cards in the sequences that the pricer sums over.
    pays: Array  # The net of a stake of one, by kind of coup, or by line for a card bet.


class CoupsToPrice(NamedTuple):
    """A batch of coups that are waiting to be priced, and scratch space for choosing them."""

    counts: Array  # The unseen cards, indexed by kind of card and by coup in the batch.
    # A row for each coup: its shoe, its number in the shoe, the running count, the number of unseen
    # cards, and the index into `CountRules.pays` of how it really ended.
    notes: Array
    ways: Array  # The pricer's result for each coup.
    left: Array  # Scratch: the unseen cards of one coup.
    running: Array  # Scratch: the running count at each position of the current shoe.
    found: Array  # Scratch: a card bet's line on each coup of the block.


class CountTally(NamedTuple):
    """The sums to which `credit` adds."""

    shoes: Array  # Indexed by shoe, cut and figure of a shoe.
    placed: Array  # By shoe and coup: whether anything was staked.
    by_count: Array  # Indexed by whole count plus HIGHEST_TRIGGER, and by figure of a count.
    this_shoe: Array  # The MET and WORTH of each count in the current shoe alone.


@inlined
def _reaches(true_count: bool, running: int, unseen: int, numerator: int, denominator: int) -> bool:
    """Return whether the count is at least `numerator / denominator`, without dividing."""
    return (
        running * 52 * denominator >= numerator * unseen
        if true_count
        else running * denominator >= numerator
    )


@inlined
def _note_lengths(
    rules: DealingRules, block: Block, lane: int, cuts: Array, shoes: Array, shoe: int
) -> None:
    """Record how many coups this shoe has at each cut. It was dealt to the deepest one."""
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
    """Add a shoe's coups that need pricing to `chosen`, and return its new number of coups.

    Most coups are not bet, so the unseen cards are brought up to date only for those that are.
    """
    values, starts, left, counts = block.values, block.starts, chosen.left, chosen.counts
    tags, sums, notes = counter.tags, chosen.running, chosen.notes
    burn, first = as_int64(counter.sees_burn_card), as_int64(starts[0, lane])
    running = tags[values[0, lane]] * burn
    for position in range(starts[0, lane], starts[block.coups[lane], lane]):
        sums[unsigned(position)] = running
        running += tags[values[unsigned(position), lane]]
    cards, kind_of_card = values if counter.on_values else block.cards, counter.kind_of_card
    for kind in range(len(left)):
        left[kind] = counter.full[kind]
    left[kind_of_card[cards[0, lane]]] -= burn
    numerator, denominator, removed = counter.steps[0, 0], counter.steps[0, 1], first
    # Burned cards stay unseen, except one that is shown. So the number of unseen cards before a
    # coup is `unburned` minus the coup's position.
    unburned = len(values) - 1 - burn + first
    for coup in range(block.coups[lane]):
        start = starts[unsigned(coup), lane]
        running, unseen = sums[start], unburned - as_int64(start)
        if counter.every_coup or _reaches(
            counter.true_count, running, unseen, numerator, denominator
        ):
            for position in range(removed, as_int64(start)):
                left[kind_of_card[cards[unsigned(position), lane]]] -= 1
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
    lookup: CardLookup | None,
    counter: CountRules,
    chosen: CoupsToPrice,
    shoes: Array,
    done: int,
) -> tuple[int, int]:
    """Deal shoes until they are all done or `chosen` has no room for another block.

    Return the number of shoes done so far, and the number of coups in `chosen`. `lookup` is None
    for a bet on totals, and Numba then does not compile the code for ranks and suits.
    """
    used, lines = 0, block.kinds if lookup is None else chosen.found
    while done < len(shoes) and used + block.kinds.size <= len(chosen.notes):
        deal(rules, block)
        if lookup is not None:
            add_ranks_and_suits(rules, block)
            find_card_lines(lookup, 0, block, lines)
        for lane in range(min(LANES, len(shoes) - done)):
            _note_lengths(rules, block, lane, counter.cuts, shoes, done)
            used = _choose_coups(block, unsigned(lane), counter, chosen, lines, done, used)
            done += 1
    return done, used


@inlined
def _close_shoe(tally: CountTally, low: int, high: int, coups: float) -> None:
    """Move a finished shoe's sums into `by_count`, for the rows from `low` to `high`.

    The coups in one shoe are not independent, so the intervals need products of each shoe's sums.
    """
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
    """Decide the stake on each priced coup, and add the coup to the sums of its shoe and count."""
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
    """Add the product of every two figures of each shoe to `products[cut]`.

    NET is squared first, because only its square is needed, for the standard deviation. SHOES is
    always 1, so its products are the plain sums.
    """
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
