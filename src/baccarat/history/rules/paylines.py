"""Find the payline that decides a bet, from as much of a coup as is known.

A payline is returned as its index in `bet.lines`. A `Start` describes a hand's first two cards.
"""

from collections.abc import Callable
from functools import lru_cache

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, deciding_line, facts_used
from baccarat.game.cards import Card
from baccarat.game.drawing import Chart, Side
from baccarat.game.outcomes import Start, facts_in, opening_of, outcome_table, start_of
from baccarat.history.cells.cards import ANY_TEN, CARDS
from baccarat.history.rules.coup_facts import Hands, in_shoe_order
from baccarat.odds.compiled_bet import compile_bet


def start_seen_by(bet: Bet) -> Callable[[Card, Card], Start]:
    """Return a function that gives two cards' `Start`, without the facts that the bet ignores.

    That leaves few different starts, so results can be cached by them.
    """
    used = {fact.rpartition("_")[2] for fact in facts_used(bet)}

    def seen(first: Card, second: Card) -> Start:
        start = start_of(first, second)
        return Start(
            start.pair,
            start.ranks if "ranks" in used or (start.pair and "rank" in used) else "",
            start.suited if "suited" in used else None,
            start.colour if "colour" in used else None,
        )

    return seen


def line_of_starts(bet: Bet, player: Start, banker: Start) -> int | None:
    """Return the payline for these starts, or None if it depends on an unknown suit."""
    try:
        return deciding_line(bet, opening_of(player, banker))
    except BaccaratError:
        return None


def line_of_hands(bet: Bet, hands: Hands, chart: Chart) -> int | None:
    """Return the payline for correctly dealt hands, or None if a needed rank or suit is unknown."""
    order = in_shoe_order(hands)
    if ANY_TEN in order and compile_bet(bet, chart).detail != "values":
        return None
    try:
        return deciding_line(bet, facts_in(tuple([CARDS[card] for card in order]), chart))
    except BaccaratError:
        return None


@lru_cache(maxsize=4096)
def line_without_cards(
    bet: Bet, chart: Chart, winner: Side, player: int | None, banker: int | None
) -> int | None:
    """Return the payline if all coups with this winner and these totals share it, or None."""
    if not (by_code := compile_bet(bet, chart).by_code):
        return None
    lines = {
        line
        for outcome, line in zip(outcome_table(chart), by_code, strict=True)
        if outcome.winner is winner
        and player in (None, outcome.player_total)
        and banker in (None, outcome.banker_total)
    }
    return lines.pop() if len(lines) == 1 else None
