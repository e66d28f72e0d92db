"""Dealing shoes and adding up what flat bets win in them."""

from collections.abc import Sequence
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
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.openings import Openings, find_openings, new_openings, opening_kinds
from baccarat.simulation.engine.paylines import CardLookup, card_lookup, find_card_lines, kinds_of


class ShoeSums(NamedTuple):
    kinds: Array  # Coups of each kind.
    card_lines: Array  # By card bet and payline.
    # By bet, and last for the shoe's length: the sums over shoes of net squared and net x length.
    products: Array


class PairLookup(NamedTuple):
    """For card bets that are all on the opening's ranks. Otherwise `pays` is empty."""

    by_ranks: Array
    pays: Array  # By bet and kind of opening.
    counts: Array
    openings: Openings


@inlined
def _add_kinds(kinds: Array, rows: int, pays: Array, counts: Array, nets: Array) -> None:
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
    pairs: CardLookup,
    short: PairLookup,
    pays: Array,
    card_pays: Array,
    shoes: int,
    sums: ShoeSums,
    nets: Array,
    found: Array,
) -> None:
    """`pays` is by bet and kind, and `card_pays` by card bet and payline."""
    kinds, coups, products = block.kinds, block.coups, sums.products
    for done in range(0, shoes, LANES):
        rows = deal(rules, block)
        for lane in range(shoes - done, LANES):
            kinds[:, lane] = coups[lane] = 0
        for bet in range(len(pays)):
            store(nets, bet * LANES, fill(np.float64(0), LANES))
        _add_kinds(kinds, rows, pays, sums.kinds, nets)
        if len(short.pays):
            find_openings(rules, block, rows, short.by_ranks, short.openings)
            _add_kinds(short.openings.kinds, rows, short.pays, short.counts, nets)
        if len(pairs.bets):
            add_ranks_and_suits(rules, block)
        for card_bet in range(len(pairs.bets)):
            find_card_lines(pairs, card_bet, block, found)
            counts, line_pays = sums.card_lines[card_bet], card_pays[card_bet]
            for lane in range(LANES):
                net = 0.0
                for coup in range(coups[lane]):
                    counts[found[coup, lane]] += 1
                    net += line_pays[found[coup, lane]]
                nets[pairs.bets[card_bet], lane] = net
        length = convert(load(coups, 0, LANES), np.float64)
        for bet in range(len(pays)):
            at, won = 2 * bet * LANES, load(nets, bet * LANES, LANES)
            store(products, at, load(products, at, LANES) + won * won)
            store(products, at + LANES, load(products, at + LANES, LANES) + won * length)


class ShoesJob:
    chunk = 32_768

    def __init__(self, table: Table, bets: Sequence[Bet], seed: int) -> None:
        self.seed, self.kinds, self.pairs = seed, kinds_of(bets), card_lookup(bets)
        self.rules = rules_of(table, self.kinds.by_code)
        self.batch = 1 if len(self.pairs.bets) else 4
        by_line = np.zeros((len(bets), max([0, *(len(bet.lines) for bet in bets)]) + 1))
        for row, bet in zip(by_line, bets, strict=True):
            row[: len(bet.lines) + 1] = nets_per_stake(bet)
        self._card_pays = by_line[self.pairs.bets]
        # A last row that wins one on every coup measures the shoe's length.
        by_kind = np.take_along_axis(by_line, self.kinds.lines, axis=1)
        self._pays = np.vstack([by_kind, np.ones(len(self.kinds.winners))])
        self._pays[self.pairs.bets] = 0
        # The short way adds pays in another order, which only those that floats hold exactly allow.
        exact = len(self.pairs.bets) and not (self._card_pays * 1024 % 1).any()
        self._short = opening_kinds([bets[n] for n in self.pairs.bets]) if exact else None
        self._long, self._short_pays = self.pairs, np.zeros((0, 0))
        if self._short:
            self._long = card_lookup(())
            self._short_pays = np.zeros((len(bets), self._short.lines.shape[1]))
            by_opening = np.take_along_axis(self._card_pays, self._short.lines, axis=1)
            self._short_pays[self.pairs.bets] = by_opening

    def run(self, chunk: int, units: int) -> ShoeSums:
        block, (bets, kinds) = new_block(self.rules, self.seed, chunk), self._pays.shape
        sums = ShoeSums(
            aligned((kinds, LANES), np.uint32),
            np.zeros(self._card_pays.shape, np.int64),
            aligned((bets, 2, LANES), np.float64),
        )
        nets, found = aligned((bets, LANES), np.float64), np.empty_like(block.kinds)
        short = PairLookup(
            self._short.by_ranks if self._short else np.zeros(0, np.uint16),
            self._short_pays,
            aligned((self._short_pays.shape[1], LANES), np.uint32),
            new_openings(block),
        )
        tables = self._long, short, self._pays, self._card_pays
        _add_up_shoes(self.rules, block, *tables, units, sums, nets, found)
        for card_bet, lines in enumerate(self._short.lines if self._short else ()):
            np.add.at(sums.card_lines[card_bet], lines, short.counts.sum(1, np.int64))
        return ShoeSums(sums.kinds.sum(1, np.int64), sums.card_lines, sums.products.sum(2))

    def lines(self, sums: ShoeSums, place: int) -> list[tuple[int, int]]:
        """Paylines of the bet at `place`, each with a number of coups that it decided."""
        if place in self.pairs.bets:
            counts = sums.card_lines[self.pairs.bets == place][0].tolist()
            return [(line, coups) for line, coups in enumerate(counts) if coups]
        return list(zip(self.kinds.lines[place].tolist(), sums.kinds.tolist(), strict=True))
