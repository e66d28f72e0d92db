"""Counting cards through shoes, and adding up the exact value of each bet made."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled, wide
from baccarat.game.bets import Bet, detail_of
from baccarat.game.cards import DECK
from baccarat.game.composition import KINDS, full_shoe
from baccarat.game.table import Table
from baccarat.simulation.counting.pricing import Pricer
from baccarat.simulation.engine.dealer import (
    Block,
    DealingRules,
    add_ranks_and_suits,
    deal,
    last_coup,
    most_coups,
    new_block,
    rules_of,
)
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.paylines import kinds_of

HIGHEST_TRIGGER = 1000
# Rounding can leave a trace where the exact value is zero.
LEAST_EDGE = 1e-12


class Counter(NamedTuple):
    tags: Array
    numerator: int  # Of the trigger.
    denominator: int
    every_coup: bool
    only_gains: bool
    sees_burn_card: bool
    on_values: bool
    kind_of_card: Array  # By index into `DECK`, for pair bets.
    full: Array  # A full shoe, by kind.
    cuts: Array
    sequence: int  # How many cards the pricer's sequences have.


class Chosen(NamedTuple):
    """The coups to price, one a column."""

    counts: Array  # By kind: the unseen cards.
    notes: Array  # The shoe, the coup, the running count and the number of unseen cards.
    ways: Array
    left: Array


@compiled
def _choose(rules: DealingRules, block: Block, counter: Counter, chosen: Chosen, shoes: int) -> int:
    """Deal a block, note the unseen cards before each coup to be priced, and say how many."""
    deal(rules, block)
    if not counter.on_values:
        add_ranks_and_suits(rules, block)
    values, cards, left, tags = block.values, block.cards, chosen.left, counter.tags
    used = 0
    for lane in range(shoes):
        for kind in range(len(left)):
            left[kind] = counter.full[kind]
        running, unseen = 0, rules.cards
        start, stop = 0, int(counter.sees_burn_card)
        for coup in range(block.coups[lane]):
            for position in range(start, stop):
                value = values[position, lane]
                running += tags[value]
                left[
                    value if counter.on_values else counter.kind_of_card[cards[position, lane]]
                ] -= 1
            unseen -= stop - start
            start, stop = block.starts[coup, lane], block.starts[coup + 1, lane]
            if (
                counter.every_coup
                or running * 52 * counter.denominator >= counter.numerator * unseen
            ):
                for kind in range(len(left)):
                    chosen.counts[kind, used] = left[kind]
                note = chosen.notes[used]
                note[0], note[1], note[2], note[3] = lane, coup, running, unseen
                used += 1
    return used


@compiled
def _credit(
    rules: DealingRules,
    block: Block,
    counter: Counter,
    chosen: Chosen,
    used: int,
    shoes: Array,
    gains: Array,
) -> None:
    """Add to `shoes[lane, cut]`, as coups, bets and units won, and to `gains` by true count."""
    starts, cuts = block.starts, counter.cuts
    for lane in range(len(shoes)):
        coups = 1
        for cut in range(len(cuts)):  # From the shortest shoe to the longest.
            while not last_coup(
                rules.ending,
                cuts[cut],
                wide(starts[coups - 1, lane]),
                wide(starts[coups, lane] - starts[coups - 1, lane]),
            ):
                coups += 1
            shoes[lane, cut, 0] = coups
    for column in range(used):
        lane, coup, running, unseen = chosen.notes[column]
        sequences = 1.0
        for dealt in range(counter.sequence):
            sequences *= unseen - dealt
        value = chosen.ways[0, column] / sequences
        if counter.only_gains and value < LEAST_EDGE:
            continue
        for cut in range(len(cuts)):
            if coup < shoes[lane, cut, 0]:
                shoes[lane, cut, 1] += 1
                shoes[lane, cut, 2] += value
        if len(gains):
            true_count = min(max(running * 52 // unseen, -HIGHEST_TRIGGER), HIGHEST_TRIGGER)
            gains[HIGHEST_TRIGGER + true_count] += value


class Counted(NamedTuple):
    products: Array  # By cut: sums over shoes of the products of (coups, bets, units, 1).
    gains: Array  # When searching: the value of betting, by whole true count.


class CountJob:
    """With no tags, bet whenever it gains. With tags and no trigger, search for the best one."""

    chunk = 1024
    batch = 1

    def __init__(
        self,
        table: Table,
        bet: Bet,
        tags: Sequence[int] | None,
        trigger: Fraction | None,
        cut_cards: Sequence[int],
        seed: int,
    ) -> None:
        self.seed, self._searching = seed, tags is not None and trigger is None
        self.rules = rules_of(replace(table, cut_card=min(cut_cards)), kinds_of(()).by_code)
        self._pricer, detail = Pricer(bet), detail_of(bet)
        self._counter = Counter(
            np.array(tags or [0] * 10, np.int64),
            *(trigger or Fraction(0)).as_integer_ratio(),
            every_coup=trigger is None,
            only_gains=tags is None,
            sees_burn_card=table.burn == "value",
            on_values=detail == "values",
            kind_of_card=np.arange(len(DECK), dtype=np.uint16) % len(KINDS[detail]),
            full=np.array(full_shoe(table.decks).of(detail)),
            cuts=self.rules.cards - np.array(sorted(cut_cards, reverse=True)),
            sequence=self._pricer.cards,
        )

    def run(self, chunk: int, units: int) -> Counted:
        rules, counter = self.rules, self._counter
        # The search has shoes of its own, so its luck does not flatter the trigger it picks.
        block = new_block(rules, self.seed, chunk, purpose=int(self._searching))
        width = LANES * most_coups(rules) + 16  # Not a multiple of the cache's own stride.
        chosen = Chosen(
            aligned((len(counter.full), width), np.float64),
            np.empty((width, 4), np.int64),
            aligned((1, width), np.float64),
            np.empty_like(counter.full),
        )
        scratch, shoes = self._pricer.workspace(), np.zeros((units, len(counter.cuts), 4))
        shoes[:, :, 3] = 1
        gains = np.zeros(2 * HIGHEST_TRIGGER + 1 if self._searching else 0)
        for done in range(0, units, LANES):
            used = _choose(rules, block, counter, chosen, min(LANES, units - done))
            self._pricer.weigh(chosen.counts, used, scratch, chosen.ways)
            _credit(rules, block, counter, chosen, used, shoes[done : done + LANES], gains)
        return Counted(np.einsum("sci,scj->cij", shoes, shoes), gains)
