"""The tables and the ways of one bet, kept for a while because they are slow to work out."""

from functools import lru_cache

import numpy as np

from baccarat.game.bets import Bet, is_multiplied
from baccarat.game.drawing import Chart
from baccarat.game.printed import Printed
from baccarat.odds.multiplier_odds import Repeats
from baccarat.odds.six_cards.payline_tables import PaylineTables, payline_tables_of
from baccarat.odds.six_cards.payline_ways import CoupWays
from baccarat.odds.six_cards.repeat_tables import split_by_repeats
from baccarat.odds.six_cards.sequences import starts_in


@lru_cache(maxsize=8)
def tables_for(
    bet: Bet, chart: Chart, printed: Printed
) -> tuple[PaylineTables, list[tuple[int, Repeats]]]:
    """Return a bet's tables, and the bet's line and the repeats that each of their lines means."""
    tables = payline_tables_of(bet, chart, printed)
    if not is_multiplied(bet):
        return tables, [(line, ()) for line in range(tables.lines)]
    return split_by_repeats(bet, tables)


@lru_cache(maxsize=8)
def ways_for(
    bet: Bet,
    chart: Chart,
    printed: Printed,
    counts: tuple[int, ...],
    depletion: int,
    situations: tuple[tuple[int, int], ...],
) -> CoupWays:
    """Count the lines of `tables_for`, on the coups that start with `situations` if it has any."""
    tables, _meanings = tables_for(bet, chart, printed)
    if situations:
        at = np.flatnonzero(starts_in(tables.sequences.codes, situations))
        tables = tables._replace(sequences=tables.sequences.subset(at), row_of=tables.row_of[at])
    return CoupWays(tables, counts, depletion)
