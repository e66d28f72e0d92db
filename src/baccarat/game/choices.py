"""What drawing and standing are each worth to Banker, in every cell of the drawing chart.

Banker has no choice in this game. These figures show what it would choose if it had one, knowing
only what the chart knows: its own total and Player's third card.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from baccarat.game.cards import total_of
from baccarat.game.composition import full_shoe
from baccarat.game.drawing import (
    BANKER_TOTALS,
    THIRD_CARDS,
    Reason,
    Side,
    banker_draws,
    decisions,
    winner_of,
)
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.ways import count_openings

_BANKER_NET = {Side.BANKER: 1, Side.TIE: 0, Side.PLAYER: -1}


class BankerChoice(NamedTuple):
    """One cell of the chart, with Banker's expected value at even money for each move."""

    banker_total: int
    third: int | None  # The value of Player's third card, or None if Player stood.
    draw: Fraction
    stand: Fraction

    @property
    def is_exception(self) -> bool:
        """Return whether the chart makes Banker take the move that is worth less."""
        return banker_draws(self.banker_total, self.third) != (self.draw > self.stand)


def banker_choices(*, table: TableSource = "standard") -> tuple[BankerChoice, ...]:
    """Return what drawing and standing are worth in each cell of the chart, row by row.

    The figures are exact, for the first coup of a full shoe at `table`.
    """
    return _choices(load_table(table).decks)


def player_totals(third: int | None) -> list[int]:
    """Return the totals that Player can have after this third card, or after standing."""
    # Player's move is the same against every Banker total that is not a natural, so any will do.
    return sorted(
        total_of((start, third or 0))
        for start in range(10)
        if third in _third_cards(start, BANKER_TOTALS[0])
    )


def _third_cards(player: int, banker: int) -> tuple[int | None, ...]:
    """Return the columns of the chart that these starting totals can lead to."""
    decision = decisions(player, banker)[0]
    if decision.reason is Reason.NATURAL:
        return ()
    return tuple(range(10)) if decision.draws else (None,)


def _turns(decks: int) -> Iterator[tuple[int, int | None, int, list[int]]]:
    """Yield each way in which Banker's turn can come.

    An item holds Banker's total, Player's third card, Player's final total, and a list. For each
    card value, the list has the number of ways to deal the coup so far with a card of that value
    coming next.
    """
    counts = full_shoe(decks).values
    for player, banker, taken, ways in count_openings(counts, 1, ()):
        after_four = [count - taken.count(value) for value, count in enumerate(counts)]
        for third in _third_cards(player, banker):
            left, so_far = after_four.copy(), ways
            if third is not None:
                so_far *= left[third]
                left[third] -= 1
            yield banker, third, total_of((player, third or 0)), [so_far * n for n in left]


@cache
def _choices(decks: int) -> tuple[BankerChoice, ...]:
    # For each cell, count the ways by Player's final total and the value of the next card.
    cells: dict[tuple[int, int | None], Counter[tuple[int, int]]] = defaultdict(Counter)
    for banker, third, player, ways_by_card in _turns(decks):
        cell = cells[banker, third]
        for card, ways in enumerate(ways_by_card):
            cell[player, card] += ways

    def choice(banker: int, third: int | None) -> BankerChoice:
        cell, draw, stand = cells[banker, third], 0, 0
        for (player, card), ways in cell.items():
            draw += ways * _BANKER_NET[winner_of(player, total_of((banker, card)))]
            stand += ways * _BANKER_NET[winner_of(player, banker)]
        return BankerChoice(
            banker, third, Fraction(draw, cell.total()), Fraction(stand, cell.total())
        )

    return tuple(choice(banker, third) for banker in BANKER_TOTALS for third in THIRD_CARDS)
