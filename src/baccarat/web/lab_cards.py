"""Parses the Lab's list of cards that have left the shoe.

Besides ordinary cards, `4*12` means twelve fours, and `4*` means all the remaining fours.
"""

import re
from collections import Counter

from baccarat.game.cards import SUITS, Card, parse_card, parse_cards

# This matches a card, an asterisk and an optional count, up to the next separator.
_REPEATED = re.compile(r"([^\s,*\-–—]+)\*([0-9]{0,3})(?![^\s,\-–—])")


def _rest_of(wanted: Card, gone: Counter[Card], decks: int) -> Counter[Card]:
    """Return the copies of `wanted` that are still in the shoe. A count may be negative."""
    unsuited = Card(wanted.rank)
    of_rank = len(SUITS) * decks - sum(n for card, n in gone.items() if card.rank == wanted.rank)
    if wanted.suit:
        return Counter({wanted: min(decks - gone[wanted], of_rank)})
    # If some were removed without a suit, the suits of the remaining ones are unknown.
    if gone[unsuited]:
        return Counter({unsuited: of_rank})
    suited = (Card(wanted.rank, suit) for suit in SUITS)
    return Counter({card: decks - gone[card] for card in suited})


def cards_seen(text: str, decks: int) -> list[Card]:
    gone = Counter(parse_cards(_REPEATED.sub(" ", text)))
    repeated = [(parse_card(card), times) for card, times in _REPEATED.findall(text)]
    for card, times in repeated:
        gone[card] += int(times or 0)
    for card, times in repeated:
        if not times:
            gone += +_rest_of(card, gone, decks)  # The unary plus drops negative counts.
    return list(gone.elements())
