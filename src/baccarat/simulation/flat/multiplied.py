"""Adds up what multipliers add to the wins of flat bets.

The kernel first settles every bet as if nothing were multiplied. A win grows by the same amount for
each step of its multiplier, so it is enough to add up each payline's *extra*: its multiplier less
one, over the coups that it decides.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, inlined
from baccarat.compiled.simd import Simd, convert, fill, load, store, where
from baccarat.game.bets import Bet, multiplied_pays
from baccarat.game.drawing import Chart
from baccarat.game.groups import Among, positions_of
from baccarat.game.outcomes import outcome_table
from baccarat.odds.compiled_bet import compile_bet
from baccarat.simulation.engine.dealer import Block
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.multipliers import NOT_DRAWN, PLACES, MultiplierDraws
from baccarat.simulation.engine.paylines import look_up_by_kind

ON_TOTALS = -1  # In place of an index among the card bets.
_ODD_PLACES = 0b101010


class MultipliedLine(NamedTuple):
    """A payline that has `multiplied_by`."""

    bet: int  # The index of its bet.
    line: int
    step: Fraction  # What a stake of one wins for each step of the multiplier.
    # By coup code: a bit for each place whose card multiplies the win. It is 0 where the code shows
    # that another line decides.
    places: Array


class MultipliedLookup(NamedTuple):
    """All the `MultipliedLine`s in a form that compiled code can read, with an item for each."""

    bets: Array
    lines: Array
    card_bets: Array  # The bet's index among the card bets, or `ON_TOTALS`.
    steps: Array
    places: Array  # Indexed next by kind of coup.
    ever: Array  # The places that count in any kind of coup.


def multiplied_lines(bets: Sequence[Bet], chart: Chart) -> list[MultipliedLine]:
    found = []
    for index, bet in enumerate(bets):
        for number, line in enumerate(bet.lines):
            if line.multiplied_by:
                places = _places_by_code(line.multiplied_by, chart)
                if by_code := compile_bet(bet, chart).by_code:
                    places = places * (np.array(by_code) == number)
                step = multiplied_pays(line, 2) - multiplied_pays(line, 1)
                found.append(MultipliedLine(index, number, step, places))
    return found


def _places_by_code(among: Among, chart: Chart) -> Array:
    # The places depend only on the winner and on the number of cards in each hand.
    outcomes = outcome_table(chart)
    shapes = [(outcome.winner, outcome.player_cards, outcome.banker_cards) for outcome in outcomes]
    bits = {
        shape: sum(1 << place for place in positions_of(among, example)[0])
        for shape, example in dict(zip(shapes, outcomes, strict=True)).items()
    }
    return np.array([bits[shape] for shape in shapes], np.uint16)


def multiplied_lookup(
    lines: Sequence[MultipliedLine], kinds: Array, card_bets: list[int]
) -> MultipliedLookup:
    """Return the lines as arrays. `kinds` gives each code a kind that tells their places apart."""
    places = np.zeros((len(lines), kinds.max() + 1), np.uint16)
    places[:, kinds] = [line.places for line in lines]
    among_card_bets = {bet: index for index, bet in enumerate(card_bets)}
    return MultipliedLookup(
        bets=np.array([line.bet for line in lines]),
        lines=np.array([line.line for line in lines]),
        card_bets=np.array([among_card_bets.get(line.bet, ON_TOTALS) for line in lines]),
        steps=np.array([line.step for line in lines], float),
        places=places,
        ever=np.bitwise_or.reduce(places, axis=1),
    )


@inlined
def _product_of_three(by_place: Array, row: int, places: Simd, ever: int, first: int) -> Simd:
    """Multiply those of every second place from `first` that are in `places`.

    Three of the highest multipliers fit in 31 bits, but six do not. Places that are not in `ever`
    are skipped.
    """
    product = fill(np.uint32(1), LANES)
    for place in range(first, PLACES, 2):
        bit = 1 << place
        if ever & bit:
            multiplier = load(by_place, (row * PLACES + place) * LANES, LANES)
            multiplier = where(places & bit == bit, multiplier, NOT_DRAWN)
            product *= convert(where(multiplier >= 1, multiplier, 1), np.uint32)
    # With the top bit cleared, the compiler can use the faster conversion of signed numbers.
    return convert(product & (2**31 - 1), np.float64)


@inlined
def add_extras(
    lookup: MultipliedLookup,
    block: Block,
    rows: int,
    draws: MultiplierDraws,
    by_coup: Array,
    found: Array,
    nets: Array,
    extras: Array,
) -> None:
    """Add each line's extra in a block to `extras`, and what that wins to its bet's `nets`.

    `found` holds the lines of the card bets, by card bet, coup and lane. `by_coup` is scratch
    space.
    """
    by_place = draws.by_place
    for index in range(len(lookup.bets)):
        look_up_by_kind(lookup.places[index], block.kinds, rows, by_coup)
        ever = lookup.ever[index]
        # Every row adds its multiplier, so start from minus one for each.
        extra, card_bet = fill(np.float64(-rows), LANES), lookup.card_bets[index]
        for row in range(rows):
            places = load(by_coup, row * LANES, LANES)
            if card_bet != ON_TOTALS:
                decides = load(found[card_bet], row * LANES, LANES) == lookup.lines[index]
                places = where(decides, places, 0)
            product = _product_of_three(by_place, row, places, ever, 0)
            if ever & _ODD_PLACES:
                product *= _product_of_three(by_place, row, places, ever, 1)
            extra += product
        store(extras, index * LANES, load(extras, index * LANES, LANES) + extra)
        at = lookup.bets[index] * LANES
        store(nets, at, load(nets, at, LANES) + extra * lookup.steps[index])
