"""Listing the readings of a grid, and choosing one or asking."""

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
from baccarat.history.proposer.inference_notes import inference_notes
from baccarat.history.proposer.questions import MOST_OFFERS, question
from baccarat.history.proposer.sample import Sample
from baccarat.history.proposer.split_question import question_about_splits
from baccarat.history.proposer.unused import ignored_columns, unused_columns
from baccarat.history.proposer.user_roles import given_uses
from baccarat.history.proposer.weights import LEFT_OUT, total_weight
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.settings import Settings

SearchStep = Callable[[Candidate], Iterable[Candidate]]
_DECISIVE_LEAD = 5.3  # The best outcome must be 200 times as likely as all the others together.
_MOST_KEPT = 24  # Readings that go on from one step to the next.
_WORTH_KEEPING = 16.0  # How far a reading may fall behind the best and still be kept or offered.
_WORTH_STAKING = 24.0  # The same, for a reading to go on to the steps for money.
_NO_HEADER = -2.0  # Most files have one.


def _after_step(readings: Iterable[Candidate], step: SearchStep, margin: float) -> list[Candidate]:
    found = sorted(chain.from_iterable(map(step, readings)), key=lambda reading: -reading.weight)
    return [one for one in found[:_MOST_KEPT] if one.weight >= found[0].weight - margin]


def _finish(reading: Candidate) -> Iterator[Candidate]:
    if not money.has_unfounded_stakes(reading):
        unused = unused_columns(reading)
        yield reading.plus(LEFT_OUT * len(unused), unused=unused)


def _is_far_fetched(other: Candidate, best: Candidate) -> bool:
    """Whether a column that neither looks nor is named like its role would be mostly wrong."""
    spare = {column.index for column in best.free_columns()} - {*best.unused}
    return any(use.basis == "inferred" and spare >= {*use.columns} for use in other.doubtful)


def _readings(sample: Sample, assumed: Iterable[ColumnUse] = ()) -> list[Candidate]:
    """The likeliest whole readings, best first.

    Cards give totals, totals a winner, and a winner a payout, so the steps come in that order.
    Each step turns a reading into all the ways to go on from it.
    """
    uses = [*given_uses(sample), *assumed]
    readings = [
        Candidate(sample, SampleCoups([None] * sample.rows), sample.settings.codes, tuple(uses))
    ]
    columns = [column for column in sample.columns if column.filled or column.roles or column.side]
    # Where two columns could be the winner, the likelier is read first and the other is its copy.
    columns.sort(key=lambda c: (-c.name_weight("winner"), not c.holds_results))
    # Until the results are weighed, every row may yet speak for a reading that has fallen behind.
    margin = _WORTH_KEEPING + sample.rows / 2
    steps: list[SearchStep] = [
        identifiers.label_columns,
        identifiers.coup_numbers,
        cards.card_columns,
        cards.order_beside_hands,
    ]
    for step in steps:
        readings = _after_step(readings, step, margin + _WORTH_KEEPING)
    steps = [results.without_cards]
    steps += [partial(results.result_column, column=column) for column in columns]
    for step in steps:
        readings = _after_step(readings, step, margin)
    readings = _after_step(readings, lambda reading: [reading], _WORTH_STAKING)
    readings = _after_step(readings, money.stake_columns, margin)
    columns.sort(key=lambda column: -column.name_weight("net", "paid", "balance"))
    for column in columns:
        readings = _after_step(readings, partial(money.money_column, column=column), margin)
    best, *others = _after_step(readings, _finish, _WORTH_KEEPING)
    return [best, *(other for other in others if not _is_far_fetched(other, best))]


def _report_of(reading: Candidate) -> Hashable:
    """What a reading would report. There is no need to ask between readings that agree in this."""
    winners = tuple(known and known.winner for known in reading.coups.known)
    return winners, reading.faults, reading.has_coups, *reading.of("results")


def _offers(readings: Sequence[Candidate]) -> list[Candidate]:
    """The best reading for each outcome and each set of things checked."""
    groups = defaultdict[Hashable, list[Candidate]](list)
    for reading in readings:
        if reading.has_coups:
            groups[_report_of(reading), frozenset(reading.unused)].append(reading)
    ranked = sorted(groups.values(), key=lambda group: -total_weight(r.weight for r in group))
    return [group[0] for group in ranked]


def _with_missing_offers(best: Candidate, offers: list[Candidate]) -> list[Candidate]:
    """A column in doubt is offered both with its role and without, however unlikely either is."""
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
    """Of the ways to cut a file into cells, the one that reads best. Close ones are asked about."""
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
    """The reading that clearly outweighs the others. Without one, this raises an `Ambiguity`."""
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
    layout.repeats = identifiers.takes_several_rows(best)
    layout.ignored = ignored_columns(best)
    for note in inference_notes(best):
        log.note("reading", note)
    return layout
