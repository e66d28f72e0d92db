"""Effects of removal."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, detail_of, nets_per_stake, scope_of
from baccarat.game.composition import (
    CARD_KINDS,
    Composition,
)
from baccarat.i18n import _
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.results import BetOdds, Odds


def with_removal(odds: Odds) -> Odds:
    if odds.known:
        raise BaccaratError(_("Effects of removal and par sheets are for a coup of unknown cards."))
    bets = {
        name: replace(priced, removal=priced.removal or _effects_of_removal(priced, odds._shoe))
        for name, priced in odds.bets.items()
    }
    return replace(odds, bets=bets)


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
                expected_value_of(bet, compile_bet(bet).line_ways(after, depletion))
                - priced.expected_value
            )
            change[kind.value] += count * effect
            cards[kind.value] += count
    return tuple(effect / n if n else None for effect, n in zip(change, cards, strict=True))


def expected_value_of(bet: Bet, ways: Sequence[int]) -> Fraction:
    won = sum(
        (count * pays for count, pays in zip(ways, nets_per_stake(bet), strict=True)), Fraction(0)
    )
    return won / sum(ways)
