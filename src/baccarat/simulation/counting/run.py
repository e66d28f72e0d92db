"""`count`, which measures whether counting cards can beat a bet."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from decimal import Decimal
from typing import Any

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import BaccaratError, whole_number
from baccarat.game.bets import BetSource
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.table import Table, cards_burned
from baccarat.game.table_bets import as_bet_list, named_bets
from baccarat.i18n import _, quoted
from baccarat.simulation.counting.job import CountJob, CountSums
from baccarat.simulation.counting.kernel import HIGHEST_TRIGGER, SHOES, WORTH
from baccarat.simulation.counting.results import CountResult, Depth, by_count_of, depth_of
from baccarat.simulation.counting.strategy import CountedBet, Strategy, strategy_of
from baccarat.simulation.engine.runner import (
    MOST_UNITS,
    ProgressCallback,
    Runner,
    RunStatus,
    seed_or_new,
)

CUT_CARDS = (14, 20, 26, 39, 52, 78, 104)  # The depths to report, as cards behind the cut.
SEARCH_SHOES = 16_384  # The shoes dealt to find the best trigger.


def count(
    bet: BetSource,
    shoes: int,
    *,
    tags: Iterable[int] | Mapping[Any, int] | None = None,
    trigger: Decimal | float | str | None = None,
    ramp: Mapping[Any, int] | None = None,
    running: bool = False,
    perfect: bool = False,
    also: Iterable[BetSource | CountedBet] = (),
    every_count: bool = False,
    ruin: float | str = 0.05,
    table: TableSource = "standard",
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: ProgressCallback | None = None,
) -> CountResult:
    """Count cards through `shoes` shoes, and return what betting by the count gains.

    One unit is staked whenever the true count is at least `trigger`. `ramp` maps counts to stakes
    instead, and `running` uses the running count instead of the true count. Without `tags`, they
    are derived from the bet's effects of removal. Without a trigger or a ramp, the best trigger is
    searched for.

    `perfect` keeps no count, and stakes one unit whenever the exact expected value is positive.
    `also` adds more bets on the same shoes. `every_count` also measures the edge at counts below
    the trigger. `ruin` is the risk of ruin for which the bankroll is computed.
    """
    shoes, risk = whole_number(shoes, "shoes", 1, MOST_UNITS), _risk(ruin)
    rules, runner, seed = load_table(table), Runner(workers, scheduler, progress), seed_or_new(seed)
    first = CountedBet(bet, tags=tags, trigger=trigger, ramp=ramp, running=running)
    strategies, searched = _strategies(first, also, rules, perfect), 0.0
    for n, strategy in enumerate(strategies):
        if strategy.tags and not strategy.ramp:
            best, seconds = _best_trigger(strategy, rules, seed, runner)
            strategies[n], searched = replace(strategy, ramp={best: 1}), searched + seconds

    # Report only cuts that leave at least half the shoe in play, and room for the longest burn.
    most_behind = min(26 * rules.decks, 52 * rules.decks - cards_burned(rules, 0))
    cut_cards = sorted({rules.cut_card, *(cut for cut in CUT_CARDS if cut <= most_behind)})
    job = CountJob(rules, strategies, cut_cards, seed, every_count=bool(every_count))
    sums, finish = _add_up(job, shoes, runner)
    own = cut_cards.index(rules.cut_card)

    def result_of(strategy: Strategy, products: Array, by_count: Array) -> CountResult:
        depths = {cut: depth_of(part, risk) for cut, part in zip(cut_cards, products, strict=True)}
        return CountResult(
            **{f.name: getattr(strategy, f.name) for f in fields(Strategy)},
            **{f.name: getattr(depths[rules.cut_card], f.name) for f in fields(Depth)},
            seed=seed,
            shoes=int(products[own, SHOES, SHOES]),
            trigger=min(strategy.ramp, default=None),
            ruin=risk,
            depths=depths,
            by_count=by_count_of(by_count, products[own]),
            seconds=searched + finish.seconds,
            partial=finish.partial,
        )

    result, *others = map(result_of, strategies, *sums)
    if others:
        together = depth_of(sums.products[-1, own], risk)
        result = replace(result, also=tuple(others), together=together)
    return runner.deliver(result)


def _risk(given: float | str) -> float:
    try:
        if 0 < (risk := float(str(given).replace(",", "."))) < 1:
            return risk
    except ValueError:
        pass
    message = _("The risk of ruin must be a share between 0 and 1, like 0.05, not {given}.")
    raise BaccaratError(message.format(given=quoted(given)), given)


def _strategies(first: CountedBet, also: Any, table: Table, perfect: bool) -> list[Strategy]:
    others = [also] if isinstance(also, CountedBet) else as_bet_list(also)
    given = [first, *(one if isinstance(one, CountedBet) else CountedBet(one) for one in others)]
    if len(set(named_bets([one.bet for one in given], table).values())) < len(given):
        raise BaccaratError(_("Count each bet once. A ramp stakes more on one."), also)
    return [strategy_of(one, table, perfect) for one in given]


def _add_up(job: CountJob, shoes: int, runner: Runner) -> tuple[CountSums, RunStatus]:
    totals: list[Array] = []

    def merge(_chunk: int, _units: int, part: CountSums) -> None:
        totals[:] = map(np.add, totals, part) if totals else part

    finish = runner.run(job, shoes, merge)
    return CountSums(*totals), finish


def _best_trigger(
    strategy: Strategy, table: Table, seed: int, runner: Runner
) -> tuple[Decimal, float]:
    """Return the whole-number trigger that gains most, and the seconds that the search took."""
    job = CountJob(table, [strategy], [table.cut_card], seed, searching=True)
    sums, finish = _add_up(job, SEARCH_SHOES, runner)
    if finish.partial:
        raise runner.failure or KeyboardInterrupt
    gains = sums.by_count[0, :, WORTH]
    # Add up the gains from the highest count downwards, and take the best total. Among equal
    # triggers that picks the highest. If none gains, it picks one above every count that occurred.
    highest = min(int(np.flatnonzero(gains).max(initial=0)) + 1, len(gains) - 1)
    best = highest - int(gains[highest::-1].cumsum().argmax()) - HIGHEST_TRIGGER
    return Decimal(best), finish.seconds
