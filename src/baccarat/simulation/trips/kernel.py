"""Plays a chunk of trips: it deals the shoes, looks up their results, and calls the bettor."""

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np

from baccarat.compiled import Array, as_int64, compiled, inlined
from baccarat.simulation.engine.dealer import (
    Block,
    DealingRules,
    add_ranks_and_suits,
    deal,
    new_block,
    rules_of,
)
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.paylines import CardLookup, card_lookup, find_card_lines, kinds_of
from baccarat.simulation.trips.bettor import BETTOR, Bettor, bettor_for
from baccarat.simulation.trips.scoreboard import TIE
from baccarat.simulation.trips.staking import compile_system, describe_error
from baccarat.simulation.trips.trip_setup import NO_BET, TripSetup
from baccarat.simulation.trips.trip_state import (
    IN_PROGRESS,
    NEGATIVE_STAKE,
    Terms,
    TripState,
    new_trip_state,
)

# For the plot, the balance of each of the first trips is recorded at evenly spaced checkpoints.
CHECKPOINTS = 100
TRIPS_TRACED = 10_000
FIXED_SPOT = -1  # A spot with one bet on totals.
MOVING_SPOT = -2  # A spot that follows or opposes the last winner.


class ResultTables(NamedTuple):
    """The lookup tables that turn a dealt shoe into the results of each spot."""

    sources: Array  # For each spot: FIXED_SPOT, MOVING_SPOT, or its index among the card bets.
    # Indexed by spot, by last winner (TIE if there is none yet) and by kind of coup.
    results: Array
    card_results: Array  # Indexed by spot and line, for card bets.
    winners: Array  # The winner of each kind of coup.
    sees_shoe: bool
    checkpoints: Array  # The numbers of coups after which a traced trip's balance is recorded.


class TripResults(NamedTuple):
    """How the trips of a chunk ended. Each array is indexed first by trip."""

    balances: Array
    wagered: Array  # The total staked on each bet.
    coups: Array
    endings: Array
    paths: Array  # The balance at each checkpoint, for the traced trips only.


@inlined
def _look_up(table: Array, by_coup: Array, lane: int, coups: int, found: Array) -> None:
    """Set `found[coup]` to `table[by_coup[coup, lane]]` for each of a shoe's coups."""
    # The indices are unsigned so that Numba skips its check for a negative index.
    cells, at = by_coup.flat, np.uint64(lane)
    for coup in range(np.uint64(coups)):
        found[coup] = table[cells[at + coup * np.uint64(LANES)]]


@inlined
def _read_shoe(
    block: Block,
    tables: ResultTables,
    found: Array,
    state: TripState,
    lane: int,
    coups: int,
    before: int,
) -> int:
    """Put one shoe's results in `state`, and return the last winner for the moving spots.

    `before` is the last winner before this shoe.
    """
    last = before
    if tables.sees_shoe:
        _look_up(tables.winners, block.kinds, lane, coups, state.winners)
    for spot in range(len(tables.sources)):
        source, results = tables.sources[spot], state.results[spot]
        if source == FIXED_SPOT:
            _look_up(tables.results[spot, 0], block.kinds, lane, coups, results)
        elif source == MOVING_SPOT:
            last = before
            for coup in range(coups):
                kind = block.kinds[coup, lane]
                results[coup] = tables.results[spot, np.uint64(last), kind]
                last = last if tables.winners[kind] == TIE else as_int64(tables.winners[kind])
        else:
            _look_up(tables.card_results[spot], found[source], lane, coups, results)
    return last


@compiled
def _play_trips(
    play: Bettor,
    rules: DealingRules,
    block: Block,
    card_bets: CardLookup,
    tables: ResultTables,
    terms: Terms,
    trips: TripResults,
    state: TripState,
    found: Array,
) -> int:
    """Play the trips and fill in `trips`.

    If the system asks for a negative stake, stop and return that stake. Otherwise return 0.
    """
    lane, checkpoints = LANES - 1, tables.checkpoints
    for number in range(len(trips.balances)):
        for cell in range(np.uint64(len(state.memory))):
            state.memory[cell] = 0
        balance, status, last, traced = terms.bankroll, IN_PROGRESS, TIE, number < len(trips.paths)
        dealt = checkpoint = 0
        while status == IN_PROGRESS and dealt < terms.coups:
            lane = (lane + 1) % LANES
            if lane == 0:
                deal(rules, block)
            if lane == 0 and len(found):
                add_ranks_and_suits(rules, block)
                for card_bet in range(len(found)):
                    find_card_lines(card_bets, card_bet, block, found[card_bet])
            shoe_coups, before = as_int64(block.coups[lane]), dealt
            coups = min(shoe_coups, terms.coups - dealt)
            last = _read_shoe(block, tables, found, state, lane, coups, last)
            balance, dealt, status = play(
                terms, state, trips.wagered[number], coups, shoe_coups, balance, dealt
            )
            while traced and checkpoints[checkpoint] < dealt:
                trips.paths[number, checkpoint] = state.balances[checkpoints[checkpoint] - before]
                checkpoint += 1
        if status == NEGATIVE_STAKE:
            return as_int64(state.stakes[0])
        trips.balances[number], trips.coups[number] = balance, dealt
        trips.endings[number] = status
        if traced:
            trips.paths[number, checkpoint:] = balance
    return 0


# The compiled kernel, by whether it deals printed cards. Nothing else changes its arguments' types.
_entry_points: dict[bool, Callable[..., int]] = {}


def _kernel(rules: DealingRules, *args: object) -> Callable[..., int]:
    """Return `_play_trips`, compiled to take any bettor, so that all systems share one kernel."""
    has_printed = rules.printed is not None
    if has_printed not in _entry_points:
        signature = numba.types.FunctionType(BETTOR), *map(numba.typeof, (rules, *args))
        _entry_points[has_printed] = _play_trips.compile(signature)  # type: ignore[attr-defined]
    return _entry_points[has_printed]


def checkpoints(coups: int) -> Array:
    """Return the numbers of coups after which the balance of a traced trip is recorded."""
    return np.unique(np.arange(CHECKPOINTS + 1) * coups // CHECKPOINTS)


class TripsJob:
    """The `Job` behind `run_system`."""

    chunks_per_task = 4

    def __init__(self, setup: TripSetup, seed: int):
        self.terms, self.limits, self.seed = setup.terms, setup.limits, seed
        # A chunk has at most about a million coups.
        self.chunk_size = max(1, 2**20 // (setup.terms.coups + 64))
        self._bettor = setup.system, setup.options
        self._bets, kinds = len(setup.bets), kinds_of(setup.bets, setup.table.chart)
        self.rules = rules_of(setup.table, kinds.by_code)
        self.card_bets = card_lookup(setup.bets, setup.table.chart)
        self._pays, by_line = setup.paylines()
        sources = np.full(len(setup.spots), FIXED_SPOT, np.int64)
        results = np.full((len(sources), TIE + 1, len(kinds.winners)), NO_BET, np.uint32)
        card_results = np.zeros((len(sources), max(map(len, by_line))), np.uint32)
        bet, card_bet_indices = 0, self.card_bets.bets.tolist()
        for spot, bets in enumerate(setup.spots):
            if bet in card_bet_indices:
                sources[spot] = card_bet_indices.index(bet)
                card_results[spot, : len(by_line[bet])] = by_line[bet]
            elif len(bets) > 1:
                sources[spot] = MOVING_SPOT
            for last in range(len(bets)):
                results[spot, last] = by_line[bet][kinds.lines[bet]]
                bet += 1
        self.tables = ResultTables(
            sources,
            results,
            card_results,
            kinds.winners.astype(np.int8),
            compile_system(setup.system).sees_shoe,
            checkpoints(setup.terms.coups),
        )

    def run(self, chunk: int, units: int) -> TripResults | int | str:
        """Return the trips. If the system fails, return its negative stake or its error as text."""
        traced = min(units, max(0, TRIPS_TRACED - chunk * self.chunk_size))
        trips = TripResults(
            balances=np.zeros(units, np.int64),
            wagered=np.zeros((units, self._bets + 1), np.int64),
            coups=np.zeros(units, np.int64),
            endings=np.zeros(units, np.int64),
            paths=np.zeros((traced, len(self.tables.checkpoints)), np.int64),
        )
        block = new_block(self.rules, self.seed, chunk)
        found = np.empty((len(self.card_bets.bets), *block.kinds.shape), np.uint16)
        state = new_trip_state(self._pays, self.limits, self.terms.coups, len(block.kinds))
        args = self.rules, block, self.card_bets, self.tables, self.terms, trips, state, found
        play, bettor = _kernel(*args), bettor_for(*self._bettor)
        try:
            return play(bettor, *args) or trips._replace(wagered=trips.wagered[:, : self._bets])
        except Exception as error:  # The user's code can raise anything.
            return describe_error(error, len(state.memory))
