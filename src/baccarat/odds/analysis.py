"""`analyse`, which works out the exact odds of some bets on one shoe."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import Literal

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet, BetSource, has_meter, is_multiplied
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
from baccarat.game.money import LARGEST_AMOUNT, parse_net, parse_share
from baccarat.game.printed import most_from_shoe
from baccarat.game.table import Table
from baccarat.game.table_bets import named_bets
from baccarat.game.ways import ways_by_winner
from baccarat.i18n import _, number
from baccarat.odds.known_cards import KnownCards, parse_known
from baccarat.odds.next_coup import NextCoup
from baccarat.odds.pricing import price_bet
from baccarat.odds.removal import with_removal
from baccarat.odds.results import Odds
from baccarat.odds.target_weights import parse_return, with_target_weights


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
    meter: Fraction | Decimal | float | str | None = None,
    target_return: Fraction | float | str | None = None,
) -> Odds:
    """Return the exact odds of `bets` on the next coup. By default they are the table's own.

    The shoe is the table's, unless `decks` gives a number of decks or `counts` gives the number of
    cards of each value from 0 to 9. The cards in `remove` are taken out of it. `known` says what is
    known of the next cards, in shoe order, like "? 6/7/8/9 Kh".

    `removal` adds the effects of removal. `compare` adds the odds on full shoes with other numbers
    of decks. `target_edge` adds the pay on each payline that would give that house edge.
    `target_return` adds each weight of the table's multipliers that would give that return.

    `meter` is the size of a progressive meter, in stakes. Without it, the paylines that pay from
    the meter are counted as giving nothing back.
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
    check_enough_cards(sum(shoe.values), most_from_shoe(rules.printed))
    if counts is not None and shoe.values[0] and any(c and not c.value for c in rules.printed):
        shoe = replace(shoe, ranks=None)  # Even a lone ten may or may not match the printed rank.
    edge = None if target_edge is None else parse_share(target_edge, _("The target edge"))
    target = None if target_return is None else _parse_target(target_return, chosen_bets)
    stakes_in_meter = None if meter is None else _parse_meter(meter, chosen_bets)

    known_cards = parse_known(known, rules.chart, rules.printed)
    coup = _next_coup(shoe, rules, known_cards)
    ways = ways_by_winner(coup.ways_by_code(), rules.chart)
    if not any(ways.values()):
        raise BaccaratError(_("The shoe does not hold the known cards."), known)
    priced, unpriced = {}, {}
    for name, bet in chosen_bets.items():
        found = price_bet(bet, coup, rules, stakes_in_meter)
        if isinstance(found, str):
            unpriced[name] = found
        elif target is not None and rules.multipliers and is_multiplied(bet):
            priced[name] = with_target_weights(found, coup, rules.multipliers, target)
        else:
            priced[name] = found
    others = tuple(
        analyse(chosen_bets.values(), table=rules, decks=n, known=known, meter=meter)
        for n in dict.fromkeys(compare)
    )
    odds = Odds(
        decks, removed, shoe.values, sum(ways.values()), ways, priced, unpriced, shoe, rules
    )
    odds = replace(odds, compared=others, target_edge=edge, known=known_cards, target_return=target)
    return with_removal(odds) if removal else odds


def _next_coup(shoe: Composition, table: Table, known: KnownCards) -> NextCoup:
    if not known:
        return NextCoup(shoe, table.chart, table.printed)
    from baccarat.odds.known_card_ways import KnownCardWays

    return NextCoup(shoe, table.chart, table.printed, KnownCardWays(known, shoe, table.printed))


def _parse_target(given: object, bets: Mapping[str, Bet]) -> Fraction:
    if not any(map(is_multiplied, bets.values())):
        message = _(
            "A target return solves a weight of the multipliers, and no bet here has any. "
            "To solve a pay, give a target edge."
        )
        raise BaccaratError(message, given)
    return parse_return(given)


def _parse_meter(given: Fraction | Decimal | float | str, bets: Mapping[str, Bet]) -> Fraction:
    if not any(map(has_meter, bets.values())):
        raise BaccaratError(_("No bet here pays from a meter, as dragon-dragon does."), given)
    # A meter is a number of stakes and not money, so it may be any number. Only text is an amount.
    is_number = isinstance(given, Fraction | float) and isfinite(given)
    with within("meter"):
        stakes = Fraction(str(given)) if is_number else Fraction(parse_net(given))  # type: ignore[arg-type]
    if not 0 <= stakes <= LARGEST_AMOUNT:
        message = _("The meter must be from 0 to {most} stakes.", most=number(LARGEST_AMOUNT))
        raise BaccaratError(message, given)
    return stakes
