"""Effects of removal: how a bet's expected value changes when one card leaves the shoe."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, detail_of, nets_per_stake, scope_of
from baccarat.game.composition import (
    CARD_KINDS,
    Composition,
)
from baccarat.game.drawing import Chart
from baccarat.i18n import _
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.results import BetOdds, Odds


def with_removal(odds: Odds) -> Odds:
    """Return a copy of `odds` in which every bet has its effects of removal."""
    if odds.known:
        raise BaccaratError(_("Effects of removal and par sheets are for a coup of unknown cards."))
    bets = {
        name: replace(
            priced,
            removal=priced.removal or _effects_of_removal(priced, odds._shoe, odds._table.chart),
        )
        for name, priced in odds.bets.items()
    }
    return replace(odds, bets=bets)


def _effects_of_removal(
    priced: BetOdds, shoe: Composition, chart: Chart
) -> tuple[Fraction | None, ...]:
    """Return the effect for each card value, or None where no such card can be removed."""
    counts = shoe.of(detail_of(priced.bet)) or ()
    # The odds come from counting the ways to deal six cards, so six must remain after the removal.
    can_spare_a_card = sum(counts) > 6
    return tuple(
        _expected_value_without(priced, chart, counts, shoe.depletion, value)
        - priced.expected_value
        if cards and can_spare_a_card
        else None
        for value, cards in enumerate(shoe.values)
    )


def _expected_value_without(
    priced: BetOdds, chart: Chart, counts: tuple[int, ...], depletion: int, value: int
) -> Fraction:
    """Return the bet's expected value after one card of `value` is removed.

    If the bet tells apart the ranks or suits of that value, this is the mean over its cards.
    """
    bet = priced.bet
    if not depletion:  # Removing a card does not change an infinite shoe.
        return priced.expected_value
    if scope_of(bet) == "coup":
        from baccarat.odds.six_cards.payline_ways import value_after_removal

        return value_after_removal(bet, chart, counts, value)
    total, cards = Fraction(0), 0
    for index, (kind, count) in enumerate(zip(CARD_KINDS[detail_of(bet)], counts, strict=True)):
        if count and kind.value == value:
            after = (*counts[:index], count - 1, *counts[index + 1 :])
            total += count * expected_value_of(
                bet, compile_bet(bet, chart).line_ways(after, depletion)
            )
            cards += count
    return total / cards


def expected_value_of(bet: Bet, ways: Sequence[int]) -> Fraction:
    """Return the expected value of a stake of one, given the ways of each of the bet's lines."""
    won = sum(
        (count * pays for count, pays in zip(ways, nets_per_stake(bet), strict=True)), Fraction(0)
    )
    return won / sum(ways)
