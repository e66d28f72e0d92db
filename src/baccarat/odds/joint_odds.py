"""The joint odds of several bets on one coup, whose results depend on each other.

These are for bets that are made before a coup and settled by it, so not for insurance or a streak.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from baccarat.game.bets import Bet
from baccarat.game.composition import full_shoe
from baccarat.game.drawing import Chart
from baccarat.game.printed import Printed
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.next_coup import NextCoup

_ByBet: TypeAlias = tuple[int, ...]  # A number for each bet, in the order of the bets.


def joint_chances(
    bets: Sequence[Bet],
    decks: int,
    chart: Chart,
    printed: Printed,
) -> dict[_ByBet, Fraction]:
    """Return the probability of each combination of lines, for one coup from a full shoe.

    A key holds the deciding line of each bet, in the order of `bets`.
    """
    coup = NextCoup(full_shoe(decks), chart, printed)
    by_code = [compile_bet(bet, chart).by_code for bet in bets]
    found: Counter[_ByBet] = Counter()
    if all(by_code):
        for code, ways in coup.ways_by_code().items():
            found[tuple(lines[code] for lines in by_code)] += ways
    elif len(bets) == 1:
        for ending, ways in coup.ending_ways(bets[0]).items():
            found[(ending.line,)] += ways
    else:
        from baccarat.odds.six_cards.payline_tables import joint_payline_tables
        from baccarat.odds.six_cards.payline_ways import CoupWays

        tables, combinations = joint_payline_tables(bets, chart, printed)
        by_line = CoupWays(tables, coup.shoe.suits or (), depletion=1).line_ways()
        found.update(dict(zip(map(tuple, combinations.tolist()), by_line, strict=True)))
    total = found.total()
    return {lines: Fraction(ways, total) for lines, ways in found.items() if ways}
