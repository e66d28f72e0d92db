"""Work out what a stake wins, from as much of a coup as is known."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeAlias

from baccarat.game.bets import Bet
from baccarat.game.money import Rounding, payout_terms, win_in_cents
from baccarat.game.outcomes import outcome_table
from baccarat.game.table import status_of
from baccarat.history.cells.cards import ANY_TEN, CARDS
from baccarat.history.rules.coup_facts import CoupFacts, Hands
from baccarat.history.rules.paylines import (
    line_of_hands,
    line_of_starts,
    line_without_cards,
    start_seen_by,
)
from baccarat.odds.compiled_bet import compile_bet


class Settler:
    """Settles one bet, with one table's rounding."""

    def __init__(self, bet: Bet, rounding: Rounding) -> None:
        self.bet, self.by_code = bet, compile_bet(bet).by_code
        self._terms = [payout_terms(line.pays, line.commission, rounding) for line in bet.lines]
        self._pairs, seen = compile_bet(bet).pairs, start_seen_by(bet)
        self._start = cache(lambda first, second: seen(CARDS[first], CARDS[second]))
        self._of_starts = lru_cache(maxsize=4096)(partial(line_of_starts, bet))
        self._without_cards = cache(
            lambda known: line_without_cards(
                bet, known.winner, known.player_total, known.banker_total
            )
        )

    def line(self, hands: Hands, known: CoupFacts) -> int | None:
        """Return the index of the deciding payline, or None if too little is recorded to tell."""
        if known.code is None:
            return self._without_cards(known)
        if self.by_code:
            return self.by_code[known.code]
        if not self._pairs:
            return line_of_hands(self.bet, hands)
        if ANY_TEN in hands[0][:2] + hands[1][:2]:
            return None
        return self._of_starts(self._start(*hands[0][:2]), self._start(*hands[1][:2]))

    def net(self, stake: int, line: int) -> int:
        """Return the cents that a stake wins on this payline, or minus the stake if it loses."""
        return win_in_cents(stake, *self._terms[line]) if 0 <= line < len(self._terms) else -stake


settler_of = lru_cache(maxsize=256)(Settler)
Paylines: TypeAlias = tuple[int | None, ...]  # One for each stake, or None if it cannot be told.
PaylineFinder: TypeAlias = Callable[[Hands, CoupFacts], Paylines]


@lru_cache(maxsize=64)
def payline_finder(settlers: tuple[Settler, ...]) -> PaylineFinder:
    """Return a function that finds the paylines of all these bets for a coup.

    If every bet depends only on the coup's code, the answer is cached for each code.
    """
    decided: list[Paylines | None] = [None] * len(outcome_table())
    shared: dict[Paylines, Paylines] = {}
    by_code = all(settler.by_code for settler in settlers)

    def lines(hands: Hands, known: CoupFacts) -> Paylines:
        if not by_code or (code := known.code) is None:
            return tuple([settler.line(hands, known) for settler in settlers])
        if (found := decided[code]) is None:
            found = tuple([settler.by_code[code] for settler in settlers])
            found = decided[code] = shared.setdefault(found, found)
        return found

    return lines


class SettledStake(NamedTuple):
    """A stake with its payline and its net win. Amounts are in cents."""

    bet: Bet
    line: int
    stake: int
    net: int

    def paid(self, role: str) -> int:
        """Return the amount that a column of this role ("net", "returned" or "won") should show."""
        return {"returned": self.net + self.stake, "won": max(self.net, 0)}.get(role, self.net)

    @property
    def status(self) -> str:
        return status_of(compile_bet(self.bet).returns[self.line])
