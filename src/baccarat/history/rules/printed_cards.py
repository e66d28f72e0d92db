"""Apply a table's printed cards to the cards that a file records."""

from collections.abc import Sequence
from typing import NamedTuple

from baccarat.game.printed import Printed
from baccarat.history.cells.cards import CARDS, CardCodes
from baccarat.history.rules.coup_facts import Hands, same_cards


class PrintedCard(NamedTuple):
    """A card that is printed on the felt, and its place in every coup."""

    position: int  # In shoe order, from 0.
    hand: int  # 0 for Player and 1 for Banker.
    place: int  # In that hand, from 0.
    card: int


def printed_cards(printed: Printed) -> tuple[PrintedCard, ...]:
    """Return a table's printed cards in shoe order. Most tables have none."""
    return tuple(
        PrintedCard(position, position % 2, position // 2, CARDS.index(card))
        for position, card in enumerate(printed)
        if card
    )


def first_mismatch(hands: Hands, printed: Sequence[PrintedCard]) -> PrintedCard | None:
    """Return the first printed card that the hands do not have in its place, if there is one."""
    for one in printed:
        recorded = hands[one.hand][one.place : one.place + 1]
        if recorded != (one.card,) and not same_cards(recorded, (one.card,)):
            return one
    return None


def insert_printed(groups: Sequence[CardCodes], printed: Sequence[PrintedCard]) -> list[CardCodes]:
    """Put the printed cards in their places, among the cards of a row that leaves them out.

    `groups` is either the two hands, or one group with all the cards in shoe order.
    """
    filled = list(groups)
    for one in printed:
        group, at = (one.hand, one.place) if len(groups) == 2 else (0, one.position)
        filled[group] = (*filled[group][:at], one.card, *filled[group][at:])
    return filled


def remove_printed(hands: Hands, printed: Sequence[PrintedCard]) -> Hands:
    """Return the cards of each hand that came from the shoe."""
    left = list(hands)
    for one in reversed(printed):
        left[one.hand] = left[one.hand][: one.place] + left[one.hand][one.place + 1 :]
    return left[0], left[1]
