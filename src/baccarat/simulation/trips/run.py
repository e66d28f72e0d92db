"""`run_system`, which plays a betting system over many trips, and its result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import whole_number
from baccarat.game.bets import BetSource
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import Amount, from_cents
from baccarat.odds import analyse
from baccarat.presentation.data import Figure, Json, PlotTarget, Rows, plain
from baccarat.simulation.engine.estimates import Estimate, mean, proportion, ratio
from baccarat.simulation.engine.output import columns_of, estimates_data, run_data
from baccarat.simulation.engine.runner import MOST_UNITS, ProgressCallback, Runner, seed_or_new
from baccarat.simulation.trips.kernel import TripResults, TripsJob, checkpoints
from baccarat.simulation.trips.percentiles import NetHistogram
from baccarat.simulation.trips.staking import SystemSource, system_error
from baccarat.simulation.trips.trip_setup import MOST_COUPS, Amounts, TripSetup, set_up_trips
from baccarat.simulation.trips.trip_state import AT_GOAL, AT_STOP_LOSS, RUINED

PERCENTS = (1, 5, 25, 50, 75, 95, 99)
_SYSTEM_FIGURES = (
    "ruin_probability",
    "goal_probability",
    "ahead_probability",
    "mean_net",
    "mean_wagered",
    "loss_per_unit",
    "stop_loss_probability",
)


@dataclass(frozen=True, slots=True)
class SystemResult:
    """The result of `run_system`.

    `coups` is the number of coups dealt in all the trips together. `percentiles` are those of a
    trip's net.
    """

    system: str
    seed: int
    trips: int
    coups: int
    ruin_probability: Estimate[float]
    goal_probability: Estimate[float]
    ahead_probability: Estimate[float]
    mean_net: Estimate[Decimal]
    mean_wagered: Estimate[Decimal]
    # This and `house_edge` are None if the system never placed a stake.
    loss_per_unit: Estimate[float] | None
    house_edge: Fraction | None
    percentiles: Mapping[int, Decimal]
    seconds: float
    partial: bool
    bets: tuple[str, ...]
    stop_loss_probability: Estimate[float]
    _checkpoints: Array = field(repr=False, compare=False)
    _paths: Array = field(repr=False, compare=False)

    def to_dict(self) -> Json:
        """Return the data that `baccarat system --json` prints."""
        data = {
            **run_data(self),
            "system": self.system,
            "bets": list(self.bets),
            "trips": self.trips,
            **estimates_data(self, _SYSTEM_FIGURES),
            "house_edge": None if self.house_edge is None else float(self.house_edge),
            "percentiles": {
                str(percentile): str(net) for percentile, net in self.percentiles.items()
            },
        }
        return plain(data)

    def to_rows(self) -> Rows:
        """Return a single row, so that the rows of several systems can be joined in a table."""
        row = {key: getattr(self, key) for key in ("system", "seed", "trips", "coups")}
        row |= columns_of(self, _SYSTEM_FIGURES)
        row["house_edge"] = None if self.house_edge is None else float(self.house_edge)
        return [row | {f"percentile_{p}": net for p, net in self.percentiles.items()}]

    def plot(self, path: PlotTarget = None, *, ax: Any = None) -> Figure | None:
        """Draw the spread of bankrolls over time.

        Save it to `path`, which may be an open file. Without one, return the Matplotlib figure.
        `ax` is the Axes to draw on, in place of a new figure.
        """
        from baccarat.simulation.trips.plot import plot_bankrolls

        return plot_bankrolls(self.system, self._checkpoints, self._paths, path, ax)

    def __repr__(self) -> str:
        return f"<SystemResult of {self.system}: {self.trips} trips, mean {self.mean_net.value}>"

    def _repr_html_(self) -> str:
        from baccarat.simulation.trips.notebook import system_html

        return system_html(self)


def run_system(
    system: SystemSource,
    bet: BetSource | Iterable[BetSource] = "banker",
    *,
    bankroll: Amount = 1000,
    unit: Amount = 10,
    max_stake: Amount | None = None,
    goal: Amount | None = None,
    stop_loss: Amount | None = None,
    coups: int = 200,
    trips: int = 100_000,
    all_in: bool = False,
    table: TableSource = "standard",
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: ProgressCallback | None = None,
) -> SystemResult:
    """Play a betting system for `trips` trips of at most `coups` coups each.

    `system` is a built-in system's name, a Python file's path, or a function like that file's
    `next_stake`. `bet` is one bet, a list of bets, "follow" or "oppose".

    A trip ends early when the balance reaches `goal`, when it has lost `stop_loss`, or in ruin when
    it cannot afford the next stake. With `all_in`, it stakes what is left instead.
    """
    trips = whole_number(trips, "trips", 1, MOST_UNITS)
    coups = whole_number(coups, "coups", 1, MOST_COUPS)
    rules, runner, seed = load_table(table), Runner(workers, scheduler, progress), seed_or_new(seed)
    amounts = Amounts(bankroll, unit, max_stake, goal, stop_loss)
    setup = set_up_trips(system, bet, rules, amounts, all_in).with_length(coups)
    return runner.deliver(play_trips(setup, trips, seed, runner)[0])


def play_trips(
    setup: TripSetup, trips: int, seed: int, runner: Runner, net: int = 0
) -> tuple[SystemResult, float]:
    """Return the result of the trips, and the percentile of `net` among their nets.

    Trips whose net equals `net` count as half below it.
    """
    totals = _Totals(setup, net)
    finish = runner.run(TripsJob(setup, seed), trips, totals.add)

    count, wagered = totals.trips, sum(totals.wagered)
    (net_squared, crossed), (_crossed, wagered_squared) = totals.products
    edges = [analyse([bet], table=setup.table).bets[bet.name].house_edge for bet in setup.bets]
    expected_loss = sum((e * w for e, w in zip(edges, totals.wagered, strict=True)), Fraction(0))
    loss = wagered and ratio(count, -totals.net, wagered, net_squared, -crossed, wagered_squared)
    result = SystemResult(
        system=setup.system.name,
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
        percentiles={
            p: from_cents(net) for p, net in totals.histogram.percentiles(PERCENTS).items()
        },
        seconds=finish.seconds,
        partial=finish.partial,
        bets=setup.names,
        stop_loss_probability=proportion(totals.stopped, count),
        _checkpoints=checkpoints(setup.terms.coups),
        _paths=np.concatenate(totals.paths),
    )
    return result, 50 * (count + totals.below_minus_above) / count


def _mean_money(trips: int, cents: int, squares: float) -> Estimate[Decimal]:
    interval = mean(trips, cents, squares).interval
    ends = interval and (from_cents(round(interval[0])), from_cents(round(interval[1])))
    return Estimate(from_cents(round(Fraction(cents, trips))), ends)


def _exact_sum(cents: Array) -> int:
    """Add up the high and low 32 bits separately, so that the sum cannot overflow."""
    return (int((cents >> 32).sum()) << 32) + int((cents & 0xFFFFFFFF).sum())


class _Totals:
    """The running totals of all the chunks merged so far."""

    def __init__(self, setup: TripSetup, compared_net: int) -> None:
        self._system, self._bankroll, self._compared_net = (
            setup.system.name,
            setup.terms.bankroll,
            compared_net,
        )
        self.trips = self.coups = self.ruined = self.at_goal = self.ahead = self.net = 0
        self.stopped = 0
        self.below_minus_above = (
            0  # The number of trips below `compared_net`, minus the number above it.
        )
        self.wagered = [0] * len(setup.bets)
        # The sums of the squares and products of net and wagered, which only the intervals use.
        self.products = np.zeros((2, 2))
        self.histogram = NetHistogram()
        self.paths: list[Array] = []

    def add(self, _chunk: int, units: int, part: TripResults | int | str) -> None:
        if not isinstance(part, TripResults):
            raise system_error(self._system, part)
        nets = part.balances - self._bankroll
        self.trips += units
        self.coups += int(part.coups.sum())
        self.ruined += int((part.endings == RUINED).sum())
        self.at_goal += int((part.endings == AT_GOAL).sum())
        self.stopped += int((part.endings == AT_STOP_LOSS).sum())
        self.below_minus_above += int(np.sign(self._compared_net - nets).sum())
        self.ahead += int((nets > 0).sum())
        self.net += _exact_sum(nets)
        self.wagered = [
            w + _exact_sum(c) for w, c in zip(self.wagered, part.wagered.T, strict=True)
        ]
        both = np.array([nets, part.wagered.sum(axis=1)], float)
        self.products += (both[:, None] * both).sum(axis=2)
        self.histogram.add(nets)
        if len(part.paths):
            self.paths.append(part.paths)
