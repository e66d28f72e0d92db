"""Can a bet be beaten by counting cards?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from os import PathLike

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import BaccaratError, whole_number
from baccarat.game.bets import Bet, BetSource
from baccarat.game.files.bets import named_bet
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.table import Table, cards_burned
from baccarat.i18n import _, quoted
from baccarat.odds import analyse
from baccarat.presentation.data import Json, Rows, plain
from baccarat.simulation.counting.kernel import HIGHEST_TRIGGER, Counted, CountJob
from baccarat.simulation.counting.tags import correlation, derive_tags
from baccarat.simulation.engine.estimates import Estimate, ratio
from baccarat.simulation.engine.runner import MOST_UNITS, Progress, Runner, seed_or_new

CUT_CARDS = (14, 20, 26, 39, 52, 78, 104)
SEARCH_SHOES = 16_384
LARGEST_TAG = 1000
_COUPS, _BETS, _UNITS, _SHOES = range(4)


@dataclass(frozen=True, slots=True)
class Depth:
    """The gain at one depth of the cut card. `edge` is None if no bet was made."""

    coups: int
    frequency: Estimate[float]
    edge: Estimate[float] | None
    units_per_shoe: Estimate[float]


@dataclass(frozen=True, slots=True)
class CountResult:
    """The figures at the table's own cut card, and in `depths` by the cards behind it.

    Tags, trigger and correlation are None for perfect play.
    """

    bet: Bet
    seed: int
    shoes: int
    coups: int
    tags: tuple[int, ...] | None
    trigger: Decimal | None
    correlation: float | None  # Of the tags with the effects of removal.
    frequency: Estimate[float]
    edge: Estimate[float] | None
    units_per_shoe: Estimate[float]
    depths: Mapping[int, Depth]
    seconds: float
    partial: bool

    def to_dict(self) -> Json:
        """What `baccarat count --json` prints."""
        from baccarat.simulation.counting.output import count_data

        return plain(count_data(self))

    def to_rows(self) -> Rows:
        """A row for each depth of the cut card."""
        from baccarat.simulation.counting.output import depth_rows

        return depth_rows(self)

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw the figures against the cut card's depth, as PNG, SVG or PDF."""
        from baccarat.simulation.counting.plot import plot_depths

        plot_depths(self, path)


def count(
    bet: BetSource,
    shoes: int,
    *,
    tags: Iterable[int] | None = None,
    trigger: Decimal | float | str | None = None,
    perfect: bool = False,
    table: TableSource = "standard",
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> CountResult:
    """Stake one whenever the true count is at least `trigger`, or with `perfect` whenever it gains.

    Missing tags are derived from the effects of removal, and a missing trigger is searched for.
    """
    shoes = whole_number(shoes, "shoes", 1, MOST_UNITS)
    rules, runner, seed = load_table(table), Runner(workers, scheduler, progress), seed_or_new(seed)
    chosen = named_bet(bet, rules)[1]
    if perfect and (tags is not None or trigger is not None):
        raise BaccaratError(_("Perfect play takes no tags and no trigger."), tags)
    at = None if trigger is None else _trigger(trigger)
    used, fit = (None, None) if perfect else _tags(tags, chosen, rules)
    searched = 0.0
    if used and at is None:
        at, searched = _best_trigger(
            CountJob(rules, chosen, used, None, [rules.cut_card], seed), runner
        )

    deepest = min(26 * rules.decks, 52 * rules.decks - cards_burned(rules, 0))
    cut_cards = sorted({rules.cut_card, *(cut for cut in CUT_CARDS if cut <= deepest)})
    job = CountJob(rules, chosen, used, None if at is None else Fraction(at), cut_cards, seed)
    products = np.zeros((len(cut_cards), 4, 4))

    def merge(_chunk: int, _units: int, part: Counted) -> None:
        products[:] += part.products[::-1]

    finish = runner.run(job, shoes, merge)
    depths = dict(zip(cut_cards, map(_depth, products), strict=True))
    own = depths[rules.cut_card]
    result = CountResult(
        bet=chosen,
        seed=seed,
        shoes=int(products[0, _SHOES, _SHOES]),
        coups=own.coups,
        tags=used,
        trigger=at,
        correlation=fit,
        frequency=own.frequency,
        edge=own.edge,
        units_per_shoe=own.units_per_shoe,
        depths=depths,
        seconds=searched + finish.seconds,
        partial=finish.partial,
    )
    return runner.deliver(result)


def _trigger(given: Decimal | float | str) -> Decimal:
    try:
        trigger = Decimal(str(given).replace(",", ".").replace("−", "-"))
        if abs(trigger) <= HIGHEST_TRIGGER and trigger == round(trigger, 6):
            return trigger
    except InvalidOperation:
        pass
    message = _(
        "The trigger must be a number from -{most} to {most}, like 4 or 3.5, not {given}.",
        most=HIGHEST_TRIGGER,
        given=quoted(given),
    )
    raise BaccaratError(message, given)


def _tags(
    given: Iterable[int] | None, bet: Bet, table: Table
) -> tuple[tuple[int, ...], float | None]:
    """The tags, and their correlation with the effects of removal."""
    removal = analyse([bet], table=table, removal=True).bets[bet.name].removal or ()
    effects = [float(effect or 0) for effect in removal]
    if given is not None:
        tags = tuple(whole_number(t, _("A tag"), -LARGEST_TAG, LARGEST_TAG) for t in given)
        if len(tags) != 10:
            message = _("Give ten tags, for the values 0 (tens and courts) to 9, not {found}.")
            raise BaccaratError(message.format(found=len(tags)), tags)
    elif any(effects):
        tags = derive_tags(effects)
    else:
        message = _(
            "No card value moves {bet} more than another, so there are no tags to derive. "
            "Try --perfect, which follows every rank and suit.",
            bet=quoted(bet.name),
        )
        raise BaccaratError(message, bet)
    return tags, float(correlation(tags, effects)) if any(effects) else None


def _best_trigger(job: CountJob, runner: Runner) -> tuple[Decimal, float]:
    """The whole trigger that gains most, and the seconds it took to find."""
    gains = np.zeros(2 * HIGHEST_TRIGGER + 1)

    def merge(_chunk: int, _units: int, part: Counted) -> None:
        gains[:] += part.gains

    finish = runner.run(job, SEARCH_SHOES, merge)
    if finish.partial:
        raise runner.failure or KeyboardInterrupt
    # Of equal triggers the highest that was met; where none gains, one above all that were.
    highest = min(int(np.flatnonzero(gains).max(initial=0)) + 1, len(gains) - 1)
    return Decimal(
        highest - int(gains[highest::-1].cumsum().argmax()) - HIGHEST_TRIGGER
    ), finish.seconds


def _depth(products: Array) -> Depth:
    sums = products[_SHOES]

    def estimate(x: int, y: int) -> Estimate[float]:
        squares = products[x, x], products[x, y], products[y, y]
        return ratio(int(sums[_SHOES]), sums[x], sums[y], *squares)

    frequency = estimate(_BETS, _COUPS)
    if ends := frequency.interval:
        frequency = Estimate(frequency.value, (max(ends[0], 0.0), min(ends[1], 1.0)))
    edge = estimate(_UNITS, _BETS) if sums[_BETS] else None
    return Depth(int(sums[_COUPS]), frequency, edge, estimate(_UNITS, _SHOES))
