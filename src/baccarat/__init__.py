"""Baccarat (punto banco), exact and explained."""

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet
from baccarat.game.cards import Card, total
from baccarat.game.coup import Coup, Hand, Step
from baccarat.game.dealing import deal
from baccarat.game.files.bets import load_bet
from baccarat.game.files.tables import load_table
from baccarat.game.play import Game, SettledCoup
from baccarat.game.shoe import Shoe
from baccarat.game.table import Settlement, Table
from baccarat.game.words.explanations import explain
from baccarat.game.words.rules import describe_rules
from baccarat.i18n import language

__all__ = [
    "BaccaratError",
    "Bet",
    "Card",
    "Coup",
    "Game",
    "Hand",
    "SettledCoup",
    "Settlement",
    "Shoe",
    "Step",
    "Table",
    "deal",
    "describe_rules",
    "explain",
    "language",
    "load_bet",
    "load_table",
    "total",
]
