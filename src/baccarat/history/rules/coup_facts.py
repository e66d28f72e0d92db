"""Derive a coup's totals, winner and any wrong draw from its recorded hands.

A `Deal` is all that the drawing rules need to know of the cards. There are only 12,100 deals, so
the work is done once for each, under each chart.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from baccarat.game.cards import total_of
from baccarat.game.drawing import (
    CACHED_CHARTS,
    NATURALS,
    Chart,
    Decision,
    Side,
    decisions,
    winner_of,
)
from baccarat.game.outcomes import code_of
from baccarat.history.cells.cards import ANY_TEN, CARDS, VALUES, CardCodes

Hands: TypeAlias = tuple[CardCodes, CardCodes]
# Each hand's two-card total, then the value of each third card, or None.
Deal: TypeAlias = tuple[int, int, int | None, int | None]
HANDS = (Side.PLAYER, Side.BANKER)
# The total of any two cards, indexed by the cards.
_TWO_CARD_TOTALS = [[total_of((first, second)) for second in VALUES] for first in VALUES]
_DEALS = 10 * 10 * 11 * 11


class CoupFacts(NamedTuple):
    """What is known of a coup. Without cards, that is only the winner and perhaps the totals."""

    winner: Side
    player_total: int | None = None
    banker_total: int | None = None
    code: int | None = None  # The index in `outcome_table`, for cards that follow the rules.
    wrong_decision: Decision | None = None  # The first decision that the cards do not follow.
    deal: Deal | None = None
    # One deal that represents all the correct deals with the same totals and naturals. A row's
    # totals and winner are checked alike for all of them, so this makes a better cache key.
    typical_deal: Deal | None = None


def deal_of(player: CardCodes, banker: CardCodes) -> Deal | None:
    """Return the deal, or None unless each hand has two or three cards."""
    if not (1 < len(player) < 4 and 1 < len(banker) < 4):
        return None
    return (
        _TWO_CARD_TOTALS[player[0]][player[1]],
        _TWO_CARD_TOTALS[banker[0]][banker[1]],
        VALUES[player[2]] if len(player) > 2 else None,
        VALUES[banker[2]] if len(banker) > 2 else None,
    )


def _naturals(deal: Deal) -> tuple[bool, bool]:
    return deal[0] in NATURALS, deal[1] in NATURALS


@lru_cache(maxsize=CACHED_CHARTS)
def _typical_deals(_chart: Chart) -> dict[tuple[int, ...], Deal]:
    """Return a chart's typical deals so far, by their totals and naturals."""
    return {}


@lru_cache(maxsize=CACHED_CHARTS * _DEALS)
def facts_of_deal(deal: Deal, chart: Chart) -> CoupFacts:
    """Return the totals and winner of the cards as dealt, and the first wrong draw, if any."""
    player, banker, *thirds = deal
    rules_and_thirds = zip(decisions(player, banker, thirds[0], chart), thirds, strict=False)
    wrong = next(
        (rule for rule, third in rules_and_thirds if rule.draws != (third is not None)), None
    )
    totals = total_of((player, thirds[0] or 0)), total_of((banker, thirds[1] or 0))
    drawn = [value for value in thirds if value is not None]
    fifth, sixth = [*drawn, 0, 0][:2]  # A card that was not dealt counts as 0.
    code, ending = code_of(player, banker, fifth, sixth), (*totals, *_naturals(deal))
    typical = deal if wrong else _typical_deals(chart).setdefault(ending, deal)
    return CoupFacts(winner_of(*totals), *totals, code, wrong, deal, typical)


@lru_cache(maxsize=CACHED_CHARTS)
def facts_finder(chart: Chart) -> Callable[[CardCodes, CardCodes], CoupFacts | None]:
    """Return a function that gives the facts of two hands, and is fast enough for every row.

    It returns None where `deal_of` does.
    """
    # A cache indexed by Player's hand and then Banker's. A hand's index is its two-card total plus
    # 10 times its third card's value, or plus 100 if it has no third card.
    by_hands: list[list[CoupFacts | None]] = [[None] * 110 for _hand in range(110)]

    def facts_of_hands(player: CardCodes, banker: CardCodes) -> CoupFacts | None:
        match player:
            case first, second:
                by_banker = by_hands[_TWO_CARD_TOTALS[first][second] + 100]
            case first, second, third:
                by_banker = by_hands[_TWO_CARD_TOTALS[first][second] + 10 * VALUES[third]]
            case _:
                return None
        match banker:
            case first, second:
                index = _TWO_CARD_TOTALS[first][second] + 100
            case first, second, third:
                index = _TWO_CARD_TOTALS[first][second] + 10 * VALUES[third]
            case _:
                return None
        if by_banker[index] is None and (deal := deal_of(player, banker)):
            by_banker[index] = facts_of_deal(deal, chart)
        return by_banker[index]

    return facts_of_hands


def expected_cells(known: CoupFacts, deal: Deal | None) -> dict[str, object]:
    """Return what a column of each role should hold, as far as that is known."""
    found: dict[str, object] = {f"{side}_won": side is known.winner for side in Side}
    if deal:
        player, banker = _naturals(deal)
        found |= {"player_natural": player, "banker_natural": banker, "natural": player or banker}
    return found | {
        "winner": known.winner,
        "player_total": known.player_total,
        "banker_total": known.banker_total,
    }


def is_pair(cards: CardCodes) -> bool | None:
    """Return whether the first two cards have one rank. Return None if the record cannot tell."""
    if len(cards) < 2 or cards[0] == cards[1] == ANY_TEN:
        return None
    return CARDS[cards[0]].rank == CARDS[cards[1]].rank


def cards_needed(cards: CardCodes, chart: Chart) -> tuple[int, int]:
    """Return how many cards the rules give each hand, from at least four in shoe order."""
    totals = _TWO_CARD_TOTALS[cards[0]][cards[2]], _TWO_CARD_TOTALS[cards[1]][cards[3]]
    fifth = VALUES[cards[4]] if len(cards) > 4 else None
    draws = [rule.draws for rule in decisions(*totals, fifth, chart)]
    return 2 + draws[0], 2 + any(draws[1:])


def split_order(cards: CardCodes, chart: Chart) -> Hands:
    """Deal cards in shoe order into two hands, keeping any that the rules do not call for.

    Such cards go to Banker. The exception is six cards where Banker should stand: then each hand
    gets three.
    """
    if len(cards) <= 4:
        return cards[0::2], cards[1::2]
    player, banker = cards_needed(cards, chart)
    if len(cards) > 5:
        player = 3 if banker == 2 else player
    return cards[0:4:2] + cards[4 : player + 2], cards[1:4:2] + cards[player + 2 :]


def in_shoe_order(hands: Hands) -> CardCodes:
    """Return the cards of two hands, each of at least two cards, in the order they were dealt."""
    player, banker = hands
    return player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]


def same_cards(one: CardCodes, other: CardCodes) -> bool:
    """Return whether two hands agree in as much as both record, be that values, ranks or suits."""

    def same(a: int, b: int) -> bool:
        if ANY_TEN in (a, b):
            return VALUES[a] == VALUES[b]
        return a == b if CARDS[a].suit and CARDS[b].suit else CARDS[a].rank == CARDS[b].rank

    return len(one) == len(other) and all(map(same, one, other))
