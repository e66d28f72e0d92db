"""A betting system, tried over many trips."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from os import PathLike

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import BaccaratError, detailed, whole_number
from baccarat.game.bets import Bet, BetSource, worst_loss
from baccarat.game.files.bets import named_bet
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import Amount, from_cents, parse_amount, payout_terms, to_cents
from baccarat.game.table import Table, check_stake
from baccarat.i18n import _, money, quoted
from baccarat.odds import analyse
from baccarat.odds.compiled_bet import compile_bet
from baccarat.presentation.data import Json, Rows, plain
from baccarat.simulation.engine.estimates import Estimate, mean, proportion, ratio
from baccarat.simulation.engine.runner import MOST_UNITS, Progress, Runner, seed_or_new
from baccarat.simulation.trips.bettor import AT_GOAL, RUINED, Terms
from baccarat.simulation.trips.kernel import Trips, TripsJob, checkpoints
from baccarat.simulation.trips.spread import Spread
from baccarat.simulation.trips.staking import compile_system, load_system

MOST_COUPS = 1_000_000
PERCENTS = (1, 5, 25, 50, 75, 95, 99)
# The bets to make after a Player win and after a Banker win.
MOVING_BETS = {"follow": ("player", "banker"), "oppose": ("banker", "player")}
_ROOM = 2**62  # The kernel counts cents in 64 bits.


@dataclass(frozen=True, slots=True)
class SystemResult:
    """`coups` is the number dealt in all trips, and `percentiles` are of a trip's net."""

    system: str
    seed: int
    trips: int
    coups: int
    ruin_probability: Estimate[float]
    goal_probability: Estimate[float]
    ahead_probability: Estimate[float]
    mean_net: Estimate[Decimal]
    mean_wagered: Estimate[Decimal]
    loss_per_unit: Estimate[float] | None  # None, like the edge, if nothing was wagered.
    house_edge: Fraction | None
    percentiles: Mapping[int, Decimal]
    seconds: float
    partial: bool
    _checkpoints: Array = field(repr=False, compare=False)
    _paths: Array = field(repr=False, compare=False)

    def to_dict(self) -> Json:
        """What `baccarat system --json` prints."""
        from baccarat.simulation.trips.output import system_data

        return plain(system_data(self))

    def to_rows(self) -> Rows:
        """One row, so that systems can be put side by side."""
        from baccarat.simulation.trips.output import system_rows

        return system_rows(self)

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw the spread of bankrolls over time, as PNG, SVG or PDF."""
        from baccarat.simulation.trips.plot import plot_bankrolls

        plot_bankrolls(self, path)


def run_system(
    system: str | PathLike[str],
    bet: BetSource = "banker",
    *,
    bankroll: Amount = 1000,
    unit: Amount = 10,
    max_stake: Amount | None = None,
    goal: Amount | None = None,
    coups: int = 200,
    trips: int = 100_000,
    all_in: bool = False,
    table: TableSource = "standard",
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> SystemResult:
    """Play `trips` of at most `coups` coups each. `bet` may also be "follow" or "oppose".

    A trip ends at the balance `goal`, or in ruin when it cannot afford the next stake. With
    `all_in` it stakes what is left instead.
    """
    trips = whole_number(trips, "trips", 1, MOST_UNITS)
    coups = whole_number(coups, "coups", 1, MOST_COUPS)
    rules, runner, seed = load_table(table), Runner(workers, scheduler, progress), seed_or_new(seed)
    bets = _bets(bet, rules)
    terms = _terms(rules, bets, bankroll, unit, max_stake, goal, coups, all_in)
    chosen = load_system(system)
    compile_system(chosen)
    totals = _Totals(chosen.name, terms.bankroll, len(bets))
    finish = runner.run(TripsJob(chosen, rules, bets, terms, seed), trips, totals.add)

    count, wagered = totals.trips, sum(totals.wagered)
    (net_squared, crossed), (_crossed, wagered_squared) = totals.products
    edges = [analyse([bet], table=rules).bets[bet.name].house_edge for bet in bets]
    expected_loss = sum((e * w for e, w in zip(edges, totals.wagered, strict=True)), Fraction(0))
    loss = wagered and ratio(count, -totals.net, wagered, net_squared, -crossed, wagered_squared)
    result = SystemResult(
        system=chosen.name,
        seed=seed,
        trips=count,
        coups=totals.coups,
        ruin_probability=proportion(totals.ruined, count),
        goal_probability=proportion(totals.at_goal, count),
        ahead_probability=proportion(totals.ahead, count),
        mean_net=_mean_money(count, totals.net, net_squared),
        mean_wagered=_mean_money(count, wagered, wagered_squared),
        loss_per_unit=loss or None,
        house_edge=expected_loss / wagered if wagered else None,
        percentiles={p: from_cents(net) for p, net in totals.spread.percentiles(PERCENTS).items()},
        seconds=finish.seconds,
        partial=finish.partial,
        _checkpoints=checkpoints(coups),
        _paths=np.concatenate(totals.paths),
    )
    return runner.deliver(result)


def _bets(bet: BetSource, table: Table) -> list[Bet]:
    if not isinstance(bet, str) or bet.lower() not in MOVING_BETS:
        return [named_bet(bet, table)[1]]
    bets = [table.bets[name] for name in MOVING_BETS[bet.lower()]]
    if not all(compile_bet(one).by_code for one in bets):
        raise BaccaratError(
            _("To follow or oppose, Player and Banker must be bets on totals."), bet
        )
    return bets


def _terms(
    table: Table,
    bets: list[Bet],
    bankroll: Amount,
    unit: Amount,
    max_stake: Amount | None,
    goal: Amount | None,
    coups: int,
    all_in: bool,
) -> Terms:
    start, base = parse_amount(bankroll), max(check_stake(table, unit, bet.name) for bet in bets)
    lows, highs = zip(*(table.limits(bet.name) for bet in bets), strict=True)
    most = min(
        highs if max_stake is None else (check_stake(table, max_stake, b.name) for b in bets)
    )
    target = None if goal is None else parse_amount(goal)
    shown = {"unit": money(base), "bankroll": money(start), "most": money(most)}
    if base > start:
        raise BaccaratError(
            _("The unit, {unit}, is above the bankroll, {bankroll}.", **shown), unit
        )
    if base > most:
        raise BaccaratError(
            _("The unit, {unit}, is above the largest stake, {most}.", **shown), unit
        )
    if target is not None and target <= start:
        message = _("The goal is the balance to stop at, so it must be above {bankroll}.", **shown)
        raise BaccaratError(message, goal)
    risk = max(map(worst_loss, bets))
    for line in (line for bet in bets for line in bet.lines):
        numerator, _bias, step, rounded_to = payout_terms(
            line.pays, line.commission, table.rounding
        )
        largest_win = int(to_cents(most) * (abs(line.pays) + 1)) + abs(rounded_to)
        richest = (to_cents(start) + largest_win * coups) * risk.denominator
        if max(to_cents(most) * abs(numerator) + step, richest) > _ROOM:
            message = _("These stakes could win more than can be counted. Lower the largest stake.")
            raise BaccaratError(message, most)
    return Terms(
        bankroll=to_cents(start),
        unit=to_cents(base),
        minimum=to_cents(max(lows)),
        maximum=to_cents(most),
        goal=2**63 - 1 if target is None else to_cents(target),
        coups=coups,
        all_in=bool(all_in),
        risk=risk.numerator,
        per=risk.denominator,
    )


def _mean_money(trips: int, cents: int, squares: float) -> Estimate[Decimal]:
    interval = mean(trips, cents, squares).interval
    ends = interval and (from_cents(round(interval[0])), from_cents(round(interval[1])))
    return Estimate(from_cents(round(Fraction(cents, trips))), ends)


def _exact_sum(cents: Array) -> int:
    """In two halves, neither of which can overflow."""
    return (int((cents >> 32).sum()) << 32) + int((cents & 0xFFFFFFFF).sum())


class _Totals:
    def __init__(self, system: str, bankroll: int, bets: int) -> None:
        self._system, self._bankroll = system, bankroll
        self.trips = self.coups = self.ruined = self.at_goal = self.ahead = self.net = 0
        self.wagered = [0] * bets
        self.products = np.zeros((2, 2))  # Of net and wagered, for the intervals only.
        self.spread = Spread()
        self.paths: list[Array] = []

    def add(self, _chunk: int, units: int, part: Trips | int | str) -> None:
        if not isinstance(part, Trips):
            raise BaccaratError(self._failure(part), self._system)
        nets = part.balances - self._bankroll
        self.trips += units
        self.coups += int(part.coups.sum())
        self.ruined += int((part.endings == RUINED).sum())
        self.at_goal += int((part.endings == AT_GOAL).sum())
        self.ahead += int((nets > 0).sum())
        self.net += _exact_sum(nets)
        self.wagered = [
            w + _exact_sum(c) for w, c in zip(self.wagered, part.wagered.T, strict=True)
        ]
        both = np.array([nets, part.wagered.sum(axis=1)], float)
        self.products += (both[:, None] * both).sum(axis=2)
        self.spread.add(nets)
        if len(part.paths):
            self.paths.append(part.paths)

    def _failure(self, cause: int | str) -> str:
        name = quoted(self._system)
        if isinstance(cause, str):
            return detailed(_("The system {name} failed.", name=name), cause)
        return _(
            "The system {name} returned a negative stake, {cents}. Return cents, or 0 to sit out.",
            name=name,
            cents=cause,
        )
