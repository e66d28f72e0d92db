"""The facts of a finished coup that a bet's conditions can ask about.

A hand's *start* is its first two cards, or their total. The *opening* is the first four cards.

Four digits determine all the totals and draws of a coup: Player's starting total, Banker's starting
total, and the values of the fifth and sixth cards in the shoe. Written as one number from 0 to
9999, they are the coup's *code*. The odds and the simulator look coups up by code.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeVar

from baccarat.game.cards import RANKS, Card, total_of
from baccarat.game.drawing import (
    CACHED_CHARTS,
    NATURALS,
    Chart,
    Side,
    decisions,
    winner_of,
)

CODES = 10_000
Digit = TypeVar("Digit", int, Any)


class Outcome(NamedTuple):
    """The totals and draws of a coup. The field names are conditions in a bet file."""

    winner: Side
    margin: int
    natural: bool
    cards: int
    player_total: int
    player_start: int
    player_third: int | None
    player_cards: int
    banker_total: int
    banker_start: int
    banker_third: int | None
    banker_cards: int
    total_sum: int
    winner_total: int | None  # This and the fields below are None on a tie.
    winner_cards: int | None
    loser_total: int | None
    loser_cards: int | None


@cache
def outcome_as_dealt(
    player: int, banker: int, third: int | None, banker_third: int | None
) -> Outcome:
    """Return the outcome of two starting totals and the values of the hands' third cards.

    None means that the hand took no third card. The draws are not checked against the rules.
    """
    totals = total_of((player, third or 0)), total_of((banker, banker_third or 0))
    sizes = 2 + (third is not None), 2 + (banker_third is not None)
    loser, winner = sorted(zip(totals, sizes, strict=True))
    return Outcome(
        winner_of(*totals),
        abs(totals[0] - totals[1]),
        player in NATURALS or banker in NATURALS,
        sum(sizes),
        totals[0],
        player,
        third,
        sizes[0],
        totals[1],
        banker,
        banker_third,
        sizes[1],
        sum(totals),
        *((None,) * 4 if totals[0] == totals[1] else winner + loser),
    )


def outcome_of(player: int, banker: int, fifth: int, sixth: int, chart: Chart) -> Outcome:
    """Apply the rules to two starting totals and the values of the next two cards in the shoe."""
    first, second = decisions(player, banker, fifth, chart)
    if first.draws:
        return outcome_as_dealt(player, banker, fifth, sixth if second.draws else None)
    return outcome_as_dealt(player, banker, None, fifth if second.draws else None)


def code_of(player: Digit, banker: Digit, fifth: Digit | int = 0, sixth: Digit | int = 0) -> Digit:
    """Return a coup's code from its four digits. NumPy arrays give an array of codes."""
    return 1000 * player + 100 * banker + 10 * fifth + sixth


def digits_of(code: int) -> tuple[int, int, int, int]:
    """Return the four digits of a coup's code."""
    return *divmod(code // 100, 10), *divmod(code % 100, 10)


def starts_of(code: int) -> tuple[int, int]:
    """Return Player's and Banker's starting totals in a coup's code."""
    return divmod(code // 100, 10)


@lru_cache(maxsize=CACHED_CHARTS)
def outcome_table(chart: Chart) -> tuple[Outcome, ...]:
    """Return the outcomes of all 10,000 coups, indexed by code."""
    outcomes: list[Outcome] = []
    for player, banker, fifth in product(range(10), repeat=3):
        # Most coups do not use the sixth card, so their ten codes share one outcome.
        if (outcome := outcome_of(player, banker, fifth, 0, chart)).cards < 6:
            outcomes += [outcome] * 10
        else:
            outcomes += [outcome_of(player, banker, fifth, sixth, chart) for sixth in range(10)]
    return tuple(outcomes)


class Start(NamedTuple):
    """The facts about one hand's first two cards. Those that need an unknown suit are None."""

    pair: bool
    ranks: str
    suited: bool | None
    colour: str | None


def ranks_of(cards: Sequence[Card]) -> str:
    """Return the ranks from ace to king, like "Q K", so that their order does not matter."""
    return " ".join(sorted((card.rank for card in cards), key=RANKS.index))


@cache
def start_of(first: Card, second: Card) -> Start:
    pair, ranks = first.rank == second.rank, ranks_of((first, second))
    if first.suit is None or second.suit is None:
        return Start(pair, ranks, None, None)
    reds = (first.suit in "hd") + (second.suit in "hd")
    return Start(pair, ranks, first.suit == second.suit, ("black", "mixed", "red")[reds])


class Opening(NamedTuple):
    """The facts about the first four cards. The field names are conditions in a bet file."""

    pairs: int
    same_rank: bool
    player_pair: bool
    player_ranks: str
    player_suited: bool | None
    player_colour: str | None
    banker_pair: bool
    banker_ranks: str
    banker_suited: bool | None
    banker_colour: str | None


def opening_of(player: Start, banker: Start) -> Opening:
    same_rank = player.pair and player.ranks == banker.ranks
    return Opening(player.pair + banker.pair, same_rank, *player, *banker)


class Facts(NamedTuple):
    """Everything that a bet can ask about a finished coup.

    The fields of `outcome` and `opening` can also be read directly, as in `facts.winner`.
    """

    outcome: Outcome
    opening: Opening
    dealt: tuple[Card, ...]  # In shoe order.

    def __getattr__(self, fact: str) -> Any:
        return getattr(self.outcome if fact in Outcome._fields else self.opening, fact)


def facts_in(cards: tuple[Card, ...], chart: Chart) -> Facts:
    """Return the facts of `cards`, which must be exactly one finished coup in shoe order."""
    p1, b1, p2, b2, fifth, sixth, *_unused = [card.value for card in cards] + [0, 0]
    opening = opening_of(start_of(cards[0], cards[2]), start_of(cards[1], cards[3]))
    outcome = outcome_of(total_of((p1, p2)), total_of((b1, b2)), fifth, sixth, chart)
    return Facts(outcome, opening, cards)
