"""`replay_system`, which plays a system on recorded shoes and compares it with simulated trips."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, TypeAlias

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import whole_number
from baccarat.game.bets import BetSource
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import Amount, from_cents
from baccarat.history.formats.sources import Source
from baccarat.history.reading import HistoryReader, name_of
from baccarat.history.settings import MappingSource, settings_from
from baccarat.presentation.data import Figure, Json, PlotTarget, Rows, plain
from baccarat.simulation.engine.runner import MOST_UNITS, ProgressCallback, Runner, seed_or_new
from baccarat.simulation.trips.bettor import bettor_for
from baccarat.simulation.trips.recorded import read_shoes, results_of
from baccarat.simulation.trips.run import SystemResult, play_trips
from baccarat.simulation.trips.staking import SystemSource, describe_error, system_error
from baccarat.simulation.trips.trip_setup import MOST_COUPS, Amounts, TripSetup, set_up_trips
from baccarat.simulation.trips.trip_state import (
    AT_GOAL,
    AT_STOP_LOSS,
    IN_PROGRESS,
    NEGATIVE_STAKE,
    RUINED,
    new_trip_state,
)

TripEnding: TypeAlias = Literal["end", "ruin", "goal", "stop_loss"]
_ENDINGS: dict[int, TripEnding] = {
    IN_PROGRESS: "end",
    RUINED: "ruin",
    AT_GOAL: "goal",
    AT_STOP_LOSS: "stop_loss",
}
# By default, simulate as many trips as make this many coups, which takes a few seconds.
_COUPS_SIMULATED, _FEWEST_TRIPS, _MOST_TRIPS = 200_000_000, 400, 100_000


@dataclass(frozen=True, slots=True)
class Replay:
    """The result of `replay_system`.

    The history had `recorded` coups to play, and the trip ended after `coups` of them. Each
    simulated trip lasts at most `recorded` coups. `percentile` is the percentage of the simulated
    trips that had a lower net, with equal ones counted as half.
    """

    coups: int
    recorded: int
    skipped: int
    net: Decimal
    wagered: Decimal
    ending: TripEnding
    percentile: float
    simulated: SystemResult
    _misdealt: int = field(repr=False, compare=False)
    _balances: Array = field(repr=False, compare=False)
    _reading: HistoryReader = field(repr=False, compare=False)

    def to_dict(self) -> Json:
        """Return the data that `baccarat system --replay --json` prints."""
        amounts = {"net": str(self.net), "wagered": str(self.wagered)}
        return plain(self.to_rows()[0] | amounts | {"simulated": self.simulated.to_dict()})

    def to_rows(self) -> Rows:
        """Return a single row, so that the rows of several systems can be joined in a table."""
        keys = ("coups", "recorded", "skipped", "net", "wagered", "ending", "percentile")
        return [{"system": self.simulated.system} | {key: getattr(self, key) for key in keys}]

    def plot(self, path: PlotTarget = None, *, ax: Any = None) -> Figure | None:
        """Draw the bankroll over the spread of simulated ones.

        Save it to `path`, which may be an open file. Without one, return the Matplotlib figure.
        `ax` is the Axes to draw on, in place of a new figure.
        """
        from baccarat.simulation.trips.plot import plot_bankrolls

        trips = self.simulated
        return plot_bankrolls(
            trips.system, trips._checkpoints, trips._paths, path, ax, self._balances
        )

    def __repr__(self) -> str:
        return f"<Replay of {self.simulated.system}: {self.coups} coups, net {self.net}>"

    def _repr_html_(self) -> str:
        from baccarat.simulation.trips.notebook import replay_html

        return replay_html(self)


def replay_system(
    system: SystemSource,
    history: Source,
    bet: BetSource | Iterable[BetSource] = "banker",
    *,
    bankroll: Amount = 1000,
    unit: Amount = 10,
    max_stake: Amount | None = None,
    goal: Amount | None = None,
    stop_loss: Amount | None = None,
    coups: int | None = None,
    trips: int | None = None,
    all_in: bool = False,
    table: TableSource = "standard",
    columns: Mapping[str, str] | None = None,
    codes: Mapping[str, str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    mapping: MappingSource | None = None,
    name: str | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: ProgressCallback | None = None,
) -> Replay:
    """Play a history as one trip, and then simulate `trips` trips of the same length.

    `coups` limits the replay to the first coups of the history. The other arguments mean the same
    as in `run_system` and in `audit`.
    """
    trips = None if trips is None else whole_number(trips, "trips", 1, MOST_UNITS)
    coups = None if coups is None else whole_number(coups, "coups", 1, MOST_COUPS)
    rules, runner, seed = load_table(table), Runner(workers, scheduler, progress), seed_or_new(seed)
    amounts = Amounts(bankroll, unit, max_stake, goal, stop_loss)
    setup = set_up_trips(system, bet, rules, amounts, all_in)
    own_bets = [one for one in setup.bets if one not in rules.bets.values()]
    reading = HistoryReader(
        rules, settings_from(mapping, columns, codes, encoding, sheet), own_bets
    )
    shoes, skipped, misdealt = read_shoes(setup, reading, history, name or name_of(history), coups)
    recorded = sum(map(len, shoes))
    setup = setup.with_length(recorded)
    balances, wagered, status = _play(setup, shoes)
    net = int(balances[-1]) - setup.terms.bankroll
    trips = trips or min(max(_COUPS_SIMULATED // recorded, _FEWEST_TRIPS), _MOST_TRIPS)
    simulated, percentile = play_trips(setup, trips, seed, runner, net)
    result = Replay(
        coups=len(balances) - 1,
        recorded=recorded,
        skipped=skipped,
        net=from_cents(net),
        wagered=from_cents(wagered),
        ending=_ENDINGS[status],
        percentile=percentile,
        simulated=simulated,
        _misdealt=misdealt,
        _balances=balances,
        _reading=reading,
    )
    return runner.deliver(result)


def _play(setup: TripSetup, shoes: list[Array]) -> tuple[Array, int, int]:
    """Return the balance after each number of coups, the cents wagered, and the final status."""
    terms, (pays, by_line) = setup.terms, setup.paylines()
    play = bettor_for(setup.system, setup.options)
    state = new_trip_state(pays, setup.limits, terms.coups, max(map(len, shoes)))
    wagered, balances = np.zeros(len(setup.bets) + 1, np.int64), np.zeros(terms.coups + 1, np.int64)
    balance, dealt, status = terms.bankroll, 0, IN_PROGRESS
    for shoe, results in zip(shoes, results_of(setup, shoes, by_line), strict=True):
        coups, before = len(shoe), dealt
        state.winners[:coups], state.results[:, :coups] = shoe[:, 0], results
        try:
            balance, dealt, status = play(terms, state, wagered, coups, coups, balance, dealt)
        except Exception as error:  # The user's code can raise anything.
            raise system_error(
                setup.system.name, describe_error(error, len(state.memory))
            ) from error
        balances[before:dealt] = state.balances[: dealt - before]
        if status == NEGATIVE_STAKE:
            raise system_error(setup.system.name, int(state.stakes[0]))
        if status != IN_PROGRESS:
            break
    balances[dealt] = balance
    return balances[: dealt + 1], sum(wagered[:-1].tolist()), status
