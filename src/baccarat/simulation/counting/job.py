"""Runs the counting kernels over a chunk of shoes, for one bet or several."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned
from baccarat.game.bets import detail_of, nets_per_stake
from baccarat.game.cards import DECK
from baccarat.game.composition import CARD_KINDS, full_shoe
from baccarat.game.table import Table
from baccarat.odds.compiled_bet import compile_bet
from baccarat.simulation.counting.kernel import (
    BETS,
    COUPS,
    FIGURES,
    HIGHEST_TRIGGER,
    SHOES,
    CountRules,
    CountTally,
    CoupsToPrice,
    add_products,
    choose,
    credit,
)
from baccarat.simulation.counting.pricing import Pricer
from baccarat.simulation.counting.strategy import Strategy
from baccarat.simulation.engine.dealer import most_coups, new_block, rules_of
from baccarat.simulation.engine.paylines import card_lookup, kinds_of

COUNTS = 2 * HIGHEST_TRIGGER + 1  # The number of whole counts that are tallied.
# The number of coups that are priced together. With fewer, calling the kernels takes a noticeable
# share of the time.
_BATCH = 8192


class CountSums(NamedTuple):
    # The sums from `add_products`, indexed by bet, by cut and by two figures. After the last bet
    # comes an entry for all the bets together.
    products: Array
    by_count: Array  # Each bet's `CountTally.by_count`.


class _BetCounter:
    """Counts cards for one bet. Dealing is cheap, so each counter deals the same shoes itself."""

    def __init__(
        self, table: Table, strategy: Strategy, cut_cards: Sequence[int], every_count: bool
    ) -> None:
        bet, detail = strategy.bet, detail_of(strategy.bet)
        kinds, pays = kinds_of([bet], table.chart), np.array(nets_per_stake(bet), float)
        self.rules = rules_of(replace(table, cut_card=min(cut_cards)), kinds.by_code)
        self._pricer = Pricer(bet, table.chart)
        on_totals = compile_bet(bet, table.chart).by_code
        self._lookup = None if on_totals else card_lookup([bet], table.chart)
        steps = [(*at.as_integer_ratio(), stake) for at, stake in strategy.ramp.items()]
        self._kinds = len(CARD_KINDS[detail])
        cuts = sorted(cut_cards, reverse=True)
        self._counter = CountRules(
            tags=np.array(strategy.tags or [0] * 10, np.int64),
            steps=np.array(steps or [(0, 1, 0)], np.int64),
            true_count=not strategy.running,
            every_coup=every_count or not steps,
            only_gains=strategy.tags is None,
            sees_burn_card=table.burn == "value",
            on_values=detail == "values",
            kind_of_card=(np.arange(len(DECK)) % self._kinds).astype(np.uint8),
            full=np.array(full_shoe(table.decks).of(detail), np.int32),
            cuts=self.rules.cards - np.array(cuts),
            own_cut=cuts.index(table.cut_card),
            sequence=self._pricer.cards,
            pays=pays if self._lookup else pays[kinds.lines[0]],
        )

    def play(self, seed: int, chunk: int, purpose: int, tally: CountTally) -> None:
        """Deal a chunk, choose and price its coups in batches, and add them to `tally`."""
        rules, counter = self.rules, self._counter
        block = new_block(rules, seed, chunk, purpose)
        # The last block may add all of its coups to a nearly full batch. Adding a further 16 keeps
        # the rows from competing for the same cache lines.
        width = block.kinds.size + _BATCH + 16
        chosen = CoupsToPrice(
            counts=aligned((self._kinds, width), np.float64),
            notes=np.empty((width, 5), np.int64),
            ways=aligned((1, width), np.float64),
            left=np.empty_like(counter.full),
            running=np.empty(rules.cards, np.int64),
            found=np.empty_like(block.kinds),
        )
        scratch, done = self._pricer.workspace(), 0
        while done < len(tally.shoes):
            done, used = choose(rules, block, self._lookup, counter, chosen, tally.shoes, done)
            self._pricer.weigh(chosen.counts, used, scratch, chosen.ways)
            credit(counter, chosen, used, tally)


class CountJob:
    """The `Job` behind `count`."""

    chunk_size = 1024
    chunks_per_task = 1

    def __init__(
        self,
        table: Table,
        strategies: Sequence[Strategy],
        cut_cards: Sequence[int],
        seed: int,
        *,
        every_count: bool = False,
        searching: bool = False,
    ) -> None:
        self._counters = [_BetCounter(table, one, cut_cards, every_count) for one in strategies]
        # The search for a trigger uses other shoes than the measurement. On the same shoes it would
        # pick a trigger that was lucky there, and the gain would be overstated.
        self._seed, self._purpose, self._cuts = seed, int(searching), len(cut_cards)

    def run(self, chunk: int, units: int) -> CountSums:
        bets = len(self._counters)
        products = np.zeros((bets + 1, self._cuts, FIGURES, FIGURES))
        shoes = np.zeros((bets, units, self._cuts, FIGURES))
        by_count, this_shoe = np.zeros((bets, COUNTS, FIGURES)), np.zeros((COUNTS, 2))
        placed = np.zeros((units, most_coups(self._counters[0].rules)), np.uint8)
        for n, counter in enumerate(self._counters):
            tally = CountTally(shoes[n], placed, by_count[n], this_shoe)
            counter.play(self._seed, chunk, self._purpose, tally)
            add_products(shoes[n], products[n])
        if bets > 1:
            add_products(_combine_bets(shoes, placed), products[-1])
        return CountSums(products[:, ::-1], by_count)


def _combine_bets(shoes: Array, placed: Array) -> Array:
    """Combine the figures of several bets. A coup with several stakes counts as one coup bet."""
    total: Array = shoes.sum(axis=0)
    total[..., [COUPS, SHOES]] = shoes[0][..., [COUPS, SHOES]]
    last_coups = total[..., COUPS].astype(int) - 1
    total[..., BETS] = np.take_along_axis(placed.cumsum(axis=1), last_coups, axis=1)
    return total
