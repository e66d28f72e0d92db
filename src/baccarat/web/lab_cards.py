"""The cards seen in the Lab, where 4*12 is twelve fours and 4* is every four that is left."""

import re
from collections import Counter

from baccarat.game.cards import SUITS, Card, parse_card, parse_cards

_REPEATED = re.compile(r"([^\s,*\-–—]+)\*([0-9]{0,3})(?![^\s,\-–—])")


def _rest_of(wanted: Card, gone: Counter[Card], decks: int) -> Counter[Card]:
    unsuited = Card(wanted.rank)
    of_rank = len(SUITS) * decks - sum(n for card, n in gone.items() if card.rank == wanted.rank)
    if wanted.suit:
        return Counter({wanted: min(decks - gone[wanted], of_rank)})
    if gone[unsuited]:  # Then the suits of those that are left are not known.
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
            gone += +_rest_of(card, gone, decks)
    return list(gone.elements())
