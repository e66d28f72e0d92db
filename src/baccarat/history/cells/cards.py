"""Parse cards in all the usual spellings.

In this package a card is a small integer, its index in `CARDS`, and a hand is a tuple of them.
"""

import re
from collections.abc import Iterable
from typing import TypeAlias

from baccarat.game.cards import RANKS, SPELLINGS, SUITS, Card
from baccarat.history.cells.words import BLANKS, tidy

# Every rank, with each suit and without one. The extra last entry, `ANY_TEN`, is for files that
# record only values, in which a 0 may be a ten or any court card.
CARDS = (*(Card(rank, suit) for rank in RANKS for suit in (*SUITS, None)), Card("T"))
ANY_TEN = len(CARDS) - 1
VALUES = tuple(card.value for card in CARDS)
_INDEX = {card: index for index, card in enumerate(CARDS[:ANY_TEN])}
CardCodes: TypeAlias = tuple[int, ...]
_CARD_WORDS = {
    word: letter
    for letter, words in {
        "a": "ace ässä",
        "2": "two deuce",
        "3": "three",
        "4": "four",
        "5": "five",
        "6": "six",
        "7": "seven",
        "8": "eight",
        "9": "nine",
        "t": "ten kymppi",
        "j": "jack sotilas jätkä",
        "q": "queen kuningatar rouva",
        "k": "king kuningas kurko",
        "s": "spade spades pata 黑桃 ♠ ♤",
        "h": "heart hearts hertta 红桃 紅桃 红心 紅心 ♥ ♡ ❤",
        "d": "diamond diamonds ruutu 方块 方塊 方片 ♦ ♢",
        "c": "club clubs risti 梅花 草花 ♣ ♧",
        "": "of none null nan",
    }.items()
    for word in words.split()
}
_CARD_WORD = re.compile("|".join(sorted(_CARD_WORDS, key=len, reverse=True)))
_BETWEEN = re.compile(r"""[\s,;|/+_:、\-–—\[\](){}'"]+""")
_SUIT_LAST = re.compile(r"(1[0-3]|[0-9atjqk])(?: ?([shdc]))? ?")
_SUIT_FIRST = re.compile(r"(?:([shdc]) ?)?(1[0-3]|[0-9atjqk]) ?")
_NUMBERED_COURTS = {"11": "j", "12": "q", "13": "k"}
_LONGEST_HAND = 400  # The most characters in a hand. Six cards in full words take a third of this.
_WITH_TOTAL = re.compile(r"(.{2,60}?) ?[(=] ?(\d\d?)\)?")


def _card(rank: str, suit: str) -> int:
    return ANY_TEN if rank == "0" else _INDEX[SPELLINGS[_NUMBERED_COURTS.get(rank, rank) + suit]]


def read_cards(text: str, *, single: bool = False) -> CardCodes | None:
    """Return the cards in `text`: none if it is blank, and None if it cannot be read.

    With `single`, the cell holds one card, so 11, 12 and 13 mean J, Q and K and not two cards.
    """
    text = tidy(text)
    if len(text) > _LONGEST_HAND:
        return None
    if text in BLANKS or (single and text in ("x", "-1", "-1.0")):
        return ()
    if single:
        text = text.removesuffix(".0")
    text = _CARD_WORD.sub(lambda word: _CARD_WORDS[word[0]], text)
    text = _BETWEEN.sub(" ", text).strip()
    if not single and re.fullmatch("[0-9atjqk]+", text):
        text = " ".join(re.findall("10|.", text))
    elif any(len(run) > 2 or int(run) > 13 or run[0] == "0" for run in re.findall(r"\d\d+", text)):
        return None
    suit_first = text[:1] in SUITS
    spelling = _SUIT_FIRST if suit_first else _SUIT_LAST
    if spelling.sub("", text):
        return None
    found = spelling.findall(text)
    cards = tuple(_card(b, a) if suit_first else _card(a, b) for a, b in found)
    return None if single and len(cards) > 1 else cards


def cards_text(cards: Iterable[int]) -> str:
    return " ".join(str(CARDS[card]).replace("T", "10") for card in list(cards)[:12])


def hand_and_total(text: str) -> tuple[str, str]:
    """Split "9 K (9)" or "9 K = 9" into hand and total. Other text has the total ""."""
    both = _WITH_TOTAL.fullmatch(text.strip())
    return (both[1], both[2]) if both and len(read_cards(both[1]) or ()) > 1 else (text, "")
