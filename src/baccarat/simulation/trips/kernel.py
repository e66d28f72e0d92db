"""Playing trips: one bankroll each, from a fresh shoe, under a betting system."""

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
from baccarat.simulation.trips.staking import compile_system, what_went_wrong
from baccarat.simulation.trips.trip_setup import NO_BET, TripSetup
from baccarat.simulation.trips.trip_state import GOING, NEGATIVE, Terms, TripState, new_trip_state

CHECKPOINTS = 100
TRIPS_TRACED = 10_000
FIXED, MOVING = -1, -2


class ResultTables(NamedTuple):
    """How each spot's results are found."""

    sources: Array  # By spot: FIXED, MOVING, or its place among the card bets.
    results: Array  # By spot, last winner (a tie for none yet) and kind of coup.
    card_results: Array  # By spot and payline.
    winners: Array  # By kind of coup.
    sees_shoe: bool
    checkpoints: Array  # Coups after which a balance is traced.


class TripResults(NamedTuple):
    """One entry a trip."""

    balances: Array
    wagered: Array  # By trip and bet.
    coups: Array
    endings: Array
    paths: Array  # By trip and checkpoint, for the traced trips.


@inlined
def _look_up(table: Array, by_coup: Array, lane: int, coups: int, found: Array) -> None:
    # Unsigned, to spare the test for an index from the end.
    cells, at = by_coup.flat, np.uint64(lane)
    for coup in range(np.uint64(coups)):
        found[coup] = table[cells[at + coup * np.uint64(LANES)]]


@inlined
def _read_shoe(
    block: Block,
    layout: ResultTables,
    found: Array,
    state: TripState,
    lane: int,
    coups: int,
    before: int,
) -> int:
    """Put the results, which no stake can change, in the purse. Gives the last winner."""
    last = before
    if layout.sees_shoe:
        _look_up(layout.winners, block.kinds, lane, coups, state.winners)
    for spot in range(len(layout.sources)):
        source, results = layout.sources[spot], state.results[spot]
        if source == FIXED:
            _look_up(layout.results[spot, 0], block.kinds, lane, coups, results)
        elif source == MOVING:
            last = before
            for coup in range(coups):
                kind = block.kinds[coup, lane]
                results[coup] = layout.results[spot, np.uint64(last), kind]
                last = last if layout.winners[kind] == TIE else as_int64(layout.winners[kind])
        else:
            _look_up(layout.card_results[spot], found[source], lane, coups, results)
    return last


@compiled
def _play_trips(
    play: Bettor,
    rules: DealingRules,
    block: Block,
    pairs: CardLookup,
    layout: ResultTables,
    terms: Terms,
    trips: TripResults,
    state: TripState,
    found: Array,
) -> int:
    """Returns 0, or the first negative stake."""
    lane, marks = LANES - 1, layout.checkpoints
    for number in range(len(trips.balances)):
        for cell in range(np.uint64(len(state.memory))):
            state.memory[cell] = 0
        balance, standing, last, traced = terms.bankroll, GOING, TIE, number < len(trips.paths)
        dealt = mark = 0
        while standing == GOING and dealt < terms.coups:
            lane = (lane + 1) % LANES
            if lane == 0:
                deal(rules, block)
            if lane == 0 and len(found):
                add_ranks_and_suits(rules, block)
                for card_bet in range(len(found)):
                    find_card_lines(pairs, card_bet, block, found[card_bet])
            whole, before = as_int64(block.coups[lane]), dealt
            coups = min(whole, terms.coups - dealt)
            last = _read_shoe(block, layout, found, state, lane, coups, last)
            balance, dealt, standing = play(
                terms, state, trips.wagered[number], coups, whole, balance, dealt
            )
            while traced and marks[mark] < dealt:
                trips.paths[number, mark] = state.balances[marks[mark] - before]
                mark += 1
        if standing == NEGATIVE:
            return as_int64(state.stakes[0])
        trips.balances[number], trips.coups[number] = balance, dealt
        trips.endings[number] = standing
        if traced:
            trips.paths[number, mark:] = balance
    return 0


_entry_points: list[Callable[..., int]] = []


def _kernel(*args: object) -> Callable[..., int]:
    """Typed to take any bettor, the kernel is compiled once for all systems."""
    if not _entry_points:
        signature = numba.types.FunctionType(BETTOR), *map(numba.typeof, args)
        _entry_points.append(_play_trips.compile(signature))  # type: ignore[attr-defined]
    return _entry_points[0]


def checkpoints(coups: int) -> Array:
    return np.unique(np.arange(CHECKPOINTS + 1) * coups // CHECKPOINTS)


class TripsJob:
    batch = 4

    def __init__(self, setup: TripSetup, seed: int):
        self.terms, self.limits, self.seed = setup.terms, setup.limits, seed
        self.chunk = max(1, 2**20 // (setup.terms.coups + 64))
        self._bettor = setup.system, setup.options
        self._bets, kinds = len(setup.bets), kinds_of(setup.bets)
        self.rules, self.pairs = rules_of(setup.table, kinds.by_code), card_lookup(setup.bets)
        self._pays, by_line = setup.paylines()
        sources = np.full(len(setup.spots), FIXED, np.int64)
        results = np.full((len(sources), TIE + 1, len(kinds.winners)), NO_BET, np.uint32)
        card_results = np.zeros((len(sources), max(map(len, by_line))), np.uint32)
        bet, card_bets = 0, self.pairs.bets.tolist()
        for spot, bets in enumerate(setup.spots):
            if bet in card_bets:
                sources[spot] = card_bets.index(bet)
                card_results[spot, : len(by_line[bet])] = by_line[bet]
            elif len(bets) > 1:
                sources[spot] = MOVING
            for last in range(len(bets)):
                results[spot, last] = by_line[bet][kinds.lines[bet]]
                bet += 1
        self.layout = ResultTables(
            sources,
            results,
            card_results,
            kinds.winners.astype(np.int8),
            compile_system(setup.system).sees_shoe,
            checkpoints(setup.terms.coups),
        )

    def run(self, chunk: int, units: int) -> TripResults | int | str:
        """The trips, or else a negative stake or an error that the system raised."""
        traced = min(units, max(0, TRIPS_TRACED - chunk * self.chunk))
        trips = TripResults(
            balances=np.zeros(units, np.int64),
            wagered=np.zeros((units, self._bets + 1), np.int64),
            coups=np.zeros(units, np.int64),
            endings=np.zeros(units, np.int64),
            paths=np.zeros((traced, len(self.layout.checkpoints)), np.int64),
        )
        block = new_block(self.rules, self.seed, chunk)
        found = np.empty((len(self.pairs.bets), *block.kinds.shape), np.uint16)
        state = new_trip_state(self._pays, self.limits, self.terms.coups, len(block.kinds))
        args = self.rules, block, self.pairs, self.layout, self.terms, trips, state, found
        play, bettor = _kernel(*args), bettor_for(*self._bettor)
        try:
            return play(bettor, *args) or trips._replace(wagered=trips.wagered[:, : self._bets])
        except Exception as error:  # The user's code can raise anything.
            return what_went_wrong(error, len(state.memory))
