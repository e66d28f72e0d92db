"""Cards and their values. `card_text` holds the ways in which people write them.

A card's *rank* is what is printed on it, from ace to king. Its *value* is what it counts in
baccarat, from 0 to 9. So a ten and a king have different ranks, but the same value.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.card_text import NotACard, split_cards
from baccarat.i18n import _, quoted

RANKS = tuple("A23456789TJQK")
SUITS = tuple("shdc")
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))
RANK_VALUES = dict(zip(RANKS, (1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0), strict=True))


def not_a_card(text: object) -> BaccaratError:
    message = _(
        "{card} is not a card. Write a rank (A, 2-9, 10 or T, J, Q, K) and, if you like, "
        "a suit (s, h, d, c), with spaces between cards: 9h K 10s. Names will do too: "
        "five, King of Hearts.",
        card=quoted(text),
    )
    return BaccaratError(message, text)


@dataclass(frozen=True, slots=True)
class Card:
    """A rank from "A23456789TJQK", and a suit from "shdc" if it is known."""

    rank: str
    suit: str | None = None
    value: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if self.rank not in RANKS or (self.suit is not None and self.suit not in SUITS):
            message = _(
                "A Card takes a rank from A23456789TJQK and a suit from shdc, not {card}.",
                card=repr(self),
            )
            raise BaccaratError(message, (self.rank, self.suit))
        object.__setattr__(self, "value", RANK_VALUES[self.rank])

    def __str__(self) -> str:
        return self.rank + (self.suit or "")

    def __repr__(self) -> str:
        return f"Card({self.rank!r}, {self.suit!r})" if self.suit else f"Card({self.rank!r})"


Cards: TypeAlias = str | Iterable[Card | str]

DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
DEFAULT_DECKS, MOST_DECKS = 8, 12


# Every card, with each suit and without one. Parsing returns these, and so builds no new objects.
_CARDS: dict[tuple[str, str | None], Card] = {
    (rank, suit): Card(rank, suit) for rank in RANKS for suit in (*SUITS, None)
}


def _parse_text(text: str) -> tuple[Card, ...]:
    try:
        return tuple(_CARDS[card] for card in split_cards(text))
    except NotACard as error:
        raise not_a_card(error.args[0]) from None


def parse_card(text: Card | str) -> Card:
    if isinstance(text, Card):
        return text
    cards = _parse_text(str(text))
    # The dash in a negative number would otherwise pass for a separator.
    if len(cards) != 1 or str(text).lstrip().startswith("-"):
        raise not_a_card(text)
    return cards[0]


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Parse text that names any number of cards, or an iterable with one card in each item."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return _parse_text(str(cards))
    return tuple(map(parse_card, cards))


def parse_nonempty_cards(cards: Cards) -> tuple[Card, ...]:
    """Parse cards like `parse_cards`, but raise an error if there are none."""
    parsed = parse_cards(cards)
    if not parsed:
        raise BaccaratError(_("No cards were given. Write them like this: 9h K 10s."), cards)
    return parsed


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def total_of(values: Iterable[int]) -> int:
    return sum(values) % 10


def total(cards: Cards) -> int:
    """Return the total of a hand, which is the last digit of the sum of its cards' values."""
    return total_of(card.value for card in parse_nonempty_cards(cards))
