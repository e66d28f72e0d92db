"""Parses and formats what is known of the next coup's cards, as given to `--known`."""

import re
from itertools import takewhile
from typing import TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.card_text import SEPARATORS, plain_text
from baccarat.game.cards import Card, Cards, not_a_card, parse_cards
from baccarat.game.coup import cards_dealt, coup_under, steps_for
from baccarat.game.drawing import Chart
from baccarat.game.printed import Printed, check_printed
from baccarat.game.words.names import card_face
from baccarat.i18n import _

# For each position in the shoe, the cards that may be there. An empty tuple means any card.
KnownCards: TypeAlias = tuple[tuple[Card, ...], ...]
# A question mark that is a word of its own.
_ANY_CARD = rf"(?<![^{SEPARATORS}])\?(?![^{SEPARATORS}])"


def _positions(text: str) -> KnownCards:
    """Parse text with no "?" in it. A "/" joins the last card before it and the first after it."""
    first, *others = text.split("/")
    positions: list[tuple[Card, ...]] = [(card,) for card in parse_cards(first)]
    for cards in map(parse_cards, others):
        if not (positions and cards):
            raise not_a_card(text.strip())
        positions[-1] += cards[:1]
        positions += [(card,) for card in cards[1:]]
    return tuple(positions)


def parse_known(given: Cards, chart: Chart, printed: Printed) -> KnownCards:
    """Parse text like "? 6/7/8/9 Kh", where "?" is any card and "/" separates alternatives.

    A printed card has its place among the others, where it may be written as itself or as "?".
    """
    text = given if isinstance(given, str) else ",".join(map(str, given))
    first, *others = re.split(_ANY_CARD, plain_text(text))
    known = list(_positions(first))
    for after_any_card in others:
        known += [(), *_positions(after_any_card)]
    if len(known) > 6:
        raise BaccaratError(
            _("A coup has at most six cards, and {count} are named.", count=len(known)), given
        )
    while known and not known[-1]:
        known.pop()
    filled_in = list(known)
    for position, (cards, on_felt) in enumerate(zip(known, printed, strict=False)):
        for card in cards:
            check_printed(printed, position, card)
        filled_in[position] = (on_felt,) if on_felt else cards
    # The leading cards that are known for certain may already finish the coup.
    sure = [cards[0] for cards in takewhile(lambda cards: len(cards) == 1, filled_in)]
    dealt = cards_dealt(steps_for(sure, chart))
    if len(known) > len(dealt) > 3 and not coup_under(chart, dealt).next:
        message = _("The coup ends with its first {count} cards, so no later card is dealt in it.")
        raise BaccaratError(message.format(count=len(dealt)), given)
    return tuple(known)


def known_words(known: KnownCards) -> str:
    return " ".join("/".join(map(card_face, cards)) or "?" for cards in known)
