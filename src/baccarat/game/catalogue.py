"""Choosing the built-in bets that make sense at a table."""

from collections.abc import Collection
from functools import cache

from baccarat.game.bets import Bet
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in
from baccarat.game.files.tables import load_table
from baccarat.game.printed import Printed
from baccarat.game.support import Feature, is_supported
from baccarat.game.table import MAIN_BETS, Table, why_bet_does_not_fit


@cache
def _printed_cards_meant_for() -> dict[str, Printed]:
    """Return, for the main bets of the built-in tables with printed cards, those cards."""
    tables = [table for name in built_in("tables") if any((table := load_table(name)).printed)]
    return {table.bets[side].name: table.printed for table in tables for side in MAIN_BETS}


def catalogue_for(table: Table, supported: Collection[Feature]) -> dict[str, Bet]:
    """Return the built-in bets that fit `table` and need no features but the `supported` ones.

    A main bet whose pays were set for other printed cards is left out. No casino would offer it
    here, where it may well favour the player.
    """
    return {
        name: bet
        for name in built_in("bets")
        if is_supported(bet := load_bet(name), supported)
        and not why_bet_does_not_fit(table, bet)
        and _printed_cards_meant_for().get(name, table.printed) == table.printed
    }
