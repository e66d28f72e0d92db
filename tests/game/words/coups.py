"""Seeded coups, with suits."""

from baccarat import Coup
from baccarat.game.cards import DECK


def some_coup(random, deck=DECK):
    cards = random.choices(deck, k=6)
    return next(coup for size in (4, 5, 6) if not (coup := Coup(cards[:size])).next)
