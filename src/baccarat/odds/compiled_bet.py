"""A bet turned into lookup tables, from which the odds, the audit and the simulator work.

The tables are filled by calling the ordinary rules in `game`, so no rule is repeated here.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter, itemgetter
from random import Random

from baccarat.game.bets import Bet, deciding_line, detail_of, facts_used, nets_per_stake, scope_of
from baccarat.game.composition import full_shoe
from baccarat.game.conditions import Detail
from baccarat.game.coup import Coup, coup_under
from baccarat.game.drawing import CACHED_CHARTS, Chart
from baccarat.game.outcomes import Outcome, outcome_table
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.odds.pairs import PairTables, pair_tables_of


@dataclass(frozen=True, slots=True)
class CompiledBet:
    """A bet's lookup tables under one chart, which depend on what the bet looks at.

    A bet on totals and draws has `by_code`. A bet on the ranks or suits of the first four cards has
    `pairs`. Any other bet has neither: its tables are large, so `odds.six_cards` builds them only
    when they are needed.
    """

    bet: Bet
    chart: Chart
    detail: Detail
    returns: tuple[Fraction, ...]  # The net of a stake of one on each payline, and last on a loss.
    by_code: tuple[int, ...] = ()  # The deciding line of each coup, indexed by its code.
    pairs: PairTables | None = None


@lru_cache(maxsize=128)
def compile_bet(bet: Bet, chart: Chart) -> CompiledBet:
    detail, scope = detail_of(bet), scope_of(bet)
    if scope != "totals":
        return CompiledBet(
            bet,
            chart,
            detail,
            nets_per_stake(bet),
            pairs=pair_tables_of(bet) if scope == "opening" else None,
        )
    # Many coups agree on all the facts that this bet uses, so judge only one example of each.
    examples, example_of_code = _examples_by_facts(frozenset(facts_used(bet)), chart)
    lines = [deciding_line(bet, outcome) for outcome in examples]
    return CompiledBet(bet, chart, detail, nets_per_stake(bet), itemgetter(*example_of_code)(lines))


@lru_cache(maxsize=32)
def _examples_by_facts(
    facts: frozenset[str], chart: Chart
) -> tuple[list[Outcome], tuple[int, ...]]:
    """Return one outcome for each combination of these facts, and each code's index among them."""
    outcomes, outcome_of_code = _distinct_outcomes(chart)
    keys = list(map(attrgetter(*facts), outcomes))
    examples = dict(zip(keys, outcomes, strict=True))
    numbers = {key: number for number, key in enumerate(examples)}
    return list(examples.values()), itemgetter(*outcome_of_code)([numbers[key] for key in keys])


@lru_cache(maxsize=CACHED_CHARTS)
def _distinct_outcomes(chart: Chart) -> tuple[list[Outcome], list[int]]:
    """Return each outcome once, and each code's index among them.

    Most outcomes have many codes, which differ only in the cards that the coup does not use.
    """
    numbers: dict[Outcome, int] = {}
    by_code = [numbers.setdefault(outcome, len(numbers)) for outcome in outcome_table(chart)]
    return list(numbers), by_code


def example_coup(bet: Bet, line: int, decks: int, random: Random, chart: Chart) -> Coup | None:
    """Return a random coup that `line` decides, or None if a shoe of `decks` has no such coup.

    This is for bets that look at single cards, which have their tables in `odds.six_cards`.
    The bet must have no multipliers.
    """
    from baccarat.odds.six_cards.bet_ways import tables_for, ways_for
    from baccarat.odds.six_cards.payline_tables import examples

    tables, _meanings = tables_for(bet, chart, NOTHING_PRINTED)
    counts = full_shoe(decks).of(detail_of(bet)) or ()
    if not ways_for(bet, chart, NOTHING_PRINTED, counts, 1, ()).line_ways()[line]:
        return None
    fitting = (c for c in examples(tables, line, random) if max(Counter(c).values()) <= decks)
    return next((coup_under(chart, cards) for cards in fitting), None)
