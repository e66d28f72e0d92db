"""A bet's exact expected value for many compositions, inside compiled code."""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled
from baccarat.compiled.simd import fill, load, store
from baccarat.game.bets import Bet
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.kernel import LANES, count_ways, program, workspace
from baccarat.odds.polynomial import stacked


class PairTerms(NamedTuple):
    """A `PairPlan`, with its paylines replaced by what they return."""

    classes: Array
    pays: Array
    twins: Array  # By twin and card: its kind, and how many before it are of that kind.
    twin_pays: Array


@compiled
def _pair_ways(terms: PairTerms, counts: Array, used: int, partners: Array, ways: Array) -> None:
    """`odds.pairs.line_ways` over four cards, weighted by the pays.

    `partners` is by class and kind, with one more place a class for its number of hands.
    """
    classes, pays, twins, twin_pays = terms
    kinds, width, zero = len(classes), counts.shape[1], fill(np.float64(0), LANES)
    row = (kinds + 1) * LANES
    for start in range(0, used, LANES):
        for at in range(0, len(pays) * row, LANES):
            store(partners, at, zero)
        for b in range(kinds):
            second = load(counts, b * width + start, LANES)
            for a in range(kinds):
                at = classes[b, a] * row + a * LANES
                store(partners, at, load(partners, at, LANES) + (second - (a == b) * 1.0))
        for hand in range(len(pays)):
            hands = zero
            for a in range(kinds):
                first = load(counts, a * width + start, LANES)
                hands += first * load(partners, hand * row + a * LANES, LANES)
            store(partners, hand * row + kinds * LANES, hands)
        total = zero
        for player in range(len(pays)):
            hands = load(partners, player * row + kinds * LANES, LANES)
            for banker in range(len(pays)):
                one_shared = zero
                for a in range(kinds):
                    one_shared += (
                        load(counts, a * width + start, LANES)
                        * load(partners, player * row + a * LANES, LANES)
                        * load(partners, banker * row + a * LANES, LANES)
                    )
                others = (
                    load(partners, banker * row + kinds * LANES, LANES) + (player == banker) * 2.0
                )
                total += (hands * others - one_shared * 4.0) * pays[player, banker]
        for twin in range(len(twins)):
            term = zero + twin_pays[twin]
            for card in range(4):
                term *= (
                    load(counts, twins[twin, card, 0] * width + start, LANES) - twins[twin, card, 1]
                )
            total += term
        store(ways, start, total)


class Pricer:
    def __init__(self, bet: Bet) -> None:
        tables = compile_bet(bet)
        pays, plan = np.array(tables.returns, float), tables.pairs
        self._pairs = None
        if plan is None:
            self._program = program(stacked(pays[np.array([tables.by_code])]))
            return
        twins = [[(k, t.kinds[:n].count(k)) for n, k in enumerate(t.kinds)] for t in plan.twins]
        self._pairs = PairTerms(
            np.array(plan.classes),
            pays[np.array(plan.lines)],
            np.array(twins, np.int64).reshape(-1, 4, 2),
            np.array([t.orderings * (pays[t.target] - pays[t.source]) for t in plan.twins], float),
        )

    @property
    def cards(self) -> int:
        """The length of the sequences that `weigh` sums over."""
        return 4 if self._pairs else 6

    def workspace(self) -> Array:
        if self._pairs is None:
            return workspace()
        return aligned((len(self._pairs.pays), len(self._pairs.classes) + 1, LANES), np.float64)

    def weigh(self, counts: Array, used: int, scratch: Array, ways: Array) -> None:
        """Fill `ways[0, i]` with the return summed over all sequences from `counts[:, i]`."""
        if self._pairs is None:
            count_ways(self._program, counts, used, scratch, ways)
        else:
            _pair_ways(self._pairs, counts, used, scratch, ways)
