"""A system with its bets and terms, checked and put into numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, lcm
from os import PathLike
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, BetSource, nets_per_stake, worst_loss
from baccarat.game.money import Amount, from_cents, parse_amount, payout_terms, to_cents
from baccarat.game.table import Table, check_stake
from baccarat.game.table_bets import as_bet_list, named_bets
from baccarat.i18n import _, money, quoted
from baccarat.odds.compiled_bet import compile_bet
from baccarat.simulation.trips.bettor import BettorOptions
from baccarat.simulation.trips.staking import System, compile_system, load_system
from baccarat.simulation.trips.trip_state import LOST, STATUS_BITS, WON, Terms

MOST_COUPS = 1_000_000
# The bets to make after a Player win and after a Banker win.
MOVING_BETS = {"follow": ("player", "banker"), "oppose": ("banker", "player")}
NO_BET = 0  # The result until there is a winner to follow or oppose.
_ROOM = 2**62  # The kernel counts cents in 64 bits.
Spot: TypeAlias = tuple[Bet, ...]  # One bet, or the two of `MOVING_BETS`.


class Amounts(NamedTuple):
    """As the user gave them."""

    bankroll: Amount
    unit: Amount
    max_stake: Amount | None
    goal: Amount | None
    stop_loss: Amount | None


@dataclass(frozen=True, slots=True)
class TripSetup:
    system: System
    table: Table
    names: tuple[str, ...]  # Of the spots.
    spots: tuple[Spot, ...]
    terms: Terms
    limits: Array

    @property
    def bets(self) -> list[Bet]:
        return [bet for spot in self.spots for bet in spot]

    @property
    def options(self) -> BettorOptions:
        even = self.terms.risk == self.terms.per == 1 and bool((self.limits[:, 2] == 1).all())
        return BettorOptions(len(self.spots), len(self.bets) > len(self.spots), even)

    def with_length(self, coups: int) -> "TripSetup":
        """For trips of this length, if their money can be counted."""
        terms = self.terms._replace(coups=coups)
        _check_room(self.table, self.spots, terms)
        return replace(self, terms=terms)

    def paylines(self) -> tuple[Array, list[Array]]:
        """`TripState.pays`, and each bet's result by payline."""
        pays, results = [(1, 1, 1, 1, len(self.bets))], []
        for number, bet in enumerate(self.bets):
            commissions, by_line = [*(line.commission for line in bet.lines), False], []
            for net, commission in zip(nets_per_stake(bet), commissions, strict=True):
                by_line.append(len(pays) << STATUS_BITS | (WON if net > 0 else LOST if net else 0))
                pays.append((*payout_terms(net, commission, self.table.rounding), number))
            results.append(np.array(by_line, np.uint32))
        return np.array(pays, np.int64), results


def set_up_trips(
    system: str | PathLike[str],
    bet: BetSource | Iterable[BetSource],
    table: Table,
    amounts: Amounts,
    all_in: bool,
) -> TripSetup:
    """Its trips have no length yet: see `TripSetup.with_length`."""
    chosen = load_system(system)
    staking, name = compile_system(chosen), quoted(chosen.name)
    given = as_bet_list(cast("Iterable[BetSource]", bet))
    spots = _spots(staking.bets or given, table)
    if staking.bets and bet != "banker" and _spots(given, table) != spots:
        message = _("The system {name} chooses its own bets: {bets}. Give it no others.")
        raise BaccaratError(message.format(name=name, bets=", ".join(spots)), bet)
    if staking.stakes not in (0, len(spots)):
        message = _(
            "The system {name} must return one stake for each bet. Stakes: {stakes}. Bets: {bets}."
        )
        raise BaccaratError(message.format(name=name, stakes=staking.stakes, bets=len(spots)), bet)
    layout = tuple(spots.values())
    terms, limits = _terms(table, layout, bool(staking.stakes), amounts, bool(all_in))
    return TripSetup(chosen, table, tuple(spots), layout, terms, limits)


def _spots(sources: Iterable[BetSource], table: Table) -> dict[str, Spot]:
    spots: dict[str, Spot] = {}
    fixed: list[BetSource] = []
    for source in sources:
        if isinstance(source, str) and (name := source.lower()) in MOVING_BETS:
            spots[name] = tuple(table.bets[side] for side in MOVING_BETS[name])
            if not all(compile_bet(one).by_code for one in spots[name]):
                message = _("To follow or oppose, Player and Banker must be bets on totals.")
                raise BaccaratError(message, source)
        else:
            fixed.append(source)
            spots |= {name: (bet,) for name, bet in named_bets(fixed, table).items()}
    if not spots:
        raise BaccaratError(_("A system needs at least one bet."), sources)
    return spots


def _limits(table: Table, spot: Spot, max_stake: Amount | None, apart: bool) -> tuple[int, int]:
    lows, highs = zip(*(table.limits(bet.name) for bet in spot), strict=True)
    if max_stake is not None:
        # Among separate stakes, a side bet's lower maximum is no reason to refuse it.
        most = min(parse_amount(max_stake), *highs) if apart else max_stake
        highs = tuple(check_stake(table, most, bet.name) for bet in spot)
    return to_cents(max(lows)), to_cents(min(highs))


def _terms(
    table: Table, spots: Sequence[Spot], apart: bool, given: Amounts, all_in: bool
) -> tuple[Terms, Array]:
    """Stakes that are `apart` have their own limits. One stake on every spot must fit them all."""
    start = to_cents(parse_amount(given.bankroll))
    for bet in (bet for spot in spots[: 1 if apart else None] for bet in spot):
        unit = to_cents(check_stake(table, given.unit, bet.name))
    lows, highs = zip(*(_limits(table, s, given.max_stake, apart) for s in spots), strict=True)
    losses = [max(map(worst_loss, spot)) for spot in spots]
    if sum(loss.denominator > 1 for loss in losses) > 1:
        losses = [Fraction(ceil(loss)) for loss in losses]  # Each loss is rounded up on its own.
    per = lcm(*(loss.denominator for loss in losses))
    risks = [int(loss * per) for loss in losses]
    if apart:  # Ruin is certain when not even the cheapest bet can be made.
        least, risk = min(zip(lows, risks, strict=True), key=lambda ends: ends[0] * ends[1])
        most = max(highs)
    else:
        least, most, risk = max(lows), min(highs), sum(risks)
    goal, floor = _stops(given, start, unit, most)
    terms = Terms(start, unit, least, most, goal, floor, 0, all_in, risk, per)
    return terms, np.array(list(zip(lows, highs, risks, strict=True)), np.int64)


def _stops(given: Amounts, start: int, unit: int, most: int) -> tuple[int, int]:
    """The balances at which a trip ends, once the amounts are seen to fit together."""
    goal = 2**63 - 1 if given.goal is None else to_cents(parse_amount(given.goal))
    floor = None if given.stop_loss is None else start - to_cents(parse_amount(given.stop_loss))
    amounts = {"unit": unit, "bankroll": start, "most": most}
    shown = {name: money(from_cents(cents)) for name, cents in amounts.items()}
    if unit > start:
        message = _("The unit, {unit}, is above the bankroll, {bankroll}.", **shown)
        raise BaccaratError(message, given.unit)
    if unit > most:
        message = _("The unit, {unit}, is above the largest stake, {most}.", **shown)
        raise BaccaratError(message, given.unit)
    if goal <= start:
        message = _("The goal is the balance to stop at, so it must be above {bankroll}.", **shown)
        raise BaccaratError(message, given.goal)
    if floor is not None and floor < 0:
        message = _("The stop-loss is the loss to stop at, so it cannot be above {bankroll}.")
        raise BaccaratError(message.format(**shown), given.stop_loss)
    return goal, -1 if floor is None else floor


def _check_room(table: Table, spots: Sequence[Spot], terms: Terms) -> None:
    most, largest_product, swing = terms.maximum, 0, 0
    for spot in spots:
        wins = [most]
        for line in (line for bet in spot for line in bet.lines):
            numerator, _bias, step, unit = payout_terms(line.pays, line.commission, table.rounding)
            wins.append(int(most * (abs(line.pays) + 1)) + abs(unit))
            largest_product = max(largest_product, most * abs(numerator) + step)
        swing += max(wins)
    if max(largest_product, (terms.bankroll + swing * terms.coups) * terms.per) > _ROOM:
        message = _("These stakes could win more than can be counted. Lower the largest stake.")
        raise BaccaratError(message, from_cents(most))
