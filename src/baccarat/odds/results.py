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
from baccarat.game.bets import Bet, Payline, multiplied_pays
from baccarat.game.cards import Card
from baccarat.game.composition import (
    Composition,
)
from baccarat.game.money import parse_share
from baccarat.game.table import Table
from baccarat.odds.known_cards import KnownCards
from baccarat.odds.multiplier_odds import LineMultiplier
from baccarat.presentation.data import Json, Rows, plain


@dataclass(frozen=True, slots=True)
class LineOdds:
    """The odds of one payline of a bet, or of one length of its streak.

    A bet's last `LineOdds` covers the coups on which no payline applies. Its `line` is None and its
    `pays` is -1.
    """

    line: Payline | None
    pays: Fraction  # Before any multiplier or fee.
    ways: int
    probability: Fraction
    # This line's part of the expected value: its mean net, with multipliers and fee, by its chance.
    contribution: Fraction
    break_even: Fraction | None  # The pay on this line alone that would make the bet fair.
    length: int | None = None  # The length of the streak, in a streak bet.
    _mean_square: Fraction = field(default=Fraction(0), repr=False)  # Of the net on this line.
    _multiplier: LineMultiplier | None = field(default=None, repr=False)

    @property
    def one_in(self) -> Fraction | None:
        return 1 / self.probability if self.ways else None

    @property
    def mean_multiplier(self) -> Fraction:
        """Return the mean multiplier on the coups that this line decides, or 1 if it has none."""
        return self._multiplier.mean() if self._multiplier else Fraction(1)

    @property
    def multipliers(self) -> Mapping[int, Fraction]:
        """Return each multiplier's chance on the coups that this line decides."""
        return self._multiplier.chances() if self._multiplier else {1: Fraction(1)}


def largest_pay_on(odds: LineOdds) -> Fraction:
    if odds.line and odds._multiplier:
        return multiplied_pays(odds.line, odds._multiplier.largest())
    return odds.pays


def pay_to_add(odds: LineOdds, change: Fraction) -> Fraction | None:
    """Return the pay on this line that would add `change` to the bet's expected value.

    This is None if the line never decides, or if a multiplied line could not have that pay.
    """
    if odds.line is None or not odds.ways:
        return None
    if odds.line.multiplied_by is None:
        return odds.pays + change / odds.probability
    if odds.line.commission:  # Then only the commission changes, and that is not multiplied.
        pay = odds.pays + change / odds.probability
        if pay > 1:  # Dropping the commission is not enough, and a pay without one is multiplied.
            return 1 + (pay - 1) / odds.mean_multiplier
        return pay if pay > 0 else None
    pay = odds.pays + change / (odds.probability * odds.mean_multiplier)
    return pay if pay >= 0 else None


@dataclass(frozen=True, slots=True)
class TargetWeight:
    """A change to one weight of the table's multipliers that gives a bet the target return."""

    key: Literal["cards", "values"]  # The key under `[multipliers]` in a table file.
    number: int  # The number of cards, or the multiplier, whose weight was solved.
    chance: float  # Its share of the total weight. The other weights keep their proportions.
    weights: Mapping[int, int]  # All the weights of `key`, rounded to whole numbers.
    return_to_player: Fraction  # The exact return with those whole numbers.


@dataclass(frozen=True, slots=True)
class BetOdds:
    """The odds of one bet. All figures but `largest_liability` are for a stake of one.

    The expected value is less any fee. The house edge and the return are shares of the stake and
    the fee together. The figures of insurance are for the coups on which it is offered.
    """

    bet: Bet
    total_ways: int
    lines: tuple[LineOdds, ...]
    expected_value: Fraction
    # The effect of removing one card of each value, or None for a value that cannot be removed. The
    # whole field is None unless the effects were asked for.
    removal: tuple[Fraction | None, ...] | None
    largest_liability: Decimal = Decimal(0)  # The largest win, at the table's largest stake.
    offered: Fraction = Fraction(1)  # The chance that the bet can be made.
    # The odds of insurance for each pair of Player's and Banker's totals on which it is offered.
    situations: Mapping[tuple[int, int], "BetOdds"] = field(default_factory=dict, hash=False)
    meter: Fraction | None = None  # In stakes. Without it, the meter's lines give nothing back.
    # None unless a target return was given and the bet has multipliers.
    target_weights: tuple[TargetWeight, ...] | None = field(default=None, hash=False)

    @property
    def house_edge(self) -> Fraction:
        return -self.expected_value / (1 + self.bet.fee)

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
        return 1 - self.house_edge

    @property
    def variance(self) -> Fraction:
        mean_square = sum(line.probability * line._mean_square for line in self.lines)
        return mean_square - self.expected_value**2

    @property
    def standard_deviation(self) -> float:
        return sqrt(self.variance)

    @property
    def largest_pay(self) -> Fraction:
        """Return the highest pay that can occur on this shoe, with its multiplier."""
        return max(largest_pay_on(line) for line in self.lines if line.ways)

    @property
    def break_even_meter(self) -> Fraction | None:
        """Return the meter, in stakes, at which the house edge is zero, or None if none is."""
        per_stake = sum(odds.probability * odds.line.meter for odds in self.lines if odds.line)
        if not per_stake:
            return None
        meter = (self.meter or 0) - self.expected_value / per_stake
        return meter if meter >= 0 else None

    def pay_for(self, line: int, edge: Fraction | float | str) -> Fraction | None:
        """Return the pay on payline number `line` that would give the bet this house edge.

        Paylines are numbered from 1. The result is None if the payline can never occur, or if it is
        multiplied and no pay that it could have would do.
        """
        odds = self.lines[whole_number(line, "line", 1, len(self.lines) - 1) - 1]
        return pay_to_add(odds, (self.house_edge - parse_share(edge, "edge")) * (1 + self.bet.fee))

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
    """The odds of the next coup. Ways are numbers of ordered six-card sequences.

    A printed card is one of the six, and does not come from the shoe.
    """

    decks: int | Literal["infinite"] | None  # None for a shoe given by its counts.
    removed: tuple[Card, ...]
    counts: tuple[int, ...]
    total_ways: int
    ways: Mapping[str, int]  # The ways in which Player wins, Banker wins, and the coup is a tie.
    bets: Mapping[str, BetOdds]
    # The bets that have no odds here, as when they need suits that are not known, with the reason.
    unpriced: Mapping[str, str]
    _shoe: Composition = field(repr=False)
    _table: Table = field(repr=False)
    compared: tuple["Odds", ...] = ()  # The same bets with other numbers of decks.
    target_edge: Fraction | None = None
    known: KnownCards = ()  # What the user knows of the next coup's own cards, as in `--known`.
    target_return: Fraction | None = None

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
