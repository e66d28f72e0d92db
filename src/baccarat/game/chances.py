"""Each winner's chance from any point of a coup."""

from fractions import Fraction

from baccarat.game.cards import Cards, parse_cards
from baccarat.game.composition import (
    full_shoe,
    without,
)
from baccarat.game.coup import Coup
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.ways import winner_chances


def chances(
    coup: Coup | Cards, *, table: TableSource = "standard", remove: Cards = ()
) -> dict[str, Fraction]:
    """Return each winner's chance from this point of `coup`.

    `remove` names cards that left the shoe before the coup.
    """
    coup = coup if isinstance(coup, Coup) else Coup(coup)
    shoe = without(full_shoe(load_table(table).decks), parse_cards(remove) + coup.cards)
    return winner_chances(shoe, coup.cards, coup.winner)
