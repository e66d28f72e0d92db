"""The built-in bets that every part of the program supports."""

from baccarat import load_table
from baccarat.game.catalogue import catalogue_for

ORDINARY_BETS = tuple(catalogue_for(load_table(), ()))
