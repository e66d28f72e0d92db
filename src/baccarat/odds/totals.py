"""Bets on totals and draws, as a payline for each coup's code."""

from functools import lru_cache
from operator import attrgetter

from baccarat.game.bets import Bet, deciding_line, facts_used
from baccarat.game.outcomes import outcome_table


@lru_cache(maxsize=128)
def lines_by_code(bet: Bet) -> tuple[int, ...]:
    """`deciding_line` for every outcome. It is asked once for each set of facts the bet sees."""
    outcomes = outcome_table()
    seen = list(map(attrgetter(*facts_used(bet)), outcomes))
    examples = dict(zip(seen, outcomes, strict=True))
    lines = {facts: deciding_line(bet, outcome) for facts, outcome in examples.items()}
    return tuple(map(lines.__getitem__, seen))


def line_ways(bet: Bet, ways: dict[int, int]) -> list[int]:
    """The ways for each payline, and last for a loss."""
    lines, tally = lines_by_code(bet), [0] * (len(bet.lines) + 1)
    for code, count in ways.items():
        tally[lines[code]] += count
    return tally
