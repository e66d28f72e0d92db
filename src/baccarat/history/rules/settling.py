"""Work out what a stake wins, from as much of a coup as is known."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import prod
from typing import NamedTuple, TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, Payline, is_multiplied, is_offered, multiplied_pays
from baccarat.game.groups import positions_of
from baccarat.game.money import payout_terms, win_in_cents
from baccarat.game.multipliers import Drawn, matching_multipliers
from baccarat.game.outcomes import CODES, outcome_as_dealt
from baccarat.game.settlement import fee_in_cents, net_in_cents, status_of
from baccarat.game.support import PLAYABLE, Feature, require_support
from baccarat.game.table import Table, why_bet_does_not_fit
from baccarat.history.cells.cards import ANY_TEN, CARDS
from baccarat.history.rules.coup_facts import CoupFacts, Hands, in_shoe_order
from baccarat.history.rules.paylines import (
    line_of_hands,
    line_of_starts,
    line_without_cards,
    start_seen_by,
)
from baccarat.odds.compiled_bet import compile_bet

# This stands in the place of a payline, for insurance on a coup that does not offer it.
NOT_OFFERED = -1
_SUPPORTED = PLAYABLE | {Feature.INSURANCE}


def _why_not_settled(bet: Bet, table: Table) -> str | None:
    try:
        require_support(table.printed, [bet], _SUPPORTED)
    except BaccaratError as refusal:
        return str(refusal)
    return why_bet_does_not_fit(table, bet)


def _payline(bet: Bet, line: int) -> Payline | None:
    return bet.lines[line] if 0 <= line < len(bet.lines) else None


class SettledStake(NamedTuple):
    """A stake with its payline and its net win, which includes any fee. Amounts are in cents."""

    bet: Bet
    line: int
    stake: int
    net: int
    multiplier: int

    @property
    def fee(self) -> int:
        return fee_in_cents(self.bet, self.stake)

    def paid(self, role: str) -> int:
        """Return the amount that a column of this role ("net", "returned" or "won") should show.

        A fee is paid with the stake, so it is not taken off what is returned or won.
        """
        if role == "returned":
            return self.net + self.fee + self.stake
        return max(self.net + self.fee, 0) if role == "won" else self.net

    @property
    def pays(self) -> Fraction:
        """Return the payline's pay with the multiplier and without the fee, or -1 on a loss."""
        payline = _payline(self.bet, self.line)
        return multiplied_pays(payline, self.multiplier) if payline else Fraction(-1)

    @property
    def status(self) -> str:
        return status_of(self.pays)


class Settler:
    """Settles one bet, with one table's chart and rounding.

    A bet that is not `supported` at the table, such as a streak, never has a payline.
    """

    def __init__(self, bet: Bet, table: Table) -> None:
        self.bet, self._table = bet, table
        self.supported = not _why_not_settled(bet, table)
        self.is_multiplied = self.supported and is_multiplied(bet)
        compiled = compile_bet(bet, table.chart) if self.supported else None
        self.by_code = compiled.by_code if compiled and not bet.offered else ()
        self._terms = [
            payout_terms(line.pays, line.commission, table.rounding) for line in bet.lines
        ]
        self._pairs, seen = compiled and compiled.pairs, start_seen_by(bet)
        self._start = cache(lambda first, second: seen(CARDS[first], CARDS[second]))
        self._of_starts = lru_cache(maxsize=4096)(partial(line_of_starts, bet))
        self._without_cards = cache(
            lambda known: line_without_cards(
                bet, table.chart, known.winner, known.player_total, known.banker_total
            )
        )

    def refusal(self) -> str | None:
        """Return why the bet is not `supported`, in the current language."""
        return _why_not_settled(self.bet, self._table)

    def line(self, hands: Hands, known: CoupFacts) -> int | None:
        """Return the index of the deciding payline, or None if too little is recorded to tell."""
        # Only the cards can show that insurance was offered.
        if not self.supported or (self.bet.offered and not known.deal):
            return None
        if known.deal and not is_offered(self.bet, *known.deal[:2]):
            return NOT_OFFERED
        if known.code is None:
            return self._without_cards(known)
        if self.by_code:
            return self.by_code[known.code]
        if not self._pairs:
            return line_of_hands(self.bet, hands, self._table.chart)
        if ANY_TEN in hands[0][:2] + hands[1][:2]:
            return None
        return self._of_starts(self._start(*hands[0][:2]), self._start(*hands[1][:2]))

    def multiplier(
        self, line: int | None, hands: Hands, known: CoupFacts, drawn: Drawn | None
    ) -> int | None:
        """Return what this payline's win is multiplied by, or None if too little is recorded."""
        payline = None if line is None else _payline(self.bet, line)
        if payline is None or payline.multiplied_by is None or drawn == ():
            return 1
        if drawn is None or known.deal is None:
            return None
        (positions,) = positions_of(payline.multiplied_by, outcome_as_dealt(*known.deal))
        order = in_shoe_order(hands)
        cards = [order[position] for position in positions]
        if ANY_TEN in cards and any(card.value == 0 for card, _value in drawn):
            return None
        try:
            matching = matching_multipliers(drawn, [CARDS[card] for card in cards])
        except BaccaratError:
            return None  # A card that has no suit in the file may be one of those that were drawn.
        return prod(value for _card, value in matching)

    def settle(self, stake: int, line: int, multiplier: int = 1) -> SettledStake:
        """Settle a stake in cents on this payline."""
        bet = self.bet
        if bet.fee or multiplier > 1:
            net = net_in_cents(self._table.rounding, bet, _payline(bet, line), stake, multiplier)
        else:  # This gives the same, and is faster because the terms are worked out already.
            net = win_in_cents(stake, *self._terms[line]) if line < len(self._terms) else -stake
        return SettledStake(bet, line, stake, net, multiplier)


settler_of = lru_cache(maxsize=256)(Settler)
Paylines: TypeAlias = tuple[int | None, ...]  # One for each stake, or None if it cannot be told.
# What the win of each stake is multiplied by, or None if that cannot be told.
AppliedMultipliers: TypeAlias = tuple[int | None, ...]
PaylineFinder: TypeAlias = Callable[[Hands, CoupFacts], Paylines]


@lru_cache(maxsize=64)
def payline_finder(settlers: tuple[Settler, ...]) -> PaylineFinder:
    """Return a function that finds the paylines of all these bets for a coup.

    If every bet depends only on the coup's code, the answer is cached for each code.
    """
    decided: list[Paylines | None] = [None] * CODES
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
