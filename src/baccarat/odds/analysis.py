"""Pricing bets: count in integers, divide last."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from os import PathLike
from typing import Literal

from baccarat.errors import BaccaratError, whole_number
from baccarat.game.bets import Bet, BetSource, Payline, detail_of, nets_per_stake, scope_of
from baccarat.game.cards import Card, Cards, parse_cards
from baccarat.game.composition import (
    CARD_KINDS,
    INFINITE_SHOE,
    Composition,
    check_enough_cards,
    from_counts,
    full_shoe,
    without,
)
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import from_cents, parse_share, to_cents
from baccarat.game.table import Table, nets_in_cents
from baccarat.game.table_bets import named_bets
from baccarat.game.ways import ways_by_code, ways_by_winner
from baccarat.i18n import _
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.known_cards import KnownCards, parse_known
from baccarat.presentation.data import Json, Rows, plain


@dataclass(frozen=True, slots=True)
class LineOdds:
    """One payline's share of a bet. For the losing rest, `line` is None and `pays` is -1."""

    line: Payline | None
    pays: Fraction
    ways: int
    probability: Fraction
    contribution: Fraction  # To the expected value: the line's return.
    break_even: Fraction | None  # The pay on this line alone that would make the bet fair.

    @property
    def one_in(self) -> Fraction | None:
        return 1 / self.probability if self.ways else None


@dataclass(frozen=True, slots=True)
class BetOdds:
    """All figures are for a stake of one."""

    bet: Bet
    total_ways: int
    lines: tuple[LineOdds, ...]
    expected_value: Fraction
    removal: tuple[Fraction | None, ...] | None  # By card value; None where none can be removed.
    largest_liability: Decimal = Decimal(0)  # The largest win, at the table's largest stake.

    @property
    def house_edge(self) -> Fraction:
        return -self.expected_value

    @property
    def house_edge_resolved(self) -> Fraction | None:
        """The edge when pushes are not counted, or None for a bet that always pushes."""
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
        """Of the paylines that can apply."""
        return max(line.pays for line in self.lines if line.ways)

    def pay_for(self, line: int, edge: Fraction | float | str) -> Fraction | None:
        """The pay on one payline, from 1, that gives this house edge. None if it never applies."""
        odds = self.lines[whole_number(line, "line", 1, len(self.lines) - 1) - 1]
        change = self.house_edge - parse_share(edge, "edge")
        return odds.pays + change / odds.probability if odds.ways else None

    def to_dict(self) -> Json:
        from baccarat.odds.output.data import bet_data

        return plain(bet_data(self))

    def to_rows(self) -> Rows:
        from baccarat.odds.output.data import line_rows

        return line_rows(self.bet.name, self)


@dataclass(frozen=True, slots=True)
class Odds:
    """The odds of the next coup. Ways count ordered six-card sequences."""

    decks: int | Literal["infinite"] | None  # None for a shoe given by its counts.
    removed: tuple[Card, ...]
    counts: tuple[int, ...]
    total_ways: int
    ways: Mapping[str, int]  # By winner.
    bets: Mapping[str, BetOdds]
    unpriced: Mapping[str, str]  # Bets that the shoe says too little for, each with the reason.
    _shoe: Composition = field(repr=False)
    compared: tuple["Odds", ...] = ()  # The same bets with other numbers of decks.
    target_edge: Fraction | None = None
    known: KnownCards = ()

    @property
    def probabilities(self) -> Mapping[str, Fraction]:
        return {side: Fraction(ways, self.total_ways) for side, ways in self.ways.items()}

    def to_dict(self) -> Json:
        """What `baccarat odds --json` prints."""
        from baccarat.odds.output.data import odds_data

        return plain(odds_data(self))

    def to_rows(self) -> Rows:
        """A row a payline, as in the par sheet's CSV."""
        return [row | {"bet": name} for name, bet in self.bets.items() for row in bet.to_rows()]

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write a par sheet, as HTML or CSV by the file's ending."""
        from baccarat.odds.output.par_sheet import write_par_sheet

        write_par_sheet(self, path)


def analyse(
    bets: Iterable[BetSource] | None = None,
    *,
    table: TableSource = "standard",
    decks: int | Literal["infinite"] | None = None,
    counts: Iterable[int] | None = None,
    remove: Cards = (),
    removal: bool = False,
    compare: Iterable[int | Literal["infinite"]] = (),
    target_edge: Fraction | float | str | None = None,
    known: Cards = (),
) -> Odds:
    """Price `bets`, or else the table's own, on a shoe less the cards in `remove`.

    The shoe is the table's, or has `decks`, or holds `counts` of the values 0 to 9.
    `removal` adds the effects of removal, `compare` full shoes of other numbers of decks, and
    `target_edge` the pay on each line that would give that edge. `known` is the next cards in
    shoe order, like "? 6/7/8/9 Kh".
    """
    rules = load_table(table)
    chosen = rules.bets if bets is None else named_bets(bets, rules)
    removed = parse_cards(remove)
    if counts is None:
        decks = rules.decks if decks is None else decks
        shoe = INFINITE_SHOE if decks == "infinite" else full_shoe(decks)
        decks = decks if decks == "infinite" else int(decks)
    elif decks is None:
        shoe = from_counts(counts)
    else:
        raise BaccaratError(_("Give the number of decks or the counts, not both."), decks)
    shoe = without(shoe, removed)
    check_enough_cards(sum(shoe.values))

    given = None
    if shown := parse_known(known):
        from baccarat.odds.known_card_ways import KnownCardWays

        given = KnownCardWays(shown, shoe)
    ways = ways_by_winner(given.by_code() if given else ways_by_code(shoe.values, shoe.depletion))
    if not any(ways.values()):
        raise BaccaratError(_("The shoe does not hold the known cards."), known)
    priced, unpriced = {}, {}
    for name, bet in chosen.items():
        if (held := shoe.of(detail_of(bet))) is None:
            unpriced[name] = _too_little_known(shoe)
        else:
            lines = (
                given.line_ways(bet) if given else compile_bet(bet).line_ways(held, shoe.depletion)
            )
            priced[name] = _price(bet, lines, rules)
    odds = Odds(decks, removed, shoe.values, sum(ways.values()), ways, priced, unpriced, shoe)
    others = (
        analyse(chosen.values(), table=rules, decks=n, known=known) for n in dict.fromkeys(compare)
    )
    edge = None if target_edge is None else parse_share(target_edge, _("The target edge"))
    odds = replace(odds, compared=tuple(others), target_edge=edge, known=shown)
    return with_removal(odds) if removal else odds


def with_removal(odds: Odds) -> Odds:
    if odds.known:
        raise BaccaratError(_("Effects of removal and par sheets are for a coup of unknown cards."))
    bets = {
        name: replace(priced, removal=priced.removal or _effects_of_removal(priced, odds._shoe))
        for name, priced in odds.bets.items()
    }
    return replace(odds, bets=bets)


def _too_little_known(shoe: Composition) -> str:
    if shoe.ranks is None:
        return _("Counts by value do not give ranks or suits. Name the removed cards instead.")
    return _("The suits in the shoe are not known. Name the removed cards with suits, like 8h.")


def _expected_value(bet: Bet, ways: Sequence[int]) -> Fraction:
    won = sum(
        (count * pays for count, pays in zip(ways, nets_per_stake(bet), strict=True)), Fraction(0)
    )
    return won / sum(ways)


def _price(bet: Bet, ways: Sequence[int], table: Table) -> BetOdds:
    total, value = sum(ways), _expected_value(bet, ways)
    lines = []
    for line, pays, count in zip((*bet.lines, None), nets_per_stake(bet), ways, strict=True):
        chance = Fraction(count, total)
        fair = pays - value / chance if line and count else None
        break_even = fair if fair is not None and (fair >= 0 or pays < 0) else None
        lines.append(LineOdds(line, pays, count, chance, pays * chance, break_even))
    nets = nets_in_cents(table, bet, to_cents(table.limits(bet.name)[1]))
    largest = max(0, *(net for net, count in zip(nets, ways, strict=True) if count))
    return BetOdds(bet, total, tuple(lines), value, None, from_cents(largest))


def _effects_of_removal(priced: BetOdds, shoe: Composition) -> tuple[Fraction | None, ...]:
    """Where a value has several ranks or suits, its effect is the mean over its cards."""
    bet, depletion, held = priced.bet, shoe.depletion, shoe.of(detail_of(priced.bet)) or ()
    if scope_of(bet) == "coup":
        from baccarat.odds.six_cards.payline_ways import value_after_removal

        def effect_of(value: int) -> Fraction:
            return (
                value_after_removal(bet, held, value) - priced.expected_value
                if depletion
                else Fraction(0)
            )

        return tuple(
            effect_of(v) if n and sum(held) > 6 else None for v, n in enumerate(shoe.values)
        )
    change, cards = [Fraction(0)] * 10, [0] * 10
    for index, (kind, count) in enumerate(zip(CARD_KINDS[detail_of(bet)], held, strict=True)):
        if count and sum(held) > 6:
            after = (*held[:index], count - depletion, *held[index + 1 :])
            effect = (
                _expected_value(bet, compile_bet(bet).line_ways(after, depletion))
                - priced.expected_value
            )
            change[kind.value] += count * effect
            cards[kind.value] += count
    return tuple(effect / n if n else None for effect, n in zip(change, cards, strict=True))
