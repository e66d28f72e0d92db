"""`analyse`, which works out the exact odds of some bets on one shoe."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, BetSource, detail_of, nets_per_stake
from baccarat.game.cards import Cards, parse_cards
from baccarat.game.composition import (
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
from baccarat.odds.known_cards import parse_known
from baccarat.odds.removal import expected_value_of, with_removal
from baccarat.odds.results import BetOdds, LineOdds, Odds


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
    """Return the exact odds of `bets` on the next coup. By default they are the table's own
    bets.

    The shoe is the table's, unless `decks` gives a number of decks or `counts` gives the number of
    cards of each value from 0 to 9. The cards in `remove` are taken out of it. `known` says what is
    known of the next cards, in shoe order, like "? 6/7/8/9 Kh".

    `removal` adds the effects of removal. `compare` adds the odds on full shoes with other numbers
    of decks. `target_edge` adds the pay on each payline that would give that house edge.
    """
    rules = load_table(table)
    chosen_bets = rules.bets if bets is None else named_bets(bets, rules)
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

    known_ways = None
    if known_cards := parse_known(known, rules.chart):
        from baccarat.odds.known_card_ways import KnownCardWays

        known_ways = KnownCardWays(known_cards, shoe, rules.chart)
    ways = ways_by_winner(
        known_ways.by_code()
        if known_ways
        else ways_by_code(shoe.values, shoe.depletion, (), rules.chart),
        rules.chart,
    )
    if not any(ways.values()):
        raise BaccaratError(_("The shoe does not hold the known cards."), known)
    priced, unpriced = {}, {}
    for name, bet in chosen_bets.items():
        if (kind_counts := shoe.of(detail_of(bet))) is None:
            unpriced[name] = _too_little_known(shoe)
        else:
            lines = (
                known_ways.line_ways(bet)
                if known_ways
                else compile_bet(bet, rules.chart).line_ways(kind_counts, shoe.depletion)
            )
            priced[name] = _price(bet, lines, rules)
    odds = Odds(
        decks, removed, shoe.values, sum(ways.values()), ways, priced, unpriced, shoe, rules
    )
    others = (
        analyse(chosen_bets.values(), table=rules, decks=n, known=known)
        for n in dict.fromkeys(compare)
    )
    edge = None if target_edge is None else parse_share(target_edge, _("The target edge"))
    odds = replace(odds, compared=tuple(others), target_edge=edge, known=known_cards)
    return with_removal(odds) if removal else odds


def _too_little_known(shoe: Composition) -> str:
    """Return the reason why a bet on ranks or suits cannot be priced on this shoe."""
    if shoe.ranks is None:
        return _("Counts by value do not give ranks or suits. Name the removed cards instead.")
    return _("The suits in the shoe are not known. Name the removed cards with suits, like 8h.")


def _price(bet: Bet, ways: Sequence[int], table: Table) -> BetOdds:
    """Return a bet's odds, given the ways of each of its lines."""
    total, value = sum(ways), expected_value_of(bet, ways)
    lines = []
    for line, pays, count in zip((*bet.lines, None), nets_per_stake(bet), ways, strict=True):
        chance = Fraction(count, total)
        fair = pays - value / chance if line and count else None
        # A winning line has no fair pay if it would have to lose to make the bet fair.
        break_even = fair if fair is not None and (fair >= 0 or pays < 0) else None
        lines.append(LineOdds(line, pays, count, chance, pays * chance, break_even))
    nets = nets_in_cents(table, bet, to_cents(table.limits(bet.name)[1]))
    largest = max(0, *(net for net, count in zip(nets, ways, strict=True) if count))
    return BetOdds(bet, total, tuple(lines), value, None, from_cents(largest))
