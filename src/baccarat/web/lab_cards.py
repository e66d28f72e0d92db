"""Parses the Lab's list of cards that have left the shoe.

Besides ordinary cards, `4*12` means twelve fours, and `4*` means all the remaining fours.
"""

import re
from collections import Counter

from baccarat.game.card_text import SEPARATORS, plain_text
from baccarat.game.cards import SUITS, Card, parse_cards, parse_nonempty_cards

# This matches an asterisk and an optional count at the end of a word.
_REPEAT_SUFFIX = re.compile(rf"(?<=[^{SEPARATORS}*])\*([0-9]{{0,3}})(?![^{SEPARATORS}])")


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
    *pieces, rest = _REPEAT_SUFFIX.split(plain_text(text))
    gone: Counter[Card] = Counter()
    repeated = []
    for cards, times in zip(pieces[::2], pieces[1::2], strict=True):
        *single, last = parse_nonempty_cards(cards)
        gone.update(single)
        repeated.append((last, times))
    gone.update(parse_cards(rest))
    for card, times in repeated:
        gone[card] += int(times or 0)
    for card, times in repeated:
        if not times:
            gone += +_rest_of(card, gone, decks)  # The unary plus drops negative counts.
    return list(gone.elements())
