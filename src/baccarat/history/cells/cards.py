"""Read the cards in a cell, with the parser in `game.card_text`.

In this package a card is a small integer, its index in `CARDS`, and a hand is a tuple of them.
"""

import re
from collections.abc import Iterable
from typing import TypeAlias

from baccarat.game.card_text import ANY_TEN_RANK, HISTORY_SEPARATORS, NotACard, split_cards
from baccarat.game.cards import RANKS, SUITS, Card
from baccarat.history.cells.words import BLANKS, visible

# Every rank, with each suit and without one. The extra last entry, `ANY_TEN`, is for files that
# record only values, in which a 0 may be a ten or any court card.
CARDS = (*(Card(rank, suit) for rank in RANKS for suit in (*SUITS, None)), Card("T"))
ANY_TEN = len(CARDS) - 1
VALUES = tuple(card.value for card in CARDS)
_CODE_BY_RANK_AND_SUIT = {
    (card.rank, card.suit): index for index, card in enumerate(CARDS[:ANY_TEN])
}
_CODE_BY_RANK_AND_SUIT |= {(ANY_TEN_RANK, suit): ANY_TEN for suit in (*SUITS, None)}
CardCodes: TypeAlias = tuple[int, ...]
_NO_CARD = re.compile("none|null|nan", re.IGNORECASE)  # As in the list ["K", "5", null].
_RUN_TOGETHER = re.compile(
    f"[{HISTORY_SEPARATORS}]*([0-9atjqk]+)[{HISTORY_SEPARATORS}]*", re.IGNORECASE
)
_LONGEST_HAND = 400  # The most characters in a hand. Six cards in full words take a third of this.
_WITH_TOTAL = re.compile(r"(.{2,60}?) ?[(=] ?(\d\d?)\)?")


def read_cards(text: str, *, single: bool = False) -> CardCodes | None:
    """Return the cards in `text`: none if it is blank, and None if it cannot be read.

    With `single`, the cell holds one card, so 11, 12 and 13 mean J, Q and K and not two cards.
    """
    text = visible(text)
    if len(text) > _LONGEST_HAND:
        return None
    if text.lower() in BLANKS or (single and text.lower() in ("x", "-1", "-1.0")):
        return ()
    text = _NO_CARD.sub("", text)
    if single:
        text = text.removesuffix(".0")
    elif ranks := _RUN_TOGETHER.fullmatch(text):
        text = " ".join(re.findall("10|.", ranks[1]))
    try:
        cards = tuple(_CODE_BY_RANK_AND_SUIT[card] for card in split_cards(text, in_history=True))
    except NotACard:
        return None
    return None if single and len(cards) > 1 else cards


def cards_text(cards: Iterable[int]) -> str:
    return " ".join(str(CARDS[card]).replace("T", "10") for card in list(cards)[:12])


def hand_and_total(text: str) -> tuple[str, str]:
    """Split "9 K (9)" or "9 K = 9" into hand and total. Other text has the total ""."""
    both = _WITH_TOTAL.fullmatch(text.strip())
    return (both[1], both[2]) if both and len(read_cards(both[1]) or ()) > 1 else (text, "")
