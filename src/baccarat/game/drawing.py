"""The drawing rules, which say when each hand takes a third card.

Every part of the program that decides a draw gets the answer from this module. A table may have
its own `Chart`. The manual repeats the standard chart in words, and
tests/game/words/test_drawing_words.py checks those against `STANDARD_CHART`.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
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


@dataclass(frozen=True, slots=True)
class Chart:
    """A table's drawing rules. Each number is the highest total that draws."""

    player: int
    banker: int  # When Player has stood.
    against: tuple[int, ...]  # Banker's, by the value of Player's third card.


STANDARD_CHART = Chart(player=5, banker=5, against=(3, 3, 4, 4, 5, 5, 6, 6, 2, 3))
NATURALS = (8, 9)
BANKER_TOTALS = tuple(total for total in range(10) if total not in NATURALS)  # The chart's rows.
THIRD_CARDS = (None, *range(10))  # The chart's columns. None means that Player stood.


class Decision(NamedTuple):
    """Whether one hand takes a third card, and under which rule."""

    side: Side
    draws: bool
    reason: Reason
    limit: int | None  # The highest total that would draw here.


# A server may be sent any number of charts, so every cache that has a chart in its key is limited.
CACHED_CHARTS = 8


@lru_cache(maxsize=CACHED_CHARTS * 10 * 10 * len(THIRD_CARDS))
def decisions(player: int, banker: int, third: int | None, chart: Chart) -> tuple[Decision, ...]:
    """Return Player's decision and then Banker's, for these two-card totals.

    `third` is the value of Player's third card, and is ignored if Player stands. If Player draws
    and `third` is None, Banker cannot decide yet, so only Player's decision is returned.
    """
    if player in NATURALS or banker in NATURALS:
        return tuple(Decision(s, False, Reason.NATURAL, None) for s in (Side.PLAYER, Side.BANKER))
    first = Decision(Side.PLAYER, player <= chart.player, Reason.PLAYER_TOTAL, chart.player)
    if not first.draws:
        reason, limit = Reason.PLAYER_STOOD, banker_limit(None, chart)
    elif third is None:
        return (first,)
    else:
        reason, limit = Reason.THIRD_CARD, banker_limit(third, chart)
    return first, Decision(Side.BANKER, banker <= limit, reason, limit)


def banker_limit(third: int | None, chart: Chart) -> int:
    """Return the highest total on which Banker draws. `third` is None if Player stood."""
    return chart.banker if third is None else chart.against[third]


def banker_draws(banker: int, third: int | None, chart: Chart) -> bool:
    """Return whether Banker draws. `third` is Player's third card, or None if Player stood."""
    return banker <= banker_limit(third, chart)


def winner_of(player: int, banker: int) -> Side:
    return Side.TIE if player == banker else Side.PLAYER if player > banker else Side.BANKER


class Shortcut(NamedTuple):
    """The steps of the mental arithmetic with which dealers remember Banker's rule.

    It is only for teaching. Draws are decided by the table's `Chart`.
    """

    signed: int  # The value of Player's third card, with 8 as -2 and 9 as -1.
    halved: int
    limit: int  # The highest total on which Banker draws.


def shortcut(third: int) -> Shortcut:
    signed = third - 10 if third >= 8 else third
    halved = int(signed / 2)  # Round toward zero, because rounding down is wrong for a nine.
    return Shortcut(signed, halved, halved + 3)


def has_shortcut(chart: Chart) -> bool:
    """Return whether the shortcut gives this chart's rule against every third card."""
    return chart.against == tuple(shortcut(third).limit for third in range(10))
