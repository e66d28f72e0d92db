"""Dealing shoes and adding up what flat bets win in them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled
from baccarat.compiled.simd import convert, fill, load, store, where
from baccarat.game.bets import Bet, returns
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
from baccarat.simulation.engine.paylines import CardLookup, card_lookup, find_card_lines, kinds_of


class ShoeSums(NamedTuple):
    kinds: Array  # Coups of each kind.
    card_lines: Array  # By card bet and payline.
    # By bet, and last for the shoe's length: the sums over shoes of net squared and net x length.
    products: Array


@compiled
def _add_up_shoes(
    rules: DealingRules,
    block: Block,
    pairs: CardLookup,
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
        for kind in range(1, pays.shape[1]):
            count = fill(np.uint16(0), LANES)
            for row in range(rows):
                count = where(load(kinds, row * LANES, LANES) == kind, count + 1, count)
            at = kind * LANES
            store(sums.kinds, at, load(sums.kinds, at, LANES) + convert(count, np.uint32))
            for bet in range(len(pays)):
                won = convert(count, np.float64) * pays[bet, kind]
                store(nets, bet * LANES, load(nets, bet * LANES, LANES) + won)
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
            row[: len(bet.lines) + 1] = returns(bet)
        self._card_pays = by_line[self.pairs.bets]
        # A last row that wins one on every coup measures the shoe's length.
        by_kind = np.take_along_axis(by_line, self.kinds.lines, axis=1)
        self._pays = np.vstack([by_kind, np.ones(len(self.kinds.winners))])

    def run(self, chunk: int, units: int) -> ShoeSums:
        block, (bets, kinds) = new_block(self.rules, self.seed, chunk), self._pays.shape
        sums = ShoeSums(
            aligned((kinds, LANES), np.uint32),
            np.zeros(self._card_pays.shape, np.int64),
            aligned((bets, 2, LANES), np.float64),
        )
        nets, found = aligned((bets, LANES), np.float64), np.empty_like(block.kinds)
        _add_up_shoes(
            self.rules, block, self.pairs, self._pays, self._card_pays, units, sums, nets, found
        )
        return ShoeSums(sums.kinds.sum(1, np.int64), sums.card_lines, sums.products.sum(2))

    def lines(self, sums: ShoeSums, place: int) -> list[tuple[int, int]]:
        """Paylines of the bet at `place`, each with a number of coups that it decided."""
        if place in self.pairs.bets:
            counts = sums.card_lines[self.pairs.bets == place][0].tolist()
            return [(line, coups) for line, coups in enumerate(counts) if coups]
        return list(zip(self.kinds.lines[place].tolist(), sums.kinds.tolist(), strict=True))
