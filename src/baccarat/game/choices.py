"""What drawing and standing are each worth to Banker, in every cell of the drawing chart.

Banker has no choice in this game. These figures show what it would choose if it had one, knowing
only what the chart knows: its own total and Player's third card.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from baccarat.game.cards import total_of
from baccarat.game.composition import full_shoe
from baccarat.game.drawing import (
    BANKER_TOTALS,
    CACHED_CHARTS,
    THIRD_CARDS,
    Chart,
    Reason,
    Side,
    banker_draws,
    decisions,
    winner_of,
)
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.printed import Printed
from baccarat.game.ways import count_openings

_BANKER_NET = {Side.BANKER: 1, Side.TIE: 0, Side.PLAYER: -1}


@dataclass(frozen=True, slots=True)
class BankerChoice:
    """One cell of the chart, with Banker's expected value at even money for each move."""

    banker_total: int
    third: int | None  # The value of Player's third card, or None if Player stood.
    draw: Fraction
    stand: Fraction
    _chart_draws: bool = field(repr=False)
    _player_totals: tuple[int, ...] = field(repr=False)  # The final totals that Player can have.
    # The chance that a card raises Banker's total, less the chance that it lowers it.
    _rise: Fraction = field(repr=False)

    @property
    def is_exception(self) -> bool:
        """Return whether the chart makes Banker take the move that is worth less."""
        return self.draw < self.stand if self._chart_draws else self.stand < self.draw


def banker_choices(*, table: TableSource = "standard") -> tuple[BankerChoice, ...]:
    """Return what drawing and standing are worth in each cell of the table's chart, row by row.

    The figures are exact, for the first coup of a full shoe. Cells that cannot occur are left out.
    """
    rules = load_table(table)
    return _choices(rules.decks, rules.chart, rules.printed)


def _third_cards(player: int, banker: int, chart: Chart) -> tuple[int | None, ...]:
    """Return the columns of the chart that these starting totals can lead to."""
    decision = decisions(player, banker, None, chart)[0]
    if decision.reason is Reason.NATURAL:
        return ()
    return tuple(range(10)) if decision.draws else (None,)


def _turns(
    decks: int, chart: Chart, printed: Printed
) -> Iterator[tuple[int, int | None, int, list[int]]]:
    """Yield each way in which Banker's turn can come.

    An item holds Banker's total, Player's third card, Player's final total, and a list. For each
    card value, the list has the number of ways to deal the coup so far with a card of that value
    coming next.
    """
    counts = full_shoe(decks).values
    on_felt = tuple(card.value if card else None for card in printed)
    for player, banker, taken, ways in count_openings(counts, 1, on_felt):
        after_four = [count - taken.count(value) for value, count in enumerate(counts)]
        for third in _third_cards(player, banker, chart):
            left, so_far = after_four.copy(), ways
            if third is not None:
                so_far *= left[third]
                left[third] -= 1
            if so_far:
                yield banker, third, total_of((player, third or 0)), [so_far * n for n in left]


@lru_cache(maxsize=CACHED_CHARTS)
def _choices(decks: int, chart: Chart, printed: Printed) -> tuple[BankerChoice, ...]:
    # For each cell, count the ways by Player's final total and the value of the next card.
    cells: dict[tuple[int, int | None], Counter[tuple[int, int]]] = defaultdict(Counter)
    for banker, third, player, ways_by_card in _turns(decks, chart, printed):
        cell = cells[banker, third]
        for card, ways in enumerate(ways_by_card):
            cell[player, card] += ways

    def choice(banker: int, third: int | None) -> BankerChoice:
        cell, draw, stand, rise = cells[banker, third], 0, 0, 0
        for (player, card), ways in cell.items():
            drawn_to = total_of((banker, card))
            draw += ways * _BANKER_NET[winner_of(player, drawn_to)]
            stand += ways * _BANKER_NET[winner_of(player, banker)]
            rise += ways * ((drawn_to > banker) - (drawn_to < banker))
        return BankerChoice(
            banker,
            third,
            Fraction(draw, cell.total()),
            Fraction(stand, cell.total()),
            _chart_draws=banker_draws(banker, third, chart),
            _player_totals=tuple(sorted({player for player, _card in cell})),
            _rise=Fraction(rise, cell.total()),
        )

    return tuple(
        choice(banker, third)
        for banker in BANKER_TOTALS
        for third in THIRD_CARDS
        if (banker, third) in cells
    )
