"""The public function `chances`."""

from fractions import Fraction

from baccarat.game.cards import Cards, parse_cards
from baccarat.game.composition import (
    check_enough_cards,
    full_shoe,
    without,
)
from baccarat.game.coup import Coup
from baccarat.game.drawing import Side
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.ways import ways_by_code, ways_by_winner


def chances(
    coup: Coup | Cards, *, table: TableSource = "standard", remove: Cards = ()
) -> dict[str, Fraction]:
    """Each winner's chance from this point of `coup`. `remove` names cards seen before it."""
    coup = coup if isinstance(coup, Coup) else Coup(coup)
    shoe = without(full_shoe(load_table(table).decks), parse_cards(remove) + coup.cards)
    if coup.winner:
        return {side.value: Fraction(side is coup.winner) for side in Side}
    check_enough_cards(sum(shoe.values), 6 - len(coup.cards))
    ways = ways_by_winner(ways_by_code(shoe.values, dealt=tuple(card.value for card in coup.cards)))
    return {side: Fraction(count, sum(ways.values())) for side, count in ways.items()}
