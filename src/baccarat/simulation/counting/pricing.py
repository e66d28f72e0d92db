"""A bet's exact expected value for many compositions, inside compiled code."""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled
from baccarat.compiled.simd import fill, load, store
from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, detail_of, nets_per_stake
from baccarat.i18n import _, quoted
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.kernel import LANES, PolynomialTables, count_ways, polynomial_tables, workspace
from baccarat.odds.pairs import PairTables
from baccarat.odds.polynomial import stacked
from baccarat.odds.six_cards.payline_tables import payline_tables_of
from baccarat.odds.six_cards.payline_ways import orders_by_collection
from baccarat.odds.six_cards.sequences import BASE, POSITIONS


class PairTerms(NamedTuple):
    """A `PairTables`, with its paylines replaced by what they return."""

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


class RankTerms(NamedTuple):
    """A polynomial in the counts of each rank, for a bet on any of the cards."""

    factors: Array  # By term: six places in the table of falling products.
    pays: Array


@compiled
def _rank_ways(terms: RankTerms, counts: Array, used: int, table: Array, ways: Array) -> None:
    """`table` is by kind and length. Its last row is for the cards that a short coup leaves."""
    factors, kinds, width = terms.factors, len(counts), counts.shape[1]
    zero = fill(np.float64(0), LANES)
    for start in range(0, used, LANES):
        cards = zero
        for kind in range(kinds):
            count, product = load(counts, kind * width + start, LANES), zero + 1.0
            cards += count
            for length in range(BASE):
                store(table, (kind * BASE + length) * LANES, product)
                product *= count - length * 1.0
        store(table, (kinds * BASE + 1) * LANES, cards - 5.0)
        store(table, (kinds * BASE + 2) * LANES, (cards - 4.0) * (cards - 5.0))
        total = zero
        for term in range(len(factors)):
            product = zero + terms.pays[term]
            for factor in range(POSITIONS):
                product *= load(table, factors[term, factor] * LANES, LANES)
            total += product
        store(ways, start, total)


def _rank_terms(bet: Bet) -> RankTerms:
    if detail_of(bet) == "suits":
        message = _(
            "Counting prices every coup anew, and {bet} asks about suits beyond the first pairs, "
            "which takes up to seconds a coup. See its effects of removal with baccarat odds."
        )
        raise BaccaratError(message.format(bet=quoted(bet.name)), bet)
    plan = payline_tables_of(bet)
    pays = np.array(nets_per_stake(bet), float) @ orders_by_collection(plan)
    dealt = plan.sequences.collections
    if detail_of(bet) == "values":  # As `by_rank` has it, every ten or court is a ten.
        pays[dealt[:, 10:].any(axis=1)], dealt = 0, dealt[:, [9, *range(9)]]
    lengths = np.column_stack([dealt, POSITIONS - dealt.sum(axis=1)])[pays != 0]
    places = np.where(lengths, np.arange(lengths.shape[1]) * BASE + lengths, 0)
    return RankTerms(np.sort(places)[:, -POSITIONS:].astype(np.uint16), pays[pays != 0])


def _pair_terms(plan: PairTables, pays: Array) -> PairTerms:
    twins = [
        [(k, t.kinds[:n].count(k)) for n, k in enumerate(t.kinds)] for t in plan.same_rank_deals
    ]
    return PairTerms(
        np.array(plan.classes),
        pays[np.array(plan.lines)],
        np.array(twins, np.int64).reshape(-1, 4, 2),
        np.array(
            [t.orderings * (pays[t.target] - pays[t.source]) for t in plan.same_rank_deals], float
        ),
    )


class Pricer:
    def __init__(self, bet: Bet) -> None:
        tables = compile_bet(bet)
        pays = np.array(tables.returns, float)
        self.cards = 4 if tables.pairs else 6  # The length of the sequences that `weigh` sums over.
        self._terms: PolynomialTables | PairTerms | RankTerms
        if tables.by_code:
            self._terms = polynomial_tables(stacked(pays[np.array([tables.by_code])]))
        else:
            self._terms = _pair_terms(tables.pairs, pays) if tables.pairs else _rank_terms(bet)

    def workspace(self) -> Array:
        if isinstance(terms := self._terms, PairTerms):
            return aligned((len(terms.pays), len(terms.classes) + 1, LANES), np.float64)
        return workspace()  # It has room for the table of `_rank_ways` too.

    def weigh(self, counts: Array, used: int, scratch: Array, ways: Array) -> None:
        """Fill `ways[0, i]` with the return summed over all sequences from `counts[:, i]`."""
        if isinstance(terms := self._terms, PolynomialTables):
            count_ways(terms, counts, used, scratch, ways)
        elif isinstance(terms, PairTerms):
            _pair_ways(terms, counts, used, scratch, ways)
        else:
            _rank_ways(terms, counts, used, scratch, ways)
