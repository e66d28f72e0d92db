"""Baccarat (punto banco), exact and explained."""

from baccarat.errors import BaccaratError, MissingExtra, StorageError
from baccarat.game.bets import Bet, Payline, Streak
from baccarat.game.cards import Card, total
from baccarat.game.coup import Coup, Hand, Step
from baccarat.game.dealing import deal
from baccarat.game.drawing import Chart, Reason, Side
from baccarat.game.files.bets import load_bet
from baccarat.game.files.tables import load_table
from baccarat.game.groups import Group
from baccarat.game.money import Rounding
from baccarat.game.multipliers import Multipliers
from baccarat.game.play import Game, SettledCoup
from baccarat.game.settlement import Settlement
from baccarat.game.shoe import Shoe
from baccarat.game.table import Table
from baccarat.game.words.explain import explain
from baccarat.game.words.rules import describe_rules
from baccarat.languages import language
from baccarat.version import __version__

__all__ = [
    "BaccaratError",
    "Bet",
    "Card",
    "Chart",
    "Coup",
    "Game",
    "Group",
    "Hand",
    "MissingExtra",
    "Multipliers",
    "Payline",
    "Reason",
    "Rounding",
    "SettledCoup",
    "Settlement",
    "Shoe",
    "Side",
    "Step",
    "StorageError",
    "Streak",
    "Table",
    "__version__",
    "deal",
    "describe_rules",
    "explain",
    "language",
    "load_bet",
    "load_table",
    "total",
]
