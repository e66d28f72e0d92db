"""Counting exactly how many ways there are to deal each coup.

A *way* is an ordered sequence of six cards. A coup of four or five cards is counted once for each
choice of the unused cards, so that all ways are equally likely. Here an unused card has the digit 0
in the coup's code. `outcomes` defines codes, and `composition` defines depletion.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

from baccarat.game.cards import Card, total_of
from baccarat.game.composition import (
    Composition,
    check_enough_cards,
    sequences,
)
from baccarat.game.drawing import Side
from baccarat.game.outcomes import CODES, code_of, digits_of, outcome_of


@cache
def _cards_dealt(player: int, banker: int) -> tuple[int, ...]:
    """Return the number of cards in the coup, for each value of the fifth card in the shoe."""
    return tuple(outcome_of(player, banker, fifth, 0).cards for fifth in range(10))


def count_openings(
    counts: tuple[int, ...], depletion: int, dealt: tuple[int, ...]
) -> dict[tuple[int, int, tuple[int, ...]], int]:
    """Count the ways to complete the first four cards.

    The key is Player's total, Banker's total, and the sorted values that were taken from `counts`.
    """
    states: dict[tuple[int, int, tuple[int, ...]], int] = {
        (total_of(dealt[0:4:2]), total_of(dealt[1:4:2]), ()): 1
    }
    # The order of dealing does not change the counts. Deal all of Player's cards first, because
    # that leaves the fewest different states to keep.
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


@lru_cache(maxsize=16)
def ways_by_code(
    counts: tuple[int, ...], depletion: int = 1, dealt: tuple[int, ...] = ()
) -> dict[int, int]:
    """Return the number of ways to deal each coup, by its code.

    `counts` holds how many cards of each value are in the shoe. `dealt` holds the values of up to
    five cards that the coup already has, which `counts` no longer includes.
    """
    tally = [0] * CODES
    fifth_known = len(dealt) == 5
    before_fifth = sum(counts) - depletion * max(0, 4 - len(dealt))
    any_sixth = before_fifth - (0 if fifth_known else depletion)
    for (player, banker, taken), ways in count_openings(counts, depletion, dealt).items():
        code = code_of(player, banker)
        lengths = _cards_dealt(player, banker)
        if lengths[0] == 4:
            tally[code] += ways * sequences(before_fifth, 2, depletion)
            continue
        left = list(counts)
        for value in taken:
            left[value] -= depletion
        for fifth in dealt[4:] or range(10):
            so_far = ways if fifth_known else ways * left[fifth]
            row = code_of(player, banker, fifth)
            if lengths[fifth] == 5:
                tally[row] += so_far * any_sixth
                continue
            for sixth, count in enumerate(left, row):
                tally[sixth] += so_far * count
            if not fifth_known:
                # The loop above counted the fifth card as still being in the shoe.
                tally[row + fifth] -= so_far * depletion
    return {code: ways for code, ways in enumerate(tally) if ways}


def ways_by_winner(ways: dict[int, int]) -> dict[str, int]:
    """Add up the result of `ways_by_code` by winner."""
    tally = dict.fromkeys((side.value for side in Side), 0)
    for code, count in ways.items():
        tally[outcome_of(*digits_of(code)).winner] += count
    return tally


def winner_chances(
    shoe: Composition, dealt: Sequence[Card], winner: Side | None
) -> dict[str, Fraction]:
    """Return each winner's chance in a coup that began with `dealt` and goes on from `shoe`.

    `winner` is None unless the coup is already over.
    """
    if winner:
        return {side.value: Fraction(side is winner) for side in Side}
    check_enough_cards(sum(shoe.values), 6 - len(dealt))
    ways = ways_by_winner(ways_by_code(shoe.values, dealt=tuple(card.value for card in dealt)))
    return {side: Fraction(count, sum(ways.values())) for side, count in ways.items()}
