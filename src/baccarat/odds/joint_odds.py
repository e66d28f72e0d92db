"""The chances of bets that are placed on one coup, which do not end independently."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from baccarat.game.bets import Bet
from baccarat.game.composition import full_shoe, sequences
from baccarat.game.ways import ways_by_code
from baccarat.odds.compiled_bet import compile_bet


def joint_chances(bets: Sequence[Bet], decks: int) -> dict[tuple[int, ...], Fraction]:
    """By each bet's payline, in a full shoe."""
    shoe, tables = full_shoe(decks), list(map(compile_bet, bets))
    found: Counter[tuple[int, ...]] = Counter()
    if all(table.by_code for table in tables):
        for code, ways in ways_by_code(shoe.values, 1).items():
            found[tuple(table.by_code[code] for table in tables)] += ways
    elif len(tables) == 1:
        found.update(
            {
                (line,): n
                for line, n in enumerate(tables[0].line_ways(shoe.of(tables[0].detail) or (), 1))
            }
        )
    else:
        from baccarat.odds.six_cards.payline_tables import joint_payline_tables
        from baccarat.odds.six_cards.payline_ways import ways_by_length

        plan, ends = joint_payline_tables(bets)
        for length, rows in ways_by_length(plan, shoe.suits or (), 1).items():
            for end, row in zip(ends.tolist(), rows, strict=True):
                found[tuple(end)] += row[0] * sequences(52 * decks - length, 6 - length)
    return {end: Fraction(ways, sequences(52 * decks, 6)) for end, ways in found.items() if ways}
