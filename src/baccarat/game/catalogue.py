"""Choosing the built-in bets that make sense at a table."""

from collections.abc import Collection

from baccarat.game.bets import Bet
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in
from baccarat.game.support import Feature, is_supported
from baccarat.game.table import Table, why_bet_does_not_fit


def catalogue_for(table: Table, supported: Collection[Feature]) -> dict[str, Bet]:
    """Return the built-in bets that fit `table` and need no features but the `supported` ones."""
    return {
        name: bet
        for name in built_in("bets")
        if is_supported(bet := load_bet(name), supported) and not why_bet_does_not_fit(table, bet)
    }
