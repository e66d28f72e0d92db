"""Counting exactly how many ways there are to deal each coup.

A *way* is an ordered sequence of six cards. A coup of four or five cards is counted once for each
choice of the unused cards, so that all ways are equally likely. Here an unused card has the digit 0
in the coup's code. `outcomes` defines codes, and `composition` defines depletion.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from baccarat.game.cards import Card, total_of
from baccarat.game.composition import (
    Composition,
    check_enough_cards,
    sequences,
)
from baccarat.game.drawing import CACHED_CHARTS, Chart, Side
from baccarat.game.outcomes import code_of, outcome_of, outcome_table

# Every two values in ascending order, after their total.
_TWO_VALUES = [(total_of((a, b)), a, b) for a in range(10) for b in range(a, 10)]


@lru_cache(maxsize=100 * CACHED_CHARTS)
def _cards_dealt(player: int, banker: int, chart: Chart) -> tuple[int, ...]:
    """Return the number of cards in the coup, for each value of the fifth card in the shoe."""
    return tuple(outcome_of(player, banker, fifth, 0, chart).cards for fifth in range(10))


def _known(dealt: tuple[int | None, ...]) -> tuple[int, ...]:
    return tuple(value for value in dealt if value is not None)


def _starts(
    counts: Sequence[int], depletion: int, held: tuple[int, ...]
) -> list[tuple[int, tuple[int, ...], int]]:
    """List the ways to bring a hand that holds these values up to two cards.

    An item has the hand's total, the sorted values that it takes from `counts`, and its ways.
    """
    if len(held) == 2:
        return [(total_of(held), (), 1)]
    if held:
        return [(total_of((*held, a)), (a,), count) for a, count in enumerate(counts)]
    return [
        (total, (a, b), counts[a] * (counts[a] - depletion if a == b else 2 * counts[b]))
        for total, a, b in _TWO_VALUES
    ]


def count_openings(
    counts: tuple[int, ...], depletion: int, dealt: tuple[int | None, ...]
) -> Iterator[tuple[int, int, tuple[int, ...], int]]:
    """Count the ways to complete the first four cards.

    Yield Player's total, Banker's total, the values that were taken from `counts`, and the ways.
    """
    # The order of dealing does not change the counts, so Player's hand can be completed first.
    for player, first, ways in _starts(counts, depletion, _known(dealt[0:4:2])):
        left = [count - depletion * first.count(value) for value, count in enumerate(counts)]
        for banker, second, more in _starts(left, depletion, _known(dealt[1:4:2])) if ways else ():
            if more:
                yield player, banker, first + second, ways * more


def _next_two_values(
    openings: list[tuple[tuple[int, ...], int]], counts: tuple[int, ...], depletion: int
) -> list[list[int]]:
    """Return the ways to deal one of the `openings` and two more cards, by those cards' values.

    An opening is the values that it takes, and its ways. If it takes t[a] cards of each value a,
    the values a and b can follow in (counts[a] - t[a]) x (counts[b] - t[b]) ways, or with one card
    less to choose from if a is b. Multiplying that out leaves sums that need only the four cards
    that were taken, which is several times faster than trying all 100 pairs after each opening.
    """
    total, ones, twos = 0, [0] * 10, [[0] * 10 for _value in range(10)]
    for taken, ways in openings:
        total += ways
        for a in taken if depletion else ():
            ones[a] += ways  # The sum of ways x t[a].
            row = twos[a]
            for b in taken:
                row[b] += ways  # The sum of ways x t[a] x t[b].
    table = []
    for a, count in enumerate(counts):
        up_to_a = total * count - ones[a]
        table.append([up_to_a * n - count * ones[b] + twos[a][b] for b, n in enumerate(counts)])
        table[a][a] -= up_to_a * depletion
    return table


@lru_cache(maxsize=16)
def ways_by_code(
    counts: tuple[int, ...],
    depletion: int,
    dealt: tuple[int | None, ...],
    chart: Chart,
) -> dict[int, int]:
    """Return the number of ways to deal each coup, by its code.

    `counts` holds how many cards of each value are in the shoe. `dealt` holds the values of up to
    five cards that the coup already has, which `counts` no longer includes. Among the first
    four, None is a card that is still to come, so that a later one can be a printed card.
    """
    by_totals = defaultdict(list)
    for player, banker, taken, ways in count_openings(counts, depletion, dealt):
        by_totals[player, banker].append((taken, ways))
    before_fifth = sum(counts) - depletion * (4 - len(_known(dealt[:4])))
    tally: dict[int, int] = {}
    for (player, banker), openings in sorted(by_totals.items()):
        lengths = _cards_dealt(player, banker, chart)
        if lengths[0] == 4:
            unused = sequences(before_fifth, 2, depletion)
            tally[code_of(player, banker)] = unused * sum(ways for _taken, ways in openings)
            continue
        rows: Iterable[tuple[int, Sequence[int]]]
        if len(dealt) == 5:
            rows = [(fifth, counts) for fifth in _known(dealt[4:])]
        else:
            rows = enumerate(_next_two_values(openings, counts, depletion))
        for fifth, by_sixth in rows:
            code = code_of(player, banker, fifth)
            tally.update(enumerate([sum(by_sixth)] if lengths[fifth] == 5 else by_sixth, code))
    return {code: ways for code, ways in tally.items() if ways}


def ways_by_winner(ways: dict[int, int], chart: Chart) -> dict[str, int]:
    """Add up the result of `ways_by_code` by winner."""
    outcomes = outcome_table(chart)
    tally = dict.fromkeys((side.value for side in Side), 0)
    for code, count in ways.items():
        tally[outcomes[code].winner] += count
    return tally


def winner_chances(
    shoe: Composition,
    dealt: Sequence[Card | None],
    winner: Side | None,
    chart: Chart,
) -> dict[str, Fraction]:
    """Return each winner's chance in a coup that began with `dealt` and goes on from `shoe`.

    `winner` is None unless the coup is already over. `dealt` is as `known_places` returns it.
    """
    if winner:
        return {side.value: Fraction(side is winner) for side in Side}
    check_enough_cards(sum(shoe.values), 6 - sum(card is not None for card in dealt))
    values = tuple(card.value if card else None for card in dealt)
    ways = ways_by_winner(ways_by_code(shoe.values, 1, values, chart), chart)
    return {side: Fraction(count, sum(ways.values())) for side, count in ways.items()}
