"""Turns insurance into bets that are made on every coup, so that the kernel needs no other kind."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from itertools import product

from baccarat.game.bets import Bet, Payline


def _paylines_on(starts: Collection[tuple[int, int]], pays: Fraction) -> tuple[Payline, ...]:
    """Return paylines that hold on exactly these pairs of Player's and Banker's starting totals."""
    lines = []
    for banker in range(10):
        if players := tuple(player for player in range(10) if (player, banker) in starts):
            lines.append(Payline((("player_start", players), ("banker_start", (banker,))), pays))
    return tuple(lines)


def on_every_coup(bet: Bet) -> Bet:
    """Return a bet that nets the same as `bet` where that is offered, and nothing elsewhere."""
    if not bet.offered:
        return bet
    withheld = set(product(range(10), range(10))) - set(bet.offered)
    # These lines pay the fee back, so that their net is zero.
    return replace(bet, lines=(*_paylines_on(withheld, bet.fee), *bet.lines), offered=())


def offer_counter(bet: Bet) -> Bet:
    """Return an imaginary bet that wins one whenever `bet` is offered, and otherwise pushes."""
    return Bet(bet.name, (*_paylines_on(bet.offered, Fraction(1)), Payline((), Fraction(0))))
