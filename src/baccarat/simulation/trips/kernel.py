"""Playing trips: one bankroll each, from a fresh shoe, under a betting system."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numba
import numpy as np

from baccarat.compiled import Array, compiled, inlined, wide
from baccarat.game.bets import Bet, returns
from baccarat.game.drawing import Side
from baccarat.game.money import payout_terms
from baccarat.game.table import Table
from baccarat.simulation.engine.dealer import (
    Block,
    DealingRules,
    add_ranks_and_suits,
    deal,
    new_block,
    rules_of,
)
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.paylines import (
    SIDES,
    CardLookup,
    card_lookup,
    find_card_lines,
    kinds_of,
)
from baccarat.simulation.trips.bettor import (
    BETTOR,
    GOING,
    LOST,
    NEGATIVE,
    NOT_ASKED,
    RESULT_BITS,
    WON,
    Bettor,
    Purse,
    Terms,
    bettor_for,
    new_purse,
    result_of,
)
from baccarat.simulation.trips.staking import System

NO_BET = 2  # Until there is a winner to follow or oppose.
CHECKPOINTS = 100
TRIPS_TRACED = 10_000


class Layout(NamedTuple):
    """A result is a bet's payline in one number: see `result_of`."""

    results: Array  # By bet and kind of coup.
    card_results: Array  # By payline, for a card bet.
    first_bet: int
    next_bet: Array  # By kind of coup: the bet to move to, or NO_BET to stay.
    checkpoints: Array  # Coups after which a balance is traced.


class Trips(NamedTuple):
    """One entry a trip."""

    balances: Array
    wagered: Array  # By trip and bet.
    coups: Array
    endings: Array
    paths: Array  # By trip and checkpoint, for the traced trips.


class Scratch(NamedTuple):
    found: Array  # A card bet's payline, by coup and lane.
    results: Array  # One shoe's, by coup.


@inlined
def _read_shoe(block: Block, layout: Layout, scratch: Scratch, lane: int, bet: int) -> int:
    """Fill `scratch.results`, which no stake can change, and give the bet to go on with."""
    results, kinds = scratch.results, block.kinds[:, lane]
    if len(layout.card_results):
        for coup in range(block.coups[lane]):
            results[coup] = layout.card_results[scratch.found[coup, lane]]
    elif layout.first_bet != NO_BET:
        for coup in range(block.coups[lane]):
            results[coup] = layout.results[0, kinds[coup]]
    else:
        for coup in range(block.coups[lane]):
            results[coup], following = (
                layout.results[bet, kinds[coup]],
                layout.next_bet[kinds[coup]],
            )
            bet = bet if following == NO_BET else following
    return bet


@compiled
def _play_trips(
    play: Bettor,
    rules: DealingRules,
    block: Block,
    pairs: CardLookup,
    layout: Layout,
    terms: Terms,
    trips: Trips,
    purse: Purse,
    scratch: Scratch,
) -> int:
    """Returns 0, or the first negative stake."""
    trip, lane = purse.record[0], LANES - 1
    for number in range(len(trips.balances)):
        purse.memory[:] = 0
        trip.unit, trip.maximum = terms.unit, terms.maximum
        trip.balance = trip.bankroll = terms.bankroll
        trip.coups = trip.stake = trip.net = 0
        trip.won = trip.lost = False
        stake, standing = NOT_ASKED, GOING
        bet, traced = layout.first_bet, number < len(trips.paths)
        dealt = coup = shoe_length = mark = 0
        while standing == GOING and dealt < terms.coups:
            if traced and dealt == layout.checkpoints[mark]:
                trips.paths[number, mark] = trip.balance
                mark += 1
            if coup == shoe_length:
                lane = (lane + 1) % LANES
                if lane == 0:
                    deal(rules, block)
                if lane == 0 and len(pairs.bets):
                    add_ranks_and_suits(rules, block)
                    find_card_lines(pairs, 0, block, scratch.found)
                coup, shoe_length = 0, wide(block.coups[lane])
                bet = _read_shoe(block, layout, scratch, lane, bet)
            until = layout.checkpoints[mark] if traced else terms.coups
            results = scratch.results[coup : min(shoe_length, coup + until - dealt)]
            stake, dealt, standing = play(
                terms, purse, trips.wagered[number], results, stake, dealt
            )
            coup += len(results)
        if standing == NEGATIVE:
            return stake
        trips.balances[number], trips.coups[number] = trip.balance, dealt
        trips.endings[number] = standing
        if traced:
            trips.paths[number, mark:] = trip.balance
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
    """`bets` is one fixed bet, or the two to make after a Player win and after a Banker win."""

    batch = 2

    def __init__(self, system: System, table: Table, bets: Sequence[Bet], terms: Terms, seed: int):
        self.system, self.terms, self.seed = system, terms, seed
        self.chunk = max(1, 2**20 // (terms.coups + 64))
        kinds = kinds_of(bets)
        self.rules, self.pairs = rules_of(table, kinds.by_code), card_lookup(bets)
        self._bets = len(bets)
        self._pays = np.ones((2**RESULT_BITS, 4), np.int64)
        results = np.full((NO_BET + 1, len(kinds.winners)), result_of(NO_BET, 0, 0), np.uint16)
        for place, bet in enumerate(bets):
            statuses = [WON if pays > 0 else LOST if pays else 0 for pays in returns(bet)]
            by_line = np.array([result_of(place, *line) for line in enumerate(statuses)], np.uint16)
            results[place] = by_line[kinds.lines[place]]
            commissions = [*(line.commission for line in bet.lines), False]
            for result, pays, commission in zip(by_line, returns(bet), commissions, strict=True):
                self._pays[result] = payout_terms(pays, commission, table.rounding)
        self.layout = Layout(
            results,
            by_line if len(self.pairs.bets) else by_line[:0],
            NO_BET if len(bets) > 1 else 0,
            np.where(kinds.winners == SIDES.index(Side.TIE), NO_BET, kinds.winners),
            checkpoints(terms.coups),
        )

    def run(self, chunk: int, units: int) -> Trips | int | str:
        """The trips, or else a negative stake or an error that the system raised."""
        traced = min(units, max(0, TRIPS_TRACED - chunk * self.chunk))
        trips = Trips(
            balances=np.zeros(units, np.int64),
            wagered=np.zeros((units, NO_BET + 1), np.int64),
            coups=np.zeros(units, np.int64),
            endings=np.zeros(units, np.int64),
            paths=np.zeros((traced, len(self.layout.checkpoints)), np.int64),
        )
        block = new_block(self.rules, self.seed, chunk)
        scratch = Scratch(np.empty_like(block.kinds), np.empty(len(block.kinds), np.uint16))
        purse = new_purse(self._pays, self.terms.coups)
        args = self.rules, block, self.pairs, self.layout, self.terms, trips, purse, scratch
        play = _kernel(*args)
        bettor = bettor_for(self.system)
        try:
            return play(bettor, *args) or trips._replace(wagered=trips.wagered[:, : self._bets])
        except IndexError as error:
            return f"{error!r}; len(memory) = {len(purse.memory)}"
        except Exception as error:  # The user's code can raise anything.
            return repr(error)
