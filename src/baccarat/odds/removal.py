"""Effects of removal: how a bet's expected value changes when one card leaves the shoe."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet
from baccarat.game.composition import CARD_KINDS, Composition
from baccarat.game.printed import most_from_shoe
from baccarat.game.table import Table
from baccarat.i18n import _
from baccarat.odds.next_coup import EndingWays, NextCoup, detail_needed
from baccarat.odds.pricing import expected_value_of, settling_ways
from baccarat.odds.results import BetOdds, Odds


def with_removal(odds: Odds) -> Odds:
    """Return a copy of `odds` in which every bet has its effects of removal."""
    if odds.known:
        raise BaccaratError(_("Effects of removal and par sheets are for a coup of unknown cards."))
    bets = {
        name: replace(priced, removal=priced.removal or _effects(priced, odds._shoe, odds._table))
        for name, priced in odds.bets.items()
    }
    return replace(odds, bets=bets)


def _effects(priced: BetOdds, shoe: Composition, table: Table) -> tuple[Fraction | None, ...]:
    """Return the effect for each card value, or None where no such card can be removed."""
    # The odds come from counting the ways to deal a whole coup, so enough must remain for one.
    can_spare_a_card = sum(shoe.values) > most_from_shoe(table.printed)
    return tuple(
        _effect(priced, shoe, table, value) if cards and can_spare_a_card else None
        for value, cards in enumerate(shoe.values)
    )


def _effect(priced: BetOdds, shoe: Composition, table: Table, value: int) -> Fraction | None:
    """Return the change in expected value when one card of `value` is removed.

    If the bet tells apart the ranks or suits of that value, this is the mean over its cards. It is
    None if the bet could then never be settled, like insurance that is no longer offered.
    """
    if not shoe.depletion:  # Removing a card does not change an infinite shoe.
        return Fraction(0)
    after = Fraction(0)
    for share, ways in _ways_without(priced.bet, NextCoup(shoe, table.chart, table.printed), value):
        if not ways:
            return None
        after += share * expected_value_of(priced.bet, ways, table.multipliers, priced.meter)
    return after - priced.expected_value


def _ways_without(bet: Bet, coup: NextCoup, value: int) -> Iterator[tuple[Fraction, EndingWays]]:
    """Yield each kind of card's share of those of `value`, and the bet's endings without one."""
    if not bet.streak and coup.needs_six_cards(bet):
        yield Fraction(1), coup.endings_after_removal(bet, value)
        return
    detail, shoe = detail_needed(bet), coup.shoe
    counts = shoe.of(detail) or ()
    for at, (kind, count) in enumerate(zip(CARD_KINDS[detail], counts, strict=True)):
        if count and kind.value == value:
            # The bet is counted from its own level of detail, so the others need not change.
            smaller = replace(shoe, **{detail: (*counts[:at], count - 1, *counts[at + 1 :])})  # type: ignore[arg-type]
            ways = settling_ways(bet, replace(coup, shoe=smaller))
            yield Fraction(count, shoe.values[value]), ways
