"""Makes up random coups that reach a given cell of a table's chart.

The drills ask about these coups, and the lessons show them. Under some charts, or with printed
cards, there are cells that no coup reaches.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import TypeAlias

from baccarat.game.cards import DECK, Card, total_of
from baccarat.game.coup import Coup, cards_dealt, coup_under, steps_for
from baccarat.game.drawing import CACHED_CHARTS, Chart, Reason, decisions
from baccarat.game.printed import Printed, with_printed
from baccarat.training.questions import NATURAL

# Player's two-card total, Banker's two-card total, and the value of Player's third card, which is
# None if Player stood.
Case: TypeAlias = tuple[int, int, int | None]


def chart_cell(banker: int, third: int | None) -> str:
    """Name the cell for Banker's total and Player's third card, like "3:8" or "5:stood"."""
    return f"{banker}:{'stood' if third is None else third}"


def possible_starts(printed: Printed) -> tuple[list[int], list[int]]:
    """Return the two-card totals that Player can have, and those that Banker can have."""

    def totals(first: Card | None, second: Card | None) -> list[int]:
        return [total_of((first.value, second.value))] if first and second else list(range(10))

    return totals(*printed[0::2]), totals(*printed[1::2])


@lru_cache(maxsize=CACHED_CHARTS)
def chart_cases(chart: Chart, printed: Printed) -> dict[str, list[Case]]:
    """Return the cases that lead to each cell of Banker's chart, for the cells that can occur."""
    cases: dict[str, list[Case]] = {}
    players, bankers = possible_starts(printed)
    for banker, player, fifth in product(bankers, players, range(10)):
        first = decisions(player, banker, None, chart)[0]
        third = fifth if first.draws else None
        cell = NATURAL if first.reason is Reason.NATURAL else chart_cell(banker, third)
        cases.setdefault(cell, []).append((player, banker, third))
    return cases


def _card_worth(value: int | None, random: Random) -> Card:
    """Return a random card with this value, or any card for None."""
    return random.choice([card for card in DECK if value in (None, card.value)])


def _completed(cards: list[Card], total: int, random: Random) -> tuple[Card, ...]:
    """Return `cards` and one more, which brings them to `total`."""
    return (*cards, _card_worth(total_of([total, *(-card.value for card in cards)]), random))


def random_hand(size: int, total: int, random: Random) -> tuple[Card, ...]:
    """Return `size` random cards that add up to `total`."""
    return _completed(random.choices(DECK, k=size - 1), total, random)


def _start(total: int, first: Card | None, second: Card | None, random: Random) -> tuple[Card, ...]:
    """Return a hand's first two cards. `first` and `second` are its printed cards, if any."""
    if first and second:
        return first, second
    if first:
        return _completed([first], total, random)
    if second:
        return _completed([second], total, random)[::-1]
    return random_hand(2, total, random)


def random_cards(printed: Printed, random: Random) -> list[Card]:
    """Return enough cards for any coup, in shoe order, with the printed ones in their places."""
    return list(with_printed(printed, random.sample(DECK, 6)))[:6]


def coup_of_cards(chart: Chart, printed: Printed, cards: Sequence[Card]) -> Coup:
    """Deal a coup from as many of `cards` as the chart takes. They include the printed ones."""
    return coup_under(chart, cards_dealt(steps_for(cards, chart)), printed)


def coup_of_hands(
    chart: Chart, printed: Printed, player: Iterable[Card], banker: Iterable[Card], *more: Card
) -> Coup:
    """Deal a coup from each hand's first two cards, and as many of `more` as the chart takes."""
    opening = [card for pair in zip(player, banker, strict=True) for card in pair]
    return coup_of_cards(chart, printed, [*opening, *more])


def coup_from(
    chart: Chart,
    printed: Printed,
    random: Random,
    player: int,
    banker: int,
    fifth: int | None = None,
    sixth: int | None = None,
) -> Coup:
    """Return a random coup with these two-card totals and, if given, these next card values.

    The totals must be among the `possible_starts`.
    """
    p1, b1, p2, b2 = printed
    hands = _start(player, p1, p2, random), _start(banker, b1, b2, random)
    more = _card_worth(fifth, random), _card_worth(sixth, random)
    return coup_of_hands(chart, printed, *hands, *more)
