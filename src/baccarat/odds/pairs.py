"""Counts the ways of bets on the ranks and suits of the first four cards, such as the pair bets.

Two-card hands that the bet treats alike form a *class*. To count the deals that give Player a hand
of one class and Banker a hand of another, multiply the numbers of hands in the two classes, and
subtract the combinations that use the same card twice.

The condition `same_rank` compares the two hands with each other, so classes cannot express it. It
is first counted as false, and the deals with four cards of one rank are corrected afterwards.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import prod
from operator import mul
from typing import NamedTuple

from baccarat.game.bets import Bet, deciding_line, detail_of, facts_used
from baccarat.game.cards import RANKS
from baccarat.game.composition import CARD_KINDS, sequences
from baccarat.game.outcomes import Start, opening_of, start_of


class SameRankDeal(NamedTuple):
    """Four cards of one rank, whose ways must be moved to another line because of `same_rank`."""

    kinds: tuple[int, ...]  # The kinds of the four cards, sorted.
    source: int  # The line that would decide if `same_rank` were false.
    target: int  # The line that really decides.
    orderings: int  # How many orders of these kinds have this source and target.


class PairTables(NamedTuple):
    classes: list[list[int]]  # A hand's class, indexed by the kinds of its two cards.
    lines: list[list[int]]  # The deciding line, indexed by Player's class and Banker's class.
    same_rank_lines: list[list[int]]  # The same, for when all four cards have one rank.
    same_rank_deals: list[SameRankDeal]


def pair_tables_of(bet: Bet) -> PairTables:
    """Sort the two-card hands into classes, and find the deciding line of each two classes."""
    kinds = CARD_KINDS[detail_of(bet)]
    starts = [[start_of(first, second) for second in kinds] for first in kinds]
    # Every test that the bet makes of either hand. Hands that pass the same tests share a class.
    tests = {
        (fact.partition("_")[2], values)
        for line in bet.lines
        for fact, values in line.when
        if fact.startswith(("player_", "banker_"))
    }
    numbers: dict[tuple[bool, ...], int] = {}
    class_of: dict[Start, int] = {}
    for start in dict.fromkeys(start for row in starts for start in row):
        passed = (start.pair, *(getattr(start, fact) in values for fact, values in tests))
        class_of[start] = numbers.setdefault(passed, len(numbers))
    examples = {number: start for start, number in class_of.items()}.values()
    classes = [[class_of[start] for start in row] for row in starts]
    lines, same_rank_lines = (
        [
            [deciding_line(bet, opening_of(p, b)._replace(same_rank=same)) for b in examples]
            for p in examples
        ]
        for same in (False, True)
    )

    moved: Counter[tuple[tuple[int, ...], int, int]] = Counter()
    for rank in RANKS if "same_rank" in facts_used(bet) else ():
        of_rank = [index for index, kind in enumerate(kinds) if kind.rank == rank]
        for a, b, c, d in product(of_rank, repeat=4):
            player, banker = classes[a][b], classes[c][d]
            source, target = lines[player][banker], same_rank_lines[player][banker]
            moved[tuple(sorted((a, b, c, d))), source, target] += 1
    same_rank_deals = [SameRankDeal(*key, orderings) for key, orderings in moved.items()]
    return PairTables(classes, lines, same_rank_lines, same_rank_deals)


def pair_ways(tables: PairTables, lines: int, counts: Sequence[int], depletion: int) -> list[int]:
    """Return the ways of each line. `lines` is their number, including the last one for a loss."""
    # `partners[c][a]` is the number of cards that make a hand of class c together with one given
    # card of kind a.
    partners = [[0] * len(counts) for _class in tables.lines]
    for a, row in enumerate(tables.classes):
        for b, hand in enumerate(row):
            partners[hand][a] += counts[b] - depletion * (a == b)
    weighted = [list(map(mul, counts, row)) for row in partners]
    hands = list(map(sum, weighted))

    tally = [0] * lines
    for player, row in enumerate(tables.lines):
        for banker, line in enumerate(row):
            one_shared = sum(map(mul, weighted[player], partners[banker]))
            both_shared = hands[player] if player == banker else 0
            # A shared card can be in either place of either hand, which makes 2 x 2 cases. Hands
            # that share both cards, in either of two orders, are then counted twice, so they are
            # subtracted once.
            overlap = 4 * one_shared - 2 * both_shared
            tally[line] += hands[player] * hands[banker] - depletion * overlap
    for deal in tables.same_rank_deals:
        copies = Counter(deal.kinds).items()
        ways = deal.orderings * prod(sequences(counts[kind], n, depletion) for kind, n in copies)
        tally[deal.source] -= ways
        tally[deal.target] += ways
    # The fifth and sixth cards can be any of those that are left.
    return [ways * sequences(sum(counts) - 4 * depletion, 2, depletion) for ways in tally]
