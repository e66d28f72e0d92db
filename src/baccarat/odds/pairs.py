"""Counting openings by the ranks and suits of the first four cards.

Two-card hands that a bet cannot tell apart form a class. The ways to deal one hand from each of
two classes are the product of their own ways, less the deals that would use a card twice.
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
    """Four cards of one rank that `same_rank` moves from one payline to another."""

    kinds: tuple[int, ...]
    source: int
    target: int
    orderings: int


class PairTables(NamedTuple):
    classes: list[list[int]]  # By the kinds of a hand's two cards.
    lines: list[list[int]]  # By the classes of Player's and Banker's hands.
    same_rank_lines: list[list[int]]  # Likewise, when all four cards share a rank.
    twins: list[SameRankDeal]


def pair_tables_of(bet: Bet) -> PairTables:
    kinds = CARD_KINDS[detail_of(bet)]
    starts = [[start_of(first, second) for second in kinds] for first in kinds]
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
    twins = [SameRankDeal(*key, orderings) for key, orderings in moved.items()]
    return PairTables(classes, lines, same_rank_lines, twins)


def pair_ways(plan: PairTables, lines: int, counts: Sequence[int], depletion: int) -> list[int]:
    """Six-card sequences for each of the bet's `lines`, of which the last is a loss."""
    # partners[c][a]: the cards that make a hand of class c with one given card of kind a.
    partners = [[0] * len(counts) for _class in plan.lines]
    for a, row in enumerate(plan.classes):
        for b, hand in enumerate(row):
            partners[hand][a] += counts[b] - depletion * (a == b)
    weighted = [list(map(mul, counts, row)) for row in partners]
    hands = list(map(sum, weighted))

    tally = [0] * lines
    for player, row in enumerate(plan.lines):
        for banker, line in enumerate(row):
            one_shared = sum(map(mul, weighted[player], partners[banker]))
            both_shared = hands[player] if player == banker else 0
            overlap = 4 * one_shared - 2 * both_shared
            tally[line] += hands[player] * hands[banker] - depletion * overlap
    for twin in plan.twins:
        copies = Counter(twin.kinds).items()
        ways = twin.orderings * prod(sequences(counts[kind], n, depletion) for kind, n in copies)
        tally[twin.source] -= ways
        tally[twin.target] += ways
    return [ways * sequences(sum(counts) - 4 * depletion, 2, depletion) for ways in tally]
