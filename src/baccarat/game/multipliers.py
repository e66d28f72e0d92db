"""Random multipliers, which some tables draw for each coup after the bets close.

A few of the 52 different cards are drawn, and each gets a multiplier. They do not come from the
shoe. A payline's `multiplied_by` names some of the coup's cards, and its win is multiplied once for
each of those that is among the drawn ones.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeAlias

from baccarat.errors import BaccaratError, whole_number
from baccarat.game.cards import DECK, Card, parse_card
from baccarat.i18n import _, any_of, quoted

HIGHEST_MULTIPLIER = 1000
# Pairs of a number and its weight, in rising order. Its chance is its share of the total weight.
Weights: TypeAlias = tuple[tuple[int, int], ...]
# The cards that were drawn for one coup, each with its multiplier.
Drawn: TypeAlias = tuple[tuple[Card, int], ...]
DrawnSource: TypeAlias = str | Mapping[str, int] | Mapping[Card, int] | Drawn

_ENTRY = re.compile(r"([^=×,;]+)[=×]\s*([0-9]{1,9})[\s,;]*")
_NONE_DRAWN = "-"


@dataclass(frozen=True, slots=True)
class Multipliers:
    """How a table draws its multipliers. Numbers whose weight is zero are left out."""

    cards: Weights  # How many different cards are drawn.
    values: Weights  # The multiplier that each of them gets.


def _weighted_choice(weights: Weights, below: Callable[[int], int]) -> int:
    ends = list(accumulate(weight for _number, weight in weights))
    return weights[bisect_right(ends, below(ends[-1]))][0]


def draw_multipliers(rule: Multipliers, below: Callable[[int], int]) -> Drawn:
    """Draw one coup's multipliers. `below` works like `secrets.randbelow`.

    Seeds and checkable shoes depend on the order in which the random numbers are used here.
    """
    left = list(DECK)
    return tuple(
        (left.pop(below(len(left))), _weighted_choice(rule.values, below))
        for _card in range(_weighted_choice(rule.cards, below))
    )


def matching_multipliers(drawn: Drawn, cards: Sequence[Card]) -> Drawn:
    """Return those of `cards` that were drawn, with their multipliers. A card may appear twice."""
    multipliers = dict(drawn)
    for card in cards:
        if card.suit is None and any(card.rank == other.rank for other in multipliers):
            message = _("A multiplier depends on the suit of {card}. Give it, like 8h.", card=card)
            raise BaccaratError(message, card)
    return tuple((card, multipliers[card]) for card in cards if card in multipliers)


def parse_multipliers(given: DrawnSource) -> Drawn:
    """Parse one coup's multipliers from text like "5s=8, Kh=2", or from a dict of the same."""
    pairs: Sequence[tuple[Card | str, object]]
    if isinstance(given, str):
        pairs = _split_entries(given)
    else:
        pairs = list(given.items()) if isinstance(given, Mapping) else given
    drawn: dict[Card, int] = {}
    for text, value in pairs:
        card = parse_card(text)
        if card.suit is None or card in drawn:
            message = _("Name each card with a multiplier once, and with its suit: {card}.")
            raise BaccaratError(message.format(card=card), given)
        drawn[card] = whole_number(value, "multipliers", 1, HIGHEST_MULTIPLIER)
    return tuple(drawn.items())


def _split_entries(text: str) -> list[tuple[str, int]]:
    rest = text.strip()
    if rest == _NONE_DRAWN:
        return []
    entries: list[tuple[str, int]] = []
    position = 0
    while len(entries) < len(DECK) and (entry := _ENTRY.match(rest, position)):
        entries.append((entry[1].strip(), int(entry[2])))
        position = entry.end()
    if not entries or position < len(rest):
        message = _("Write the multipliers like 5s=8,Kh=2, or - for none, not {text}.")
        raise BaccaratError(message.format(text=quoted(text)), text)
    return entries


def write_multipliers(drawn: Drawn) -> str:
    """Return the text that `parse_multipliers` reads, like "5s=8 Kh=2"."""
    return " ".join(f"{card}={value}" for card, value in drawn) or _NONE_DRAWN


def why_never_drawn(rule: Multipliers, drawn: Drawn) -> str | None:
    """Return why the table could not have drawn these multipliers, or None if it could."""
    values, counts = dict(rule.values), dict(rule.cards)
    if unknown := [value for _card, value in drawn if value not in values]:
        message = _("This table's multipliers are {values}, and never {value}.")
        return message.format(values=any_of(values), value=unknown[0])
    if len(drawn) not in counts:
        message = _("The number of cards with a multiplier is {counts} at this table, not {count}.")
        return message.format(counts=any_of(counts), count=len(drawn))
    return None
