"""The joint odds of several bets on one coup, whose results depend on each other."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from baccarat.game.bets import Bet
from baccarat.game.composition import full_shoe, sequences
from baccarat.game.drawing import STANDARD_CHART, Chart
from baccarat.game.ways import ways_by_code
from baccarat.odds.compiled_bet import compile_bet


def joint_chances(
    bets: Sequence[Bet], decks: int, chart: Chart = STANDARD_CHART
) -> dict[tuple[int, ...], Fraction]:
    """Return the probability of each combination of lines, for one coup from a full shoe.

    A key holds the deciding line of each bet, in the order of `bets`.
    """
    shoe, tables = full_shoe(decks), [compile_bet(bet, chart) for bet in bets]
    found: Counter[tuple[int, ...]] = Counter()
    if all(table.by_code for table in tables):
        for code, ways in ways_by_code(shoe.values, 1, (), chart).items():
            found[tuple(table.by_code[code] for table in tables)] += ways
    elif len(tables) == 1:
        counts = shoe.of(tables[0].detail) or ()
        for line, ways in enumerate(tables[0].line_ways(counts, 1)):
            found[(line,)] = ways
    else:
        from baccarat.odds.six_cards.payline_tables import joint_payline_tables
        from baccarat.odds.six_cards.payline_ways import ways_by_length

        joint, combinations = joint_payline_tables(bets, chart)
        for length, by_line in ways_by_length(joint, shoe.suits or (), 1).items():
            for lines, ways in zip(combinations.tolist(), by_line, strict=True):
                found[tuple(lines)] += ways * sequences(52 * decks - length, 6 - length)
    return {
        lines: Fraction(ways, sequences(52 * decks, 6)) for lines, ways in found.items() if ways
    }
