"""Deals a chunk of shoes, and adds up what a stake of one on each bet wins in them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled, inlined
from baccarat.compiled.simd import convert, fill, load, store, where
from baccarat.game.bets import Bet, nets_per_stake
from baccarat.game.table import Table
from baccarat.simulation.engine.dealer import (
    Block,
    DealingRules,
    add_ranks_and_suits,
    deal,
    new_block,
    rules_of,
)
from baccarat.simulation.engine.estimates import Estimate, as_share, ratio
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.multipliers import MultiplierDraws, draw_multipliers, new_draws
from baccarat.simulation.engine.openings import (
    OpeningKinds,
    Openings,
    find_openings,
    new_openings,
    opening_kinds,
    read_openings,
)
from baccarat.simulation.engine.paylines import (
    CardLookup,
    card_lookup,
    find_card_lines,
    kinds_of,
    look_up_by_kind,
)
from baccarat.simulation.flat.insurance import offer_counter, on_every_coup
from baccarat.simulation.flat.multiplied import (
    MultipliedLookup,
    add_extras,
    multiplied_lines,
    multiplied_lookup,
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
def _add_up_shoes(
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
        _add_up_shoes(self.rules, block, *lookups, *tables, units, sums, nets, found)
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
