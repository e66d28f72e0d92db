"""Validates a system's bets and amounts, and converts them to the integers that the kernel uses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, lcm
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, BetSource, nets_per_stake, worst_loss
from baccarat.game.money import Amount, from_cents, parse_amount, payout_terms, to_cents
from baccarat.game.support import Feature, require_support
from baccarat.game.table import Table, check_stake
from baccarat.game.table_bets import as_bet_list, named_bets
from baccarat.i18n import _, money, quoted
from baccarat.odds.compiled_bet import compile_bet
from baccarat.simulation.trips.bettor import BettorOptions
from baccarat.simulation.trips.staking import System, SystemSource, compile_system, load_system
from baccarat.simulation.trips.trip_state import FLAG_BITS, LOST, WON, Terms

MOST_COUPS = 1_000_000
# The bets to make after a Player win and after a Banker win.
MOVING_BETS = {"follow": ("player", "banker"), "oppose": ("banker", "player")}
NO_BET = 0  # The result of a moving spot while there is no winner yet to follow or oppose.
_MOST_CENTS = 2**62  # The kernel counts cents in signed 64-bit integers.
Spot: TypeAlias = tuple[Bet, ...]  # One bet, or the two of `MOVING_BETS`.


class Amounts(NamedTuple):
    """The amounts of money as the user gave them, before they are validated."""

    bankroll: Amount
    unit: Amount
    max_stake: Amount | None
    goal: Amount | None
    stop_loss: Amount | None


@dataclass(frozen=True, slots=True)
class TripSetup:
    """Everything that is needed to play a trip."""

    system: System
    table: Table
    names: tuple[str, ...]  # The name of each spot.
    spots: tuple[Spot, ...]
    terms: Terms
    limits: Array  # As in `TripState`.

    @property
    def bets(self) -> list[Bet]:
        return [bet for spot in self.spots for bet in spot]

    @property
    def options(self) -> BettorOptions:
        even = self.terms.risk == self.terms.per == 1 and bool((self.limits[:, 2] == 1).all())
        return BettorOptions(len(self.spots), len(self.bets) > len(self.spots), even)

    def with_length(self, coups: int) -> "TripSetup":
        """Return the setup for trips of `coups` coups. Raise if their money could overflow."""
        terms = self.terms._replace(coups=coups)
        _check_overflow(self.table, self.spots, terms)
        return replace(self, terms=terms)

    def paylines(self) -> tuple[Array, list[Array]]:
        """Return `TripState.pays`, and for each bet an array with the result of each line."""
        # Row 0 is for `NO_BET`. Its stakes are added to an extra bet, which is not reported.
        pays, results = [(1, 1, 1, 1, len(self.bets))], []
        for number, bet in enumerate(self.bets):
            commissions, by_line = [*(line.commission for line in bet.lines), False], []
            for net, commission in zip(nets_per_stake(bet), commissions, strict=True):
                by_line.append(len(pays) << FLAG_BITS | (WON if net > 0 else LOST if net else 0))
                pays.append((*payout_terms(net, commission, self.table.rounding), number))
            results.append(np.array(by_line, np.uint32))
        return np.array(pays, np.int64), results


def set_up_trips(
    system: SystemSource,
    bet: BetSource | Iterable[BetSource],
    table: Table,
    amounts: Amounts,
    all_in: bool,
) -> TripSetup:
    """Load a system and validate its bets and amounts. Call `with_length` on the result."""
    chosen = load_system(system, bets_given=bet != "banker")
    compiled_system, name = compile_system(chosen), quoted(chosen.name)
    given = as_bet_list(cast("Iterable[BetSource]", bet))
    spots = _spots(compiled_system.bets or given, table)
    if compiled_system.bets and bet != "banker" and _spots(given, table) != spots:
        message = _("The system {name} chooses its own bets: {bets}. Give it no others.")
        raise BaccaratError(message.format(name=name, bets=", ".join(spots)), bet)
    if compiled_system.stakes not in (0, len(spots)):
        message = _(
            "The system {name} must return one stake for each bet. Stakes: {stakes}. Bets: {bets}."
        )
        raise BaccaratError(
            message.format(name=name, stakes=compiled_system.stakes, bets=len(spots)), bet
        )
    spot_bets = tuple(spots.values())
    require_support(table.printed, (one for spot in spot_bets for one in spot), {Feature.PRINTED})
    terms, limits = _terms(table, spot_bets, bool(compiled_system.stakes), amounts, bool(all_in))
    return TripSetup(chosen, table, tuple(spots), spot_bets, terms, limits)


def _spots(sources: Iterable[BetSource], table: Table) -> dict[str, Spot]:
    spots: dict[str, Spot] = {}
    fixed: list[BetSource] = []
    for source in sources:
        if isinstance(source, str) and (name := source.lower()) in MOVING_BETS:
            spots[name] = tuple(table.bets[side] for side in MOVING_BETS[name])
            if not all(compile_bet(one, table.chart).by_code for one in spots[name]):
                message = _("To follow or oppose, Player and Banker must be bets on totals.")
                raise BaccaratError(message, source)
        else:
            fixed.append(source)
            spots |= {name: (bet,) for name, bet in named_bets(fixed, table).items()}
    if not spots:
        raise BaccaratError(_("A system needs at least one bet."), sources)
    return spots


def _limits(
    table: Table, spot: Spot, max_stake: Amount | None, separate_stakes: bool
) -> tuple[int, int]:
    """Return the smallest and the largest stake on a spot, in cents."""
    lows, highs = zip(*(table.limits(bet.name) for bet in spot), strict=True)
    if max_stake is not None:
        # With separate stakes, a `max_stake` above a side bet's own maximum is not an error.
        most = min(parse_amount(max_stake), *highs) if separate_stakes else max_stake
        highs = tuple(check_stake(table, most, bet.name) for bet in spot)
    return to_cents(max(lows)), to_cents(min(highs))


def _terms(
    table: Table, spots: Sequence[Spot], separate_stakes: bool, given: Amounts, all_in: bool
) -> tuple[Terms, Array]:
    """Return the trip's terms and the limits of each spot.

    If the system returns `separate_stakes`, each must fit only its own spot's limits. Otherwise one
    stake goes on every spot, and must fit the limits of them all.
    """
    start = to_cents(parse_amount(given.bankroll))
    for bet in (bet for spot in spots[: 1 if separate_stakes else None] for bet in spot):
        unit = to_cents(check_stake(table, given.unit, bet.name))
    lows, highs = zip(
        *(_limits(table, s, given.max_stake, separate_stakes) for s in spots), strict=True
    )
    losses = [max(map(worst_loss, spot)) for spot in spots]
    if sum(loss.denominator > 1 for loss in losses) > 1:
        # Each loss is rounded up separately, so fractional ones could add up to more than their
        # exact sum. Reserve a whole number of stakes for each.
        losses = [Fraction(ceil(loss)) for loss in losses]
    per = lcm(*(loss.denominator for loss in losses))
    risks = [int(loss * per) for loss in losses]
    if separate_stakes:  # The trip is ruined when it cannot afford even the cheapest bet.
        least, risk = min(zip(lows, risks, strict=True), key=lambda ends: ends[0] * ends[1])
        most = max(highs)
    else:
        least, most, risk = max(lows), min(highs), sum(risks)
    goal, floor = _stops(given, start, unit, most)
    terms = Terms(start, unit, least, most, goal, floor, 0, all_in, risk, per)
    return terms, np.array(list(zip(lows, highs, risks, strict=True)), np.int64)


def _stops(given: Amounts, start: int, unit: int, most: int) -> tuple[int, int]:
    """Check that the amounts are consistent, and return the two balances that end a trip.

    With no goal or no stop-loss, that balance is one that cannot be reached.
    """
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


def _check_overflow(table: Table, spots: Sequence[Spot], terms: Terms) -> None:
    """Raise if a payout or a balance could overflow the kernel's integers."""
    most, largest_product, swing = terms.maximum, 0, 0
    for spot in spots:
        wins = [most]
        for line in (line for bet in spot for line in bet.lines):
            numerator, _bias, step, unit = payout_terms(line.pays, line.commission, table.rounding)
            wins.append(int(most * (abs(line.pays) + 1)) + abs(unit))
            largest_product = max(largest_product, most * abs(numerator) + step)
        swing += max(wins)
    if max(largest_product, (terms.bankroll + swing * terms.coups) * terms.per) > _MOST_CENTS:
        message = _("These stakes could win more than can be counted. Lower the largest stake.")
        raise BaccaratError(message, from_cents(most))
