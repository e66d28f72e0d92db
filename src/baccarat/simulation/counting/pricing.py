"""Computes a bet's exact expected value for many sets of unseen cards, in compiled code.

There is a kernel for each type of bet: `odds.kernel.count_ways` for bets on totals, `_pair_ways`
for bets on the first four cards, and `_rank_ways` for bets on the ranks of any cards. Each reads
`counts[kind of card, coup]`, and writes the bet's net summed over all sequences of those cards.
"""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled
from baccarat.compiled.simd import fill, load, store
from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, detail_of, nets_per_stake
from baccarat.game.drawing import Chart
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.i18n import _, quoted
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.kernel import LANES, PolynomialTables, count_ways, polynomial_tables, workspace
from baccarat.odds.pairs import PairTables
from baccarat.odds.polynomial import coefficient_matrices
from baccarat.odds.six_cards.payline_tables import payline_tables_of
from baccarat.odds.six_cards.payline_ways import orders_by_collection
from baccarat.odds.six_cards.sequences import BASE, POSITIONS


class PairTerms(NamedTuple):
    """A bet's `PairTables` as arrays, with each line replaced by what it pays."""

    classes: Array
    pays: Array
    # For each `SameRankDeal` and each of its four cards: the card's kind, and how many of the cards
    # before it are of that kind.
    same_rank_deals: Array
    same_rank_pays: Array  # How much each of those deals changes the sum.


@compiled
def _pair_ways(terms: PairTerms, counts: Array, used: int, partners: Array, ways: Array) -> None:
    """Count as `odds.pairs.pair_ways` does, but over four cards and weighted by the pays.

    `partners` is scratch space, indexed by class and kind. One more entry for each class holds its
    number of hands.
    """
    classes, pays, same_rank_deals, same_rank_pays = terms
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
        for deal in range(len(same_rank_deals)):
            term = zero + same_rank_pays[deal]
            for card in range(4):
                term *= (
                    load(counts, same_rank_deals[deal, card, 0] * width + start, LANES)
                    - same_rank_deals[deal, card, 1]
                )
            total += term
        store(ways, start, total)


class RankTerms(NamedTuple):
    """A polynomial in the counts of the ranks, for a bet on any of a coup's cards."""

    factors: Array  # For each term: six indices into the table of falling factorials.
    pays: Array  # The coefficient of each term.


@compiled
def _rank_ways(terms: RankTerms, counts: Array, used: int, table: Array, ways: Array) -> None:
    """Evaluate the polynomial of `terms`.

    `table` is scratch space for the ways to deal each number of cards of each kind. Its last row
    has the ways to deal the one or two cards that a short coup does not use.
    """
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


def _rank_terms(bet: Bet, chart: Chart) -> RankTerms:
    if detail_of(bet) == "suits":
        message = _(
            "Counting prices every coup anew, and {bet} asks about suits beyond the first pairs, "
            "which takes up to seconds a coup. See its effects of removal with baccarat odds."
        )
        raise BaccaratError(message.format(bet=quoted(bet.name)), bet)
    tables = payline_tables_of(bet, chart, NOTHING_PRINTED)
    pays = np.array(nets_per_stake(bet), float) @ orders_by_collection(tables)
    dealt = tables.sequences.collections
    if detail_of(bet) == "values":  # As in `by_rank`, all the tens and courts count as tens.
        pays[dealt[:, 10:].any(axis=1)], dealt = 0, dealt[:, [9, *range(9)]]
    lengths = np.column_stack([dealt, POSITIONS - dealt.sum(axis=1)])[pays != 0]
    places = np.where(lengths, np.arange(lengths.shape[1]) * BASE + lengths, 0)
    return RankTerms(np.sort(places)[:, -POSITIONS:].astype(np.uint16), pays[pays != 0])


def _pair_terms(tables: PairTables, pays: Array) -> PairTerms:
    same_rank_deals = [
        [(k, t.kinds[:n].count(k)) for n, k in enumerate(t.kinds)] for t in tables.same_rank_deals
    ]
    return PairTerms(
        np.array(tables.classes),
        pays[np.array(tables.lines)],
        np.array(same_rank_deals, np.int64).reshape(-1, 4, 2),
        np.array(
            [t.orderings * (pays[t.target] - pays[t.source]) for t in tables.same_rank_deals], float
        ),
    )


class Pricer:
    """Chooses the kernel for a bet, and holds that kernel's tables."""

    def __init__(self, bet: Bet, chart: Chart) -> None:
        tables = compile_bet(bet, chart)
        pays = np.array(tables.returns, float)
        self.cards = 4 if tables.pairs else 6  # The length of the sequences that `weigh` sums over.
        self._terms: PolynomialTables | PairTerms | RankTerms
        if tables.by_code:
            self._terms = polynomial_tables(coefficient_matrices(pays[np.array([tables.by_code])]))
        elif tables.pairs:
            self._terms = _pair_terms(tables.pairs, pays)
        else:
            self._terms = _rank_terms(bet, chart)

    def workspace(self) -> Array:
        """Return new scratch space for `weigh`."""
        if isinstance(terms := self._terms, PairTerms):
            return aligned((len(terms.pays), len(terms.classes) + 1, LANES), np.float64)
        return workspace()  # This is also large enough for the table of `_rank_ways`.

    def weigh(self, counts: Array, used: int, scratch: Array, ways: Array) -> None:
        """Set `ways[0, i]` to the bet's net, summed over all the sequences from `counts[:, i]`.

        Dividing that by the number of sequences gives the expected value.
        """
        if isinstance(terms := self._terms, PolynomialTables):
            count_ways(terms, counts, used, scratch, ways)
        elif isinstance(terms, PairTerms):
            _pair_ways(terms, counts, used, scratch, ways)
        else:
            _rank_ways(terms, counts, used, scratch, ways)
