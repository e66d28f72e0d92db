"""Builds the kernel's tables for some flat bets, runs it, and estimates from its sums."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from baccarat.compiled import aligned
from baccarat.game.bets import Bet, nets_per_stake
from baccarat.game.table import Table
from baccarat.simulation.engine.dealer import (
    new_block,
    rules_of,
)
from baccarat.simulation.engine.estimates import Estimate, as_share, ratio
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.multipliers import new_draws
from baccarat.simulation.engine.openings import (
    new_openings,
    opening_kinds,
)
from baccarat.simulation.engine.paylines import (
    card_lookup,
    kinds_of,
)
from baccarat.simulation.flat.insurance import offer_counter, on_every_coup
from baccarat.simulation.flat.kernel import PairLookup, ShoeSums, add_up_shoes
from baccarat.simulation.flat.multiplied import (
    multiplied_lines,
    multiplied_lookup,
)


class ShoesJob:
    """The `Job` behind `simulate`. A bet's *place* is its index among the bets given."""

    chunk_size = 32_768

    def __init__(self, table: Table, bets: Sequence[Bet], seed: int) -> None:
        # After the real bets comes an imaginary one for each insurance bet, to count its offers.
        insured = [place for place, bet in enumerate(bets) if bet.offered]
        counters = [offer_counter(bets[place]) for place in insured]
        self._bets = bets = [*map(on_every_coup, bets), *counters]
        self._counters = np.full(len(bets) + 1, len(bets))
        self._counters[insured] = range(len(bets) - len(counters), len(bets))
        self._multiplied = multiplied_lines(bets, table.chart)
        self.seed = seed
        self.kinds = kinds_of(bets, table.chart, [line.places for line in self._multiplied])
        self.card_bets = card_lookup(bets, table.chart)
        self.rules = rules_of(table, self.kinds.by_code)
        self._multipliers = None
        if table.multipliers and self._multiplied:
            card_bets = self.card_bets.bets.tolist()
            lookup = multiplied_lookup(self._multiplied, self.kinds.by_code, card_bets)
            self._multipliers = lookup, table.multipliers
        self.chunks_per_task = 1 if len(self.card_bets.bets) or self._multiplied else 4
        by_line = np.zeros((len(bets), max([0, *(len(bet.lines) for bet in bets)]) + 1))
        for row, bet in zip(by_line, bets, strict=True):
            row[: len(bet.lines) + 1] = nets_per_stake(bet)
        self._card_pays = by_line[self.card_bets.bets]
        by_kind = np.take_along_axis(by_line, self.kinds.lines, axis=1)
        # The last row is an imaginary bet that always wins one, and so counts the coups.
        self._pays = np.vstack([by_kind, np.ones(len(self.kinds.winners))])
        self._pays[self.card_bets.bets] = 0
        # The faster path adds up the pays in another order. That gives the same result only if
        # floats add them without rounding, as they do multiples of 1/1024. Multiplied bets take it
        # anyway, because they need the speed more than the last digits of their intervals.
        exact = not (self._card_pays * 1024 % 1).any()
        self._opening_kinds = None
        if len(self.card_bets.bets) and (exact or self._multiplied) and not any(table.printed):
            self._opening_kinds = opening_kinds([bets[n] for n in self.card_bets.bets], table.chart)
        self._slow_lookup = self.card_bets if len(self.card_bets.bets) else None
        if self._opening_kinds:
            self._slow_lookup = None
            self._opening_pays = np.zeros((len(bets), self._opening_kinds.lines.shape[1]))
            by_opening = np.take_along_axis(self._card_pays, self._opening_kinds.lines, axis=1)
            self._opening_pays[self.card_bets.bets] = by_opening

    def run(self, chunk: int, units: int) -> ShoeSums:
        block, (bets, kinds) = new_block(self.rules, self.seed, chunk), self._pays.shape
        sums = ShoeSums(
            aligned((kinds, LANES), np.uint32),
            np.zeros(self._card_pays.shape, np.int64),
            aligned((bets, 2, LANES), np.float64),
            aligned((len(self._multiplied), LANES), np.float64),
        )
        nets = aligned((bets, LANES), np.float64)
        found = aligned((len(self.card_bets.bets), *block.kinds.shape), np.uint16)
        pair_lookup = multiplied = None
        if self._multipliers:
            lookup, rule = self._multipliers
            draws = new_draws(rule, block, self.seed, chunk)
            multiplied = lookup, draws, aligned(block.kinds.shape, np.uint16)
        if self._opening_kinds:
            counts = aligned((self._opening_pays.shape[1], LANES), np.uint32)
            openings = new_openings(block)
            pair_lookup = PairLookup(self._opening_kinds, self._opening_pays, counts, openings)
        lookups = self._slow_lookup, pair_lookup, multiplied
        tables = self._pays, self._card_pays, self._counters
        add_up_shoes(self.rules, block, *lookups, *tables, units, sums, nets, found)
        if self._opening_kinds:
            for card_bet, lines in enumerate(self._opening_kinds.lines):
                np.add.at(sums.card_lines[card_bet], lines, counts.sum(1, np.int64))
        return ShoeSums(
            sums.kinds.sum(1, np.int64), sums.card_lines, sums.products.sum(2), sums.extras.sum(1)
        )

    def mean(self, sums: ShoeSums, shoes: int, place: int) -> Estimate[float] | None:
        """Estimate the net of a stake of one on a bet. Return None if the bet was never offered."""
        counter = self._counters[place]
        if not (made := self._net(sums, counter)):
            return None
        squares, crossed = sums.products[place]
        net, made_squared = self._net(sums, place), sums.products[counter, 0]
        return ratio(shoes, net, int(made), squares, crossed, made_squared)

    def offered(self, sums: ShoeSums, shoes: int, place: int) -> Estimate[float]:
        """Estimate the share of the coups on which a bet is offered."""
        share = self.mean(sums, shoes, self._counters[place])
        # Without a single offer, the run says nothing about how rare they are.
        return as_share(share) if share and share.value else Estimate(0.0, None)

    def _net(self, sums: ShoeSums, place: int) -> Fraction:
        if place == len(self._bets):
            return Fraction(int(sums.kinds.sum()))
        pays = nets_per_stake(self._bets[place])
        extras = zip(self._multiplied, sums.extras.tolist(), strict=True)
        added = sum((line.step * int(n) for line, n in extras if line.bet == place), Fraction(0))
        return added + sum(pays[line] * coups for line, coups in self._lines(sums, place))

    def _lines(self, sums: ShoeSums, place: int) -> list[tuple[int, int]]:
        """Return (line, number of coups) pairs for the bet at index `place`. A line may repeat."""
        if place in self.card_bets.bets:
            counts = sums.card_lines[self.card_bets.bets == place][0].tolist()
            return [(line, coups) for line, coups in enumerate(counts) if coups]
        return list(zip(self.kinds.lines[place].tolist(), sums.kinds.tolist(), strict=True))
