"""Counts the ways in which the next coup can end for a bet, by whichever method suits the bet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from baccarat.game.bets import Bet, detail_of, is_multiplied, scope_of, streak_step
from baccarat.game.composition import Composition
from baccarat.game.conditions import Detail
from baccarat.game.drawing import Chart
from baccarat.game.outcomes import code_of
from baccarat.game.printed import Printed
from baccarat.game.ways import ways_by_code
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.multiplier_odds import Repeats
from baccarat.odds.pairs import pair_ways

if TYPE_CHECKING:
    from baccarat.odds.known_card_ways import KnownCardWays
    from baccarat.odds.six_cards.payline_ways import CoupWays

# Player's and Banker's totals after the first four cards.
Situation: TypeAlias = tuple[int, int]


class Ending(NamedTuple):
    """How a coup ends for a bet: the deciding line, and the repeats of its multiplying cards."""

    line: int
    repeats: Repeats = ()


# The ways of each ending that can happen.
EndingWays: TypeAlias = Mapping[Ending, int]


def detail_needed(bet: Bet) -> Detail:
    """Return how much must be known of the shoe. Multipliers go by a card's rank and suit."""
    return "suits" if is_multiplied(bet) else detail_of(bet)


@dataclass(frozen=True, slots=True)
class NextCoup:
    """The shoe and the rules from which the next coup is dealt, and what is known of its cards."""

    shoe: Composition
    chart: Chart
    printed: Printed
    known: "KnownCardWays | None" = None

    def ways_by_code(self) -> dict[int, int]:
        if self.known:
            return self.known.by_code
        values = tuple(card.value if card else None for card in self.printed if any(self.printed))
        return ways_by_code(self.shoe.values, self.shoe.depletion, values, self.chart)

    def ending_ways(self, bet: Bet, situations: tuple[Situation, ...] = ()) -> EndingWays:
        """Return the ways of each ending that can happen, in any of `situations` if some are given.

        The endings of a streak bet are those of its `streak_step`.
        """
        bet = streak_step(bet.streak, bet.name) if bet.streak else bet
        endings = [Ending(line) for line in range(len(bet.lines) + 1)]
        if self.needs_six_cards(bet):
            from baccarat.odds.six_cards.bet_ways import tables_for

            tables, repeats = tables_for(bet, self.chart, self.printed)
            endings = [Ending(*one) for one in repeats]
            if self.known:
                ways = self.known.line_ways(tables, situations)
            else:
                ways = self._coup_ways(bet, situations).line_ways()
        elif pairs := (compiled := compile_bet(bet, self.chart)).pairs:
            ways = pair_ways(pairs, len(endings), self._counts(bet), self.shoe.depletion)
        else:
            ways, line_of_code = [0] * len(endings), compiled.by_code
            for code, count in self._ways_in(situations).items():
                ways[line_of_code[code]] += count
        return {ending: count for ending, count in zip(endings, ways, strict=True) if count}

    def _ways_in(self, situations: tuple[Situation, ...]) -> dict[int, int]:
        """Return the ways of the coups in these situations by code, or of all if none is given."""
        by_code = self.ways_by_code()
        if not situations:
            return by_code
        codes = (code_of(*starts) + rest for starts in situations for rest in range(100))
        return {code: by_code[code] for code in codes if code in by_code}

    def needs_six_cards(self, bet: Bet) -> bool:
        """Return whether the bet is counted by `odds.six_cards`, the slowest and widest method."""
        if is_multiplied(bet) or scope_of(bet) == "coup":
            return True
        # `odds.pairs` can count only the deals of any four cards from the shoe.
        return scope_of(bet) == "opening" and bool(bet.offered or self.known or any(self.printed))

    def endings_after_removal(self, bet: Bet, value: int) -> EndingWays:
        """Return the endings of a bet that `needs_six_cards`, once a card of `value` is removed."""
        from baccarat.odds.six_cards.bet_ways import tables_for

        _tables, repeats = tables_for(bet, self.chart, self.printed)
        ways = self._coup_ways(bet, bet.offered).ways_after_removal(value)
        return {Ending(*one): count for one, count in zip(repeats, ways, strict=True) if count}

    def _counts(self, bet: Bet) -> tuple[int, ...]:
        return self.shoe.of(detail_needed(bet)) or ()

    def _coup_ways(self, bet: Bet, situations: tuple[Situation, ...]) -> "CoupWays":
        from baccarat.odds.six_cards.bet_ways import ways_for

        counts, depletion = self._counts(bet), self.shoe.depletion
        return ways_for(bet, self.chart, self.printed, counts, depletion, situations)
