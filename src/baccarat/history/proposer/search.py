"""Search for the likeliest readings of a grid, and then choose one or ask the user.

This is a beam search: each step extends every reading in all possible ways, and only the best few
go on to the next step. The package's docstring has an example.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

from baccarat.errors import BaccaratError
from baccarat.history.columns.layout import CARD_ROLES, ColumnLayout, ColumnUse
from baccarat.history.findings import Log
from baccarat.history.formats.grids import Grid
from baccarat.history.proposer import cards, identifiers, money, results
from baccarat.history.proposer.candidate import Candidate, SampleCoups
from baccarat.history.proposer.card_styles import require_clear_style
from baccarat.history.proposer.inference_notes import inference_notes
from baccarat.history.proposer.multipliers import multipliers_column, unread_multipliers
from baccarat.history.proposer.questions import MOST_OFFERS, question
from baccarat.history.proposer.sample import Sample
from baccarat.history.proposer.split_question import question_about_splits
from baccarat.history.proposer.unused import ignored_columns, unused_columns
from baccarat.history.proposer.user_roles import given_uses
from baccarat.history.proposer.weights import LEFT_OUT, total_weight
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.settings import Settings

SearchStep = Callable[[Candidate], Iterable[Candidate]]
# This is log(200). The best reading must be 200 times as likely as its rivals together.
_DECISIVE_LEAD = 5.3
_MOST_KEPT = 24  # The most readings that go on from one step to the next.
_FINAL_MARGIN = 16.0  # A reading that is further than this behind the best is dropped at the end.
# A reading that is further behind than this is dropped before the steps for money.
_MARGIN_BEFORE_MONEY = 24.0
_NO_HEADER = -2.0  # The penalty for having no header, since most files have one.


def _after_step(readings: Iterable[Candidate], step: SearchStep, margin: float) -> list[Candidate]:
    """Extend each reading by one step, and keep the best that are within `margin` of the top."""
    found = sorted(chain.from_iterable(map(step, readings)), key=lambda reading: -reading.weight)
    return [one for one in found[:_MOST_KEPT] if one.weight >= found[0].weight - margin]


def _finish(reading: Candidate) -> Iterator[Candidate]:
    """Penalise promising columns that are unused. Drop a reading whose stakes are a mere guess."""
    if not money.has_unfounded_stakes(reading):
        unused = unused_columns(reading)
        yield reading.plus(LEFT_OUT * len(unused), unused=unused)


def _is_far_fetched(other: Candidate, best: Candidate) -> bool:
    """Return whether `other` infers a doubtful role for columns that `best` does not need."""
    spare = {column.index for column in best.free_columns()} - {*best.unused}
    return any(use.basis == "inferred" and spare >= {*use.columns} for use in other.doubtful)


def _readings(sample: Sample, assumed: Iterable[ColumnUse] = ()) -> list[Candidate]:
    """Return the likeliest complete readings, with the best first.

    Cards determine the totals, totals the winner, and the winner the payouts, so the steps come in
    that order. Every reading starts with the user's roles and the `assumed` ones.
    """
    uses = [*given_uses(sample), *assumed]
    readings = [
        Candidate(sample, SampleCoups([None] * sample.rows), sample.settings.codes, tuple(uses))
    ]
    columns = [column for column in sample.columns if column.filled or column.roles or column.side]
    # Where two columns could be the winner, the likelier is tried first, so that the other can be
    # taken as a copy of it.
    columns.sort(key=lambda c: (-c.name_weight("winner"), not c.holds_results))
    # A later step can add evidence from every row, so a reading that is far behind may yet win. The
    # margin therefore grows with the number of rows.
    margin = _FINAL_MARGIN + sample.rows / 2
    steps: list[SearchStep] = [
        multipliers_column,
        identifiers.label_columns,
        identifiers.coup_numbers,
        cards.card_columns,
        cards.order_beside_hands,
    ]
    for step in steps:
        readings = _after_step(readings, step, margin + _FINAL_MARGIN)
    steps = [results.without_cards]
    steps += [partial(results.result_column, column=column) for column in columns]
    for step in steps:
        readings = _after_step(readings, step, margin)
    # This step adds nothing. It only drops the readings that are far behind.
    readings = _after_step(readings, lambda reading: [reading], _MARGIN_BEFORE_MONEY)
    readings = _after_step(readings, money.stake_columns, margin)
    columns.sort(key=lambda column: -column.name_weight("net", "paid", "balance"))
    for column in columns:
        readings = _after_step(readings, partial(money.money_column, column=column), margin)
    best, *others = _after_step(readings, _finish, _FINAL_MARGIN)
    return [best, *(other for other in others if not _is_far_fetched(other, best))]


def _report_of(reading: Candidate) -> Hashable:
    """Summarise what a reading would report. The user need not choose between equal reports."""
    winners = tuple(known and known.winner for known in reading.coups.known)
    return winners, reading.faults, reading.has_coups, *reading.uses_of("results")


def _offers(readings: Sequence[Candidate]) -> list[Candidate]:
    """Return readings to offer the user: the best for each report and set of unused columns."""
    groups = defaultdict[Hashable, list[Candidate]](list)
    for reading in readings:
        if reading.has_coups:
            groups[_report_of(reading), frozenset(reading.unused)].append(reading)
    ranked = sorted(groups.values(), key=lambda group: -total_weight(r.weight for r in group))
    return [group[0] for group in ranked]


def _with_missing_offers(best: Candidate, offers: list[Candidate]) -> list[Candidate]:
    """Add offers so that the user can both accept and reject each column in doubt.

    The search may have dropped one of the two as unlikely, so it is run again with the doubtful
    columns ignored, or with an unused column given its role.
    """
    doubtful = [c for use in best.doubtful if use.basis != "given" for c in use.columns]
    taken = {column for offer in offers for use in offer.uses for column in use.columns}
    trials = [[ColumnUse("ignore", (column,)) for column in doubtful]] if doubtful else []
    trials += [
        [ColumnUse(role, (column,), "given")]
        for column, role in best.unused.items()
        if column not in taken and role not in CARD_ROLES
    ]
    seen = set(map(_report_of, offers))
    found = (offer for uses in trials[:2] for offer in _offers(_readings(best.sample, uses))[:2])
    missing = [offer for offer in found if _report_of(offer) not in seen][: MOST_OFFERS // 2]
    return offers[: MOST_OFFERS - len(missing)] + missing


def choose_grid(grids: Sequence[Grid], settings: Settings, bets: BetNames) -> Grid:
    """Return the grid with the best reading, out of several ways to split one file into cells.

    Raise `Ambiguity` if another grid's reading comes close and would report something else.
    """
    readings: list[Candidate] = []
    for grid in grids:
        with suppress(BaccaratError):  # This grid lacks a column that the user named.
            prior = 0 if any(grid.names) else _NO_HEADER
            readings += (r.plus(prior) for r in _readings(Sample(grid, settings, bets)))
    if not (offers := _offers(sorted(readings, key=lambda reading: -reading.weight))):
        return grids[0]
    best = offers[0]
    close = [offer for offer in offers if best.weight - offer.weight < _DECISIVE_LEAD]
    if any(offer.sample is not best.sample for offer in close):
        raise question_about_splits(close)
    return best.sample.grid


def propose(grid: Grid, settings: Settings, bets: BetNames, log: Log) -> ColumnLayout:
    """Return the layout of the reading that clearly outweighs the rest, or raise `Ambiguity`."""
    readings = _readings(Sample(grid, settings | grid.settings, bets))
    best, report = readings[0], _report_of(readings[0])
    others = [reading for reading in readings if _report_of(reading) != report]
    agreeing_weight = total_weight(reading.weight for reading in readings if reading not in others)
    is_sure = (
        not others
        or agreeing_weight - total_weight(reading.weight for reading in others) >= _DECISIVE_LEAD
    )
    if not (is_sure and best.has_coups) or best.unused or best.doubtful:
        raise question(best, _with_missing_offers(best, _offers(readings)[:MOST_OFFERS]))
    layout = best.layout()
    require_clear_style(layout)
    layout.repeats = identifiers.takes_several_rows(best)
    layout.ignored = ignored_columns(best)
    for note in inference_notes(best):
        log.note("reading", note)
    for warning in unread_multipliers(best):
        log.note("left_over", warning)
    return layout
