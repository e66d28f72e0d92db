"""Parses and formats what is known of the next coup's cards, as given to `--known`."""

import re
from itertools import takewhile
from typing import TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.cards import Card, Cards, parse_card
from baccarat.game.coup import Coup, cards_dealt, steps_for
from baccarat.game.words.names import card_face
from baccarat.i18n import _

# For each position in the shoe, the cards that may be there. An empty tuple means any card.
KnownCards: TypeAlias = tuple[tuple[Card, ...], ...]


def parse_known(given: Cards) -> KnownCards:
    """Parse text like "? 6/7/8/9 Kh", where "?" is any card and "/" separates alternatives."""
    text = given if isinstance(given, str) else " ".join(map(str, given))
    words = re.findall(r"[^\s,\-–—]+", re.sub(r" ?/ ?", "/", " ".join(text.split())))
    if len(words) > 6:
        raise BaccaratError(
            _("A coup has at most six cards, and {count} are named.", count=len(words)), given
        )
    known = [() if word == "?" else tuple(map(parse_card, word.split("/"))) for word in words]
    while known and not known[-1]:
        known.pop()
    # The leading cards that are known for certain may already finish the coup.
    sure = [cards[0] for cards in takewhile(lambda cards: len(cards) == 1, known)]
    dealt = cards_dealt(steps_for(sure))
    if len(known) > len(dealt) > 3 and not Coup(dealt).next:
        message = _("The coup ends with its first {count} cards, so no later card is dealt in it.")
        raise BaccaratError(message.format(count=len(dealt)), given)
    return tuple(known)


def known_words(known: KnownCards) -> str:
    return " ".join("/".join(map(card_face, cards)) or "?" for cards in known)
