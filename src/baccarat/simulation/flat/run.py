"""`simulate`, which plays flat bets through whole shoes, and its result."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import whole_number
from baccarat.game.bets import BetSource, nets_per_stake
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.support import Feature, require_support
from baccarat.game.table import MAIN_BETS
from baccarat.game.table_bets import named_bets
from baccarat.interrupts import uninterrupted
from baccarat.odds import analyse
from baccarat.presentation.data import Json, Rows, plain
from baccarat.simulation.engine.estimates import Estimate, ratio
from baccarat.simulation.engine.output import estimate_columns, estimates_data, run_data
from baccarat.simulation.engine.paylines import SIDES
from baccarat.simulation.engine.runner import MOST_UNITS, ProgressCallback, Runner, seed_or_new
from baccarat.simulation.flat.kernel import ShoesJob, ShoeSums

_SHOES_PER_PROGRESS = 256  # Writing a history is slow, so progress is also reported within a chunk.


@dataclass(frozen=True, slots=True)
class Simulation:
    """The result of `simulate`.

    `bets` holds each bet's mean net per coup for a stake of one, and `exact` holds its exact
    expected value. `partial` is true if the run was stopped early.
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

    def to_dict(self) -> Json:
        """Return the data that `baccarat simulate --json` prints."""
        data = {
            **run_data(self),
            "shoes": self.shoes,
            **estimates_data(self, ("coups_per_shoe",)),
            "outcomes": dict(self.outcomes),
            "bets": {
                name: {"mean": e.value, "interval": e.interval, "exact": float(self.exact[name])}
                for name, e in self.bets.items()
            },
        }
        return plain(data)

    def to_rows(self) -> Rows:
        """Return one row for each bet."""
        return [
            {"bet": name, **estimate_columns("mean", mean), "exact": float(self.exact[name])}
            for name, mean in self.bets.items()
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
    """Deal `shoes` shoes, and stake one on each of `bets` in every coup.

    By default the bets are Player, Banker and Tie. `history` names a file to add the coups to.
    """
    shoes = whole_number(shoes, "shoes", 1, MOST_UNITS)
    rules, runner, seed = load_table(table), Runner(workers, scheduler, progress), seed_or_new(seed)
    chosen = named_bets(MAIN_BETS if bets is None else bets, rules)
    require_support(rules.printed, chosen.values(), {Feature.PRINTED, Feature.FEE})
    exact = {
        bet.bet: bet.expected_value for bet in analyse(chosen.values(), table=rules).bets.values()
    }
    distinct = list(exact)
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
    means = {}
    for place, bet in enumerate(distinct):
        pays = nets_per_stake(bet)
        net = sum((pays[line] * n for line, n in job.lines(sums, place)), Fraction(0))
        squares, crossed = sums.products[place]
        means[bet] = ratio(dealt, net, coups, squares, crossed, lengths_squared)
    result = Simulation(
        seed=seed,
        shoes=dealt,
        coups=coups,
        coups_per_shoe=ratio(dealt, coups, dealt, lengths_squared, coups, dealt),
        outcomes={
            s.value: int(sums.kinds[job.kinds.winners == n].sum()) for n, s in enumerate(SIDES)
        },
        bets={name: means[bet] for name, bet in chosen.items()},
        exact={name: exact[bet] for name, bet in chosen.items()},
        seconds=finish.seconds,
        partial=dealt < shoes,
    )
    return runner.deliver(result)
