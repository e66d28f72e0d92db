"""The drawing rules, which say when each hand takes a third card.

Every part of the program that decides a draw gets the answer from this module. Some messages and
the manual repeat the numbers in words, and tests/game/words/test_drawing_words.py checks those
against the constants here.
"""

from enum import StrEnum
from functools import cache
from typing import NamedTuple


class Side(StrEnum):
    """A hand, or as a winner also a tie."""

    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"


class Reason(StrEnum):
    OPENING = "opening"
    NATURAL = "natural"
    PLAYER_TOTAL = "player_total"
    PLAYER_STOOD = "player_stood"
    THIRD_CARD = "third_card"


NATURALS = (8, 9)
DRAWS_UP_TO = 5
# The highest total on which Banker draws, by the value of Player's third card.
BANKER_DRAWS_UP_TO = (3, 3, 4, 4, 5, 5, 6, 6, 2, 3)


class Decision(NamedTuple):
    side: Side
    draws: bool
    reason: Reason
    limit: int | None  # The highest total that would draw here.


@cache
def decisions(player: int, banker: int, third: int | None = None) -> tuple[Decision, ...]:
    """What each hand does on these two-card totals.

    `third` is the value of Player's third card. While that is due and unknown, Banker's decision
    is left out; if Player takes none, it is ignored.
    """
    if player in NATURALS or banker in NATURALS:
        return tuple(Decision(s, False, Reason.NATURAL, None) for s in (Side.PLAYER, Side.BANKER))
    first = Decision(Side.PLAYER, player <= DRAWS_UP_TO, Reason.PLAYER_TOTAL, DRAWS_UP_TO)
    if not first.draws:
        reason, limit = Reason.PLAYER_STOOD, DRAWS_UP_TO
    elif third is None:
        return (first,)
    else:
        reason, limit = Reason.THIRD_CARD, BANKER_DRAWS_UP_TO[third]
    return first, Decision(Side.BANKER, banker <= limit, reason, limit)


def winner_of(player: int, banker: int) -> Side:
    return Side.TIE if player == banker else Side.PLAYER if player > banker else Side.BANKER


class Shortcut(NamedTuple):
    """The steps of the dealer's arithmetic for Banker's rule. The table above is the authority."""

    signed: int
    halved: int
    limit: int


def shortcut(third: int) -> Shortcut:
    signed = third - 10 if third >= 8 else third
    halved = int(signed / 2)  # Toward zero: flooring gets a nine wrong.
    return Shortcut(signed, halved, halved + 3)
