"""Cards that are printed on the felt, as Player's first card is in 7 Up.

A printed card takes one of the first four places of every coup, and does not come from the shoe.
It is one of the coup's cards like any other, so it is included wherever a coup's cards are written.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.cards import Card
from baccarat.i18n import _

# The first four places of a coup in dealing order, as a table file names them.
OPENING_PLACES = ("p1", "b1", "p2", "b2")
# The printed card of each of those places, or None where the card comes from the shoe.
Printed: TypeAlias = tuple[Card | None, ...]
NOTHING_PRINTED: Printed = (None,) * len(OPENING_PLACES)


def with_printed(printed: Printed, from_shoe: Iterable[Card]) -> Iterator[Card]:
    """Yield a coup's cards in dealing order, taking from the shoe those that are not printed."""
    remaining = iter(from_shoe)
    for on_felt in chain(printed, repeat(None)):
        if (card := on_felt or next(remaining, None)) is None:
            return
        yield card


def without_printed(printed: Printed, cards: Sequence[Card]) -> tuple[Card, ...]:
    """Return those of a coup's cards that came from the shoe."""
    if not any(printed):  # This is quicker, and a scorecard asks for every coup at each change.
        return tuple(cards)
    places = chain(printed, repeat(None))
    return tuple(card for card, on_felt in zip(cards, places, strict=False) if not on_felt)


def known_places(printed: Printed, cards: Sequence[Card]) -> tuple[Card | None, ...]:
    """Return a coup's cards so far, followed by the printed cards of its later places."""
    return (*cards, *printed[len(cards) :])


def place_words(position: int) -> str:
    """Return the name of one of the first four places, to start a sentence with."""
    return (
        _("Player's first card"),
        _("Banker's first card"),
        _("Player's second card"),
        _("Banker's second card"),
    )[position]


def most_from_shoe(printed: Printed) -> int:
    """Return the most cards that one coup can take from the shoe."""
    return 6 - sum(card is not None for card in printed)


def check_printed(printed: Printed, position: int, card: Card) -> None:
    """Raise an error if another card is printed at `position`. `card` may lack its suit."""
    if (on_felt := printed[position]) is None:
        return
    if card.rank != on_felt.rank or (on_felt.suit and card.suit not in (None, on_felt.suit)):
        message = _(
            "{place} is the {printed} that is printed on the felt, not {card}. "
            "Write the printed card too, in its place."
        )
        place = place_words(position)
        raise BaccaratError(message.format(place=place, printed=on_felt, card=card), card)


def match_printed(printed: Printed, cards: Sequence[Card]) -> tuple[Card, ...]:
    """Check that a coup's cards include the printed ones, and return them as they are printed."""
    matched = list(cards)
    for position, (card, on_felt) in enumerate(zip(cards, printed, strict=False)):
        if on_felt:
            check_printed(printed, position, card)
            matched[position] = on_felt
    return tuple(matched)
