"""A bet as lookup tables, made by asking the plain rules. Every fast path starts from these."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from random import Random

from baccarat.game.bets import Bet, deciding_line, detail_of, facts_used, nets_per_stake, scope_of
from baccarat.game.composition import full_shoe
from baccarat.game.conditions import Detail
from baccarat.game.coup import Coup
from baccarat.game.outcomes import outcome_table
from baccarat.game.ways import ways_by_code
from baccarat.odds.pairs import PairTables, pair_tables_of, pair_ways


@dataclass(frozen=True, slots=True)
class CompiledBet:
    """A bet on totals has `by_code`, and a bet on the first four cards has `pairs` instead.

    Any other has neither. Its tables are in `six_cards`, and are made only when they are needed.
    """

    bet: Bet
    detail: Detail
    returns: tuple[Fraction, ...]  # By payline, and last for a loss.
    by_code: tuple[int, ...] = ()  # The payline of each coup.
    pairs: PairTables | None = None

    def line_ways(self, counts: tuple[int, ...], depletion: int) -> list[int]:
        """Six-card sequences for each of `returns`, from the counts of the kinds in `detail`."""
        if self.pairs:
            return pair_ways(self.pairs, len(self.returns), counts, depletion)
        if not self.by_code:
            from baccarat.odds.six_cards.payline_ways import line_ways

            return line_ways(self.bet, counts, depletion)
        ways = [0] * len(self.returns)
        for code, count in ways_by_code(counts, depletion).items():
            ways[self.by_code[code]] += count
        return ways


@lru_cache(maxsize=128)
def compile_bet(bet: Bet) -> CompiledBet:
    detail, scope = detail_of(bet), scope_of(bet)
    if scope != "totals":
        return CompiledBet(
            bet,
            detail,
            nets_per_stake(bet),
            pairs=pair_tables_of(bet) if scope == "opening" else None,
        )
    # The rules are asked once for each set of facts that the bet sees.
    outcomes = outcome_table()
    seen = list(map(attrgetter(*facts_used(bet)), outcomes))
    examples = dict(zip(seen, outcomes, strict=True))
    lines = {facts: deciding_line(bet, outcome) for facts, outcome in examples.items()}
    return CompiledBet(bet, detail, nets_per_stake(bet), tuple(map(lines.__getitem__, seen)))


def example_coup(bet: Bet, line: int, decks: int, random: Random) -> Coup | None:
    """One that this payline decides, for a bet on any of the cards. None if the shoe has none."""
    from baccarat.odds.six_cards.payline_tables import examples, payline_tables_of

    if not compile_bet(bet).line_ways(full_shoe(decks).of(detail_of(bet)) or (), 1)[line]:
        return None
    fitting = (
        c
        for c in examples(payline_tables_of(bet), line, random)
        if max(Counter(c).values()) <= decks
    )
    return next(map(Coup, fitting), None)
