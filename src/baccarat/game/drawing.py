"""The drawing rules, which say when each hand takes a third card.

Every part of the program that decides a draw gets the answer from this module. Some messages and
the manual repeat the numbers in words, and tests/game/words/test_drawing_words.py checks those
against the constants here.
"""

from enum import StrEnum
from functools import cache
from typing import NamedTuple


class Side(StrEnum):
    """One of the two hands. `TIE` is used only as the result of a coup."""

    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"


class Reason(StrEnum):
    """Which rule decided a step of a coup."""

    OPENING = "opening"  # The first four cards are always dealt.
    NATURAL = "natural"  # A hand has 8 or 9 with two cards, so nobody draws.
    PLAYER_TOTAL = "player_total"  # Player decides on its own total.
    PLAYER_STOOD = "player_stood"  # Player stood, so Banker decides on its own total.
    THIRD_CARD = "third_card"  # Banker decides on its total and Player's third card.


NATURALS = (8, 9)
DRAWS_UP_TO = 5  # The highest total on which Player draws, and Banker too if Player stood.
# The highest total on which Banker draws, by the value of Player's third card.
BANKER_DRAWS_UP_TO = (3, 3, 4, 4, 5, 5, 6, 6, 2, 3)
BANKER_TOTALS = tuple(total for total in range(10) if total not in NATURALS)  # The chart's rows.
THIRD_CARDS = (None, *range(10))  # The chart's columns. None means that Player stood.


class Decision(NamedTuple):
    """Whether one hand takes a third card, and under which rule."""

    side: Side
    draws: bool
    reason: Reason
    limit: int | None  # The highest total that would draw here.


@cache
def decisions(player: int, banker: int, third: int | None = None) -> tuple[Decision, ...]:
    """Return Player's decision and then Banker's, for these two-card totals.

    `third` is the value of Player's third card, and is ignored if Player stands. If Player draws
    and `third` is None, Banker cannot decide yet, so only Player's decision is returned.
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


def banker_draws(banker: int, third: int | None) -> bool:
    """Return whether Banker draws. `third` is Player's third card, or None if Player stood."""
    # Give Player a total on which it stands if there is no third card, and otherwise draws.
    player = DRAWS_UP_TO + 1 if third is None else DRAWS_UP_TO
    return decisions(player, banker, third)[1].draws


def winner_of(player: int, banker: int) -> Side:
    return Side.TIE if player == banker else Side.PLAYER if player > banker else Side.BANKER


class Shortcut(NamedTuple):
    """The steps of the mental arithmetic with which dealers remember Banker's rule.

    It is only for teaching. Draws are decided by `BANKER_DRAWS_UP_TO`.
    """

    signed: int  # The value of Player's third card, with 8 as -2 and 9 as -1.
    halved: int
    limit: int  # The highest total on which Banker draws.


def shortcut(third: int) -> Shortcut:
    signed = third - 10 if third >= 8 else third
    halved = int(signed / 2)  # Round toward zero, because rounding down is wrong for a nine.
    return Shortcut(signed, halved, halved + 3)
