"""Each winner's chance from any point of a coup."""

from fractions import Fraction

from baccarat.game.cards import Cards, parse_cards
from baccarat.game.composition import (
    full_shoe,
    without,
)
from baccarat.game.coup import Coup, cards_from_shoe
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.printed import known_places
from baccarat.game.table import coup_at
from baccarat.game.ways import winner_chances


def chances(
    coup: Coup | Cards, *, table: TableSource = "standard", remove: Cards = ()
) -> dict[str, Fraction]:
    """Return each winner's chance from this point of `coup`.

    `remove` names cards that left the shoe before the coup.
    """
    rules = load_table(table)
    coup = coup_at(rules, coup)
    shoe = without(full_shoe(rules.decks), parse_cards(remove) + cards_from_shoe(coup))
    return winner_chances(shoe, known_places(rules.printed, coup.cards), coup.winner, rules.chart)
