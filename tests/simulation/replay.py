"""The kernel's shoes as ordinary shoes, for the plain engine to deal."""

from dataclasses import replace

from baccarat import Shoe, load_table
from baccarat.game.cards import DECK
from baccarat.game.table import ENDINGS
from baccarat.simulation.engine.dealer import new_block, rules_of
from baccarat.simulation.engine.paylines import kinds_of
from baccarat.simulation.flat.transcript import dealt_shoes


def table_with(ending="standard", **changes):
    return replace(
        load_table(), **{"ending": ending, "cut_card": ENDINGS[ending].least_behind} | changes
    )


def shoes_of(table, seed, count):
    """The first chunk's shoes. `Shoe` refuses any that is not a legal one."""
    rules = rules_of(table, kinds_of((), table.chart).by_code)
    block = new_block(rules, seed, 0)
    for lane in dealt_shoes(rules, block, count):
        yield Shoe(table, [DECK[card] for card in block.cards[: rules.cards, lane]])
