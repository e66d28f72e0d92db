"""The composition of a shoe: how many cards of each kind it holds, whatever their order.

*Depletion* is how much a count falls when one of its cards is dealt. It is 1 in a real shoe, and 0
in an infinite shoe, whose proportions never change.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import prod
from operator import attrgetter

from baccarat.errors import BaccaratError, whole_number
from baccarat.game.cards import DECK, MOST_DECKS, RANKS, Card
from baccarat.game.conditions import Detail
from baccarat.i18n import _

MOST_OF_A_VALUE = 100_000
VALUE_CARDS = tuple(Card(rank) for rank in "TA23456789")
# For each level of detail, one card of each kind that can be told apart: 10, 13 or 52 kinds.
CARD_KINDS = {"values": VALUE_CARDS, "ranks": tuple(map(Card, RANKS)), "suits": DECK}
# For each level of detail, what two cards of the same kind have in common.
_KIND_KEYS = {
    "values": attrgetter("value"),
    "ranks": attrgetter("rank"),
    "suits": attrgetter("rank", "suit"),
}


@dataclass(frozen=True, slots=True)
class Composition:
    """The counts of a shoe's cards by value, by rank, and by rank and suit.

    The counts are in the order of `CARD_KINDS`. `ranks` and `suits` are None if they are not known.
    """

    values: tuple[int, ...]
    ranks: tuple[int, ...] | None = None
    suits: tuple[int, ...] | None = None
    depletion: int = 1  # How far a count falls when a card is dealt: 1, or 0 in an infinite shoe.

    def of(self, detail: Detail) -> tuple[int, ...] | None:
        return {"values": self.values, "ranks": self.ranks, "suits": self.suits}[detail]


def sequences(cards: int, length: int, depletion: int = 1) -> int:
    """Return the number of ordered ways to deal `length` cards from a shoe of `cards` cards."""
    return prod(cards - dealt * depletion for dealt in range(length))


def full_shoe(decks: int) -> Composition:
    decks = whole_number(decks, "decks", 1, MOST_DECKS)
    return Composition((16 * decks,) + (4 * decks,) * 9, (4 * decks,) * 13, (decks,) * 52)


INFINITE_SHOE = Composition((4,) + (1,) * 9, (1,) * 13, (1,) * 52, depletion=0)


def wrong_number_of_counts(found: object) -> BaccaratError:
    message = _(
        "A shoe takes ten counts, for the values 0 (tens and courts) to 9, not {found}.",
        found=found,
    )
    return BaccaratError(message, found)


def from_counts(counts: Iterable[int]) -> Composition:
    """Validate ten counts, for the values 0 to 9, and return their composition."""
    given = list(counts)
    if len(given) != 10:
        raise wrong_number_of_counts(len(given))
    values = tuple(
        whole_number(
            count,
            _("The count for value {value}", value=value),
            0,
            MOST_OF_A_VALUE,
        )
        for value, count in enumerate(given)
    )
    # The values 1 to 9 each have one rank, but 0 has four. The ranks still give exact odds for
    # pairs if at most one card has the value 0, which is then counted as a ten.
    return Composition(values, (*values[1:], values[0], 0, 0, 0) if values[0] <= 1 else None)


def without(shoe: Composition, cards: Sequence[Card]) -> Composition:
    """Return the shoe with `cards` removed. If one has no suit, the suits become unknown."""
    if not shoe.depletion:
        return shoe

    def take(counts: Sequence[int], detail: str) -> tuple[int, ...]:
        key = _KIND_KEYS[detail]
        removed = Counter(map(key, cards))
        for kind, count in zip(CARD_KINDS[detail], counts, strict=True):
            if removed[key(kind)] > count:
                message = _(
                    "Too many of {card}: {wanted} named, and the shoe holds {held}.",
                    card="T/J/Q/K" if (detail, kind.value) == ("values", 0) else kind,
                    wanted=removed[key(kind)],
                    held=count,
                )
                raise BaccaratError(message, kind)
        return tuple(n - removed[key(k)] for k, n in zip(CARD_KINDS[detail], counts, strict=True))

    if shoe.suits is None:
        return from_counts(take(shoe.values, "values"))
    suits = take(shoe.suits, "suits")
    return replace(
        shoe,
        suits=suits if all(card.suit for card in cards) else None,
        ranks=shoe.ranks and take(shoe.ranks, "ranks"),
        values=take(shoe.values, "values"),
    )


def check_enough_cards(cards: int, needed: int = 6) -> None:
    if cards < needed:
        message = _("Too few cards: a coup may need {needed}, and the shoe holds {cards}.")
        raise BaccaratError(message.format(needed=needed, cards=cards), cards)
