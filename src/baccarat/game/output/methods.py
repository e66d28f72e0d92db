"""The bodies of the public methods that render a `Coup`, a `Settlement` or a `Table`.

Rendering needs the game's words, which are written in terms of those same classes. The classes
therefore cannot import this module until a method such as `Coup.to_dict` is called. These late
imports, and those of `notebook`, are the only ones in `game` that lead to a higher layer.
Import-linter allows no others.
"""

from baccarat.game.cards import DEFAULT_DECKS
from baccarat.game.composition import full_shoe, without
from baccarat.game.coup import Coup, cards_from_shoe, printed_in
from baccarat.game.output.data import dealt_data, rules_data, settlement_data
from baccarat.game.output.svg import coup_svg
from baccarat.game.printed import known_places
from baccarat.game.settlement import Settlement
from baccarat.game.table import Table
from baccarat.game.ways import winner_chances
from baccarat.presentation.data import Json, plain


def coup_to_dict(coup: Coup) -> Json:
    shoe = without(full_shoe(DEFAULT_DECKS), cards_from_shoe(coup))
    dealt = known_places(printed_in(coup), coup.cards)
    return plain(dealt_data(coup, winner_chances(shoe, dealt, coup.winner, coup.chart), ()))


def coup_to_svg(coup: Coup) -> str:
    return coup_svg(coup)


def settlement_to_dict(settlement: Settlement) -> Json:
    return plain(settlement_data(settlement))


def table_to_dict(table: Table) -> Json:
    return plain(rules_data(table))
