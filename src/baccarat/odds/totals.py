"""Counting six-card sequences by the totals and draws that they lead to.

A coup's code is its index in `outcome_table`. Here the digit of a card that is not dealt is 0.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import attrgetter

from baccarat.game.bets import Bet, deciding_line, facts_used
from baccarat.game.cards import total_of
from baccarat.game.outcomes import outcome_of, outcome_table
from baccarat.odds.composition import sequences


@lru_cache(maxsize=128)
def lines_by_code(bet: Bet) -> tuple[int, ...]:
    """`deciding_line` for every outcome. It is asked once for each set of facts the bet sees."""
    outcomes = outcome_table()
    seen = list(map(attrgetter(*facts_used(bet)), outcomes))
    examples = dict(zip(seen, outcomes, strict=True))
    lines = {facts: deciding_line(bet, outcome) for facts, outcome in examples.items()}
    return tuple(map(lines.__getitem__, seen))


@cache
def _cards_dealt(player: int, banker: int) -> tuple[int, ...]:
    return tuple(outcome_of(player, banker, fifth, 0).cards for fifth in range(10))


def _openings(
    counts: Sequence[int], depletion: int, dealt: Sequence[int]
) -> dict[tuple[int, int, tuple[int, ...]], int]:
    """Ways by (Player's start, Banker's start, the values taken from `counts`)."""
    states: dict[tuple[int, int, tuple[int, ...]], int] = {
        (total_of(dealt[0:4:2]), total_of(dealt[1:4:2]), ()): 1
    }
    # Order does not change a count, and finishing one hand first merges the most states.
    for to_banker in sorted(position % 2 for position in range(len(dealt), 4)):
        following: dict[tuple[int, int, tuple[int, ...]], int] = defaultdict(int)
        for (player, banker, taken), ways in states.items():
            for value, count in enumerate(counts):
                if left := count - depletion * taken.count(value):
                    added = total_of((banker if to_banker else player, value))
                    starts = (player, added) if to_banker else (added, banker)
                    following[*starts, tuple(sorted((*taken, value)))] += ways * left
        states = following
    return states


def ways_by_code(
    counts: Sequence[int], depletion: int = 1, dealt: Sequence[int] = ()
) -> dict[int, int]:
    """The ways to extend the `dealt` values, at most five, to six cards from `counts`."""
    tally = [0] * 10_000
    fifth_known = len(dealt) == 5
    before_fifth = sum(counts) - depletion * max(0, 4 - len(dealt))
    any_sixth = before_fifth - (0 if fifth_known else depletion)
    for (player, banker, taken), ways in _openings(counts, depletion, dealt).items():
        code = 1000 * player + 100 * banker
        lengths = _cards_dealt(player, banker)
        if lengths[0] == 4:
            tally[code] += ways * sequences(before_fifth, 2, depletion)
            continue
        left = list(counts)
        for value in taken:
            left[value] -= depletion
        for fifth in dealt[4:] or range(10):
            so_far, row = ways if fifth_known else ways * left[fifth], code + 10 * fifth
            if lengths[fifth] == 5:
                tally[row] += so_far * any_sixth
                continue
            for sixth, count in enumerate(left, row):
                tally[sixth] += so_far * count
            if not fifth_known:
                tally[row + fifth] -= so_far * depletion
    return {code: ways for code, ways in enumerate(tally) if ways}


def line_ways(bet: Bet, ways: dict[int, int]) -> list[int]:
    """The ways for each payline, and last for a loss."""
    lines, tally = lines_by_code(bet), [0] * (len(bet.lines) + 1)
    for code, count in ways.items():
        tally[lines[code]] += count
    return tally
