"""`simulate`, which plays flat bets through whole shoes, and its result."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import BaccaratError, whole_number
from baccarat.game.bets import Bet, BetSource
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.support import PLAYABLE, Feature, require_support
from baccarat.game.table import MAIN_BETS, Table
from baccarat.game.table_bets import named_bets
from baccarat.i18n import quoted
from baccarat.interrupts import uninterrupted
from baccarat.odds import analyse
from baccarat.odds.results import BetOdds
from baccarat.presentation.data import Json, Rows, plain
from baccarat.simulation.engine.estimates import Estimate, ratio
from baccarat.simulation.engine.output import (
    estimate_columns,
    estimates_data,
    run_data,
    values_and_intervals,
)
from baccarat.simulation.engine.paylines import SIDES
from baccarat.simulation.engine.runner import MOST_UNITS, ProgressCallback, Runner, seed_or_new
from baccarat.simulation.flat.job import ShoesJob
from baccarat.simulation.flat.kernel import ShoeSums
from baccarat.simulation.flat.rare_wins import short_run_warning

_SHOES_PER_PROGRESS = 256  # Writing a history is slow, so progress is also reported within a chunk.


@dataclass(frozen=True, slots=True)
class Simulation:
    """The result of `simulate`.

    `bets` holds each bet's mean net for a stake of one, less any fee, and `exact` holds its exact
    expected value. `house_edges` are measured on the stake and the fee together. The figures of
    insurance are for the share of the coups on which it was `offered`. If there were none, the bet
    is missing from `bets` and `house_edges`.

    `partial` is true if the run was stopped early. `warnings` says which intervals not to trust.
    """

    seed: int
    shoes: int
    coups: int
    coups_per_shoe: Estimate[float]
    outcomes: Mapping[str, int]
    bets: Mapping[str, Estimate[float]]
    exact: Mapping[str, Fraction]
    seconds: float
    partial: bool
    house_edges: Mapping[str, Estimate[float]] = field(default_factory=dict)
    offered: Mapping[str, Estimate[float]] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    _odds: Mapping[str, BetOdds] = field(default_factory=dict, repr=False, compare=False)

    def to_dict(self) -> Json:
        """Return the data that `baccarat simulate --json` prints."""
        data = {
            **run_data(self),
            "shoes": self.shoes,
            **estimates_data(self, ("coups_per_shoe",)),
            "outcomes": dict(self.outcomes),
            "bets": {name: self._bet_data(name) for name in self.exact},
            "warnings": self.warnings,
        }
        return plain(data)

    def _bet_data(self, name: str) -> Json:
        mean = self.bets.get(name)
        others = {"house_edge": self.house_edges.get(name), "offered": self.offered.get(name)}
        return {
            "mean": mean and mean.value,
            "interval": mean and mean.interval,
            "exact": float(self.exact[name]),
            **values_and_intervals(others),
        }

    def to_rows(self) -> Rows:
        """Return one row for each bet."""
        return [
            {
                "bet": name,
                **estimate_columns("mean", self.bets.get(name)),
                "exact": float(exact),
                **estimate_columns("house_edge", self.house_edges.get(name)),
                **estimate_columns("offered", self.offered.get(name)),
            }
            for name, exact in self.exact.items()
        ]

    def __repr__(self) -> str:
        return f"<Simulation of {self.shoes} shoes: {self.coups} coups, seed {self.seed}>"

    def _repr_html_(self) -> str:
        from baccarat.simulation.flat.notebook import simulation_html

        return simulation_html(self)


def simulate(
    shoes: int,
    bets: Iterable[BetSource] | None = None,
    *,
    table: TableSource = "standard",
    history: str | PathLike[str] | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: ProgressCallback | None = None,
) -> Simulation:
    """Deal `shoes` shoes, and stake one on each of `bets` in every coup that offers it.

    By default the bets are Player, Banker and Tie. `history` names a file to add the coups to.
    """
    shoes = whole_number(shoes, "shoes", 1, MOST_UNITS)
    rules, runner, seed = load_table(table), Runner(workers, scheduler, progress), seed_or_new(seed)
    chosen = named_bets(MAIN_BETS if bets is None else bets, rules)
    require_support(rules.printed, chosen.values(), PLAYABLE | {Feature.INSURANCE})
    odds, distinct = _exact_odds(chosen, rules), list(dict.fromkeys(chosen.values()))
    job = ShoesJob(rules, distinct, seed)
    totals: list[Array] = []
    dealt = 0

    with ExitStack() as stack:
        transcript = None
        if history:
            # The package for histories is slow to import, and most runs write none.
            from baccarat.simulation.flat.transcript import Transcript

            transcript = stack.enter_context(Transcript(history, rules, distinct, seed))

        def merge(chunk: int, units: int, part: ShoeSums) -> None:
            nonlocal dealt
            with uninterrupted() as pressed:
                for written in transcript.write(chunk, units) if transcript else ():
                    if pressed:  # Ctrl-C was pressed. Count only the shoes that are in the file.
                        units, part = written, job.run(chunk, written)
                        break
                    if progress and written % _SHOES_PER_PROGRESS == 0:
                        progress(dealt + written, shoes)
                totals[:] = map(np.add, totals, part) if totals else part
                dealt += units

        finish = runner.run(job, shoes, merge)

    sums = ShoeSums(*totals)
    coups, lengths_squared = int(sums.kinds.sum()), sums.products[-1, 0]
    places = {name: distinct.index(bet) for name, bet in chosen.items()}
    means = {name: mean for name, at in places.items() if (mean := job.mean(sums, dealt, at))}
    with_intervals = (name for name, mean in means.items() if mean.interval)
    warnings = (short_run_warning(name, odds[name], dealt, coups) for name in with_intervals)
    result = Simulation(
        seed=seed,
        shoes=dealt,
        coups=coups,
        coups_per_shoe=ratio(dealt, coups, dealt, lengths_squared, coups, dealt),
        outcomes={
            s.value: int(sums.kinds[job.kinds.winners == n].sum()) for n, s in enumerate(SIDES)
        },
        bets=means,
        exact={name: one.expected_value for name, one in odds.items()},
        seconds=finish.seconds,
        partial=dealt < shoes,
        house_edges={name: _house_edge(mean, chosen[name]) for name, mean in means.items()},
        offered={name: job.offered(sums, dealt, place) for name, place in places.items()},
        warnings=tuple(filter(None, warnings)),
        _odds=odds,
    )
    return runner.deliver(result)


def _exact_odds(bets: Mapping[str, Bet], table: Table) -> dict[str, BetOdds]:
    """Return each bet's odds on a full shoe. Refuse insurance that the table can never offer."""
    odds = analyse(bets.values(), table=table)
    for name, reason in odds.unpriced.items():
        raise BaccaratError(f"{quoted(name)}: {reason}", name)
    return {name: odds.bets[bet.name] for name, bet in bets.items()}


def _house_edge(mean: Estimate[float], bet: Bet) -> Estimate[float]:
    """Return the mean loss as a share of the stake and the fee together."""
    cost, ends = float(1 + bet.fee), mean.interval
    return Estimate(-mean.value / cost, ends and (-ends[1] / cost, -ends[0] / cost))
