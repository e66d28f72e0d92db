"""The results of `analyse`: the odds of a coup, of one bet, and of one payline.

The modules in `odds.output` import these classes in order to render them. The public methods
`to_dict`, `to_rows` and `write_report`, and the display in a notebook, must call those renderers.
So they import them when they are called, to avoid a circular import.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from os import PathLike
from typing import Literal

from baccarat.errors import whole_number
from baccarat.game.bets import Bet, Payline
from baccarat.game.cards import Card
from baccarat.game.composition import (
    Composition,
)
from baccarat.game.money import parse_share
from baccarat.game.table import Table
from baccarat.odds.known_cards import KnownCards
from baccarat.presentation.data import Json, Rows, plain


@dataclass(frozen=True, slots=True)
class LineOdds:
    """The odds of one payline of a bet.

    A bet's last `LineOdds` covers the coups on which no payline applies. Its `line` is None and its
    `pays` is -1.
    """

    line: Payline | None
    pays: Fraction
    ways: int
    probability: Fraction
    contribution: Fraction  # `pays * probability`: this line's part of the expected value.
    break_even: Fraction | None  # The pay on this line alone that would make the bet fair.

    @property
    def one_in(self) -> Fraction | None:
        return 1 / self.probability if self.ways else None


@dataclass(frozen=True, slots=True)
class BetOdds:
    """The odds of one bet. All figures but `largest_liability` are for a stake of one."""

    bet: Bet
    total_ways: int
    lines: tuple[LineOdds, ...]
    expected_value: Fraction
    # The effect of removing one card of each value, or None for a value that cannot be removed. The
    # whole field is None unless the effects were asked for.
    removal: tuple[Fraction | None, ...] | None
    largest_liability: Decimal = Decimal(0)  # The largest win, at the table's largest stake.

    @property
    def house_edge(self) -> Fraction:
        return -self.expected_value

    @property
    def house_edge_resolved(self) -> Fraction | None:
        """Return the house edge when pushes are not counted, or None if the bet always pushes."""
        resolved = sum(line.probability for line in self.lines if line.pays)
        return self.house_edge / resolved if resolved else None

    @property
    def hit_rate(self) -> Fraction:
        return sum((line.probability for line in self.lines if line.pays > 0), Fraction(0))

    @property
    def return_to_player(self) -> Fraction:
        return 1 + self.expected_value

    @property
    def variance(self) -> Fraction:
        return sum(line.contribution * line.pays for line in self.lines) - self.expected_value**2

    @property
    def standard_deviation(self) -> float:
        return sqrt(self.variance)

    @property
    def largest_pay(self) -> Fraction:
        """Return the highest pay among the paylines that can occur on this shoe."""
        return max(line.pays for line in self.lines if line.ways)

    def pay_for(self, line: int, edge: Fraction | float | str) -> Fraction | None:
        """Return the pay on payline number `line` that would give the bet this house edge.

        Paylines are numbered from 1. The result is None if the payline can never occur.
        """
        odds = self.lines[whole_number(line, "line", 1, len(self.lines) - 1) - 1]
        change = self.house_edge - parse_share(edge, "edge")
        return odds.pays + change / odds.probability if odds.ways else None

    def to_dict(self) -> Json:
        """Return this bet's part of the data that `baccarat odds --json` prints."""
        from baccarat.odds.output.data import bet_data

        return plain(bet_data(self))

    def to_rows(self) -> Rows:
        """Return one row for each payline."""
        from baccarat.odds.output.data import line_rows

        return line_rows(self.bet.name, self)

    def __repr__(self) -> str:
        return f"<BetOdds of {self.bet.name}: house edge {float(self.house_edge):.4%}>"

    def _repr_html_(self) -> str:
        from baccarat.odds.output.notebook import bet_odds_html

        return bet_odds_html(self)


@dataclass(frozen=True, slots=True)
class Odds:
    """The odds of the next coup. Ways are numbers of ordered six-card sequences."""

    decks: int | Literal["infinite"] | None  # None for a shoe given by its counts.
    removed: tuple[Card, ...]
    counts: tuple[int, ...]
    total_ways: int
    ways: Mapping[str, int]  # The ways in which Player wins, Banker wins, and the coup is a tie.
    bets: Mapping[str, BetOdds]
    # The bets that need ranks or suits which are not known for this shoe, each with the reason.
    unpriced: Mapping[str, str]
    _shoe: Composition = field(repr=False)
    _table: Table = field(repr=False)
    compared: tuple["Odds", ...] = ()  # The same bets with other numbers of decks.
    target_edge: Fraction | None = None
    known: KnownCards = ()  # What the user knows of the next coup's own cards, as in `--known`.

    @property
    def probabilities(self) -> Mapping[str, Fraction]:
        return {side: Fraction(ways, self.total_ways) for side, ways in self.ways.items()}

    def to_dict(self) -> Json:
        """Return the data that `baccarat odds --json` prints."""
        from baccarat.odds.output.data import odds_data

        return plain(odds_data(self))

    def to_rows(self) -> Rows:
        """Return one row for each payline of each bet, as in the par sheet's CSV."""
        return [row | {"bet": name} for name, bet in self.bets.items() for row in bet.to_rows()]

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write a par sheet. The file's extension chooses between HTML and CSV."""
        from baccarat.odds.output.par_sheet import write_par_sheet

        write_par_sheet(self, path)

    def __repr__(self) -> str:
        chances = (f"{side} {float(chance):.4%}" for side, chance in self.probabilities.items())
        return f"<Odds: {', '.join(chances)}; {len(self.bets)} bets>"

    def _repr_html_(self) -> str:
        from baccarat.odds.output.notebook import odds_html

        return odds_html(self)
