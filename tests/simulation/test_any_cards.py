"""Bets on any of the cards, in each kind of simulation."""

from random import Random

import numpy as np
import pytest

from baccarat import BaccaratError, load_bet, load_table
from baccarat.game.bets import deciding_line
from baccarat.game.cards import DECK
from baccarat.game.composition import CARD_KINDS
from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.outcomes import facts_in
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.six_cards.bet_ways import ways_for
from baccarat.simulation import count, run_system, simulate
from baccarat.simulation.counting.pricing import Pricer
from baccarat.simulation.engine.dealer import add_ranks_and_suits, deal, new_block, rules_of
from baccarat.simulation.engine.paylines import card_lookup, find_card_lines, kinds_of
from tests.odds.random_bets import random_bet
from tests.odds.test_six_cards import POKER, having


def test_paylines_equal_the_plain_engines_coup_by_coup():
    bets = [
        load_bet(POKER),
        load_bet("perfect-pair"),
        load_bet("nines"),
        *(random_bet(Random(n)) for n in range(3)),
    ]
    rules = rules_of(load_table(), kinds_of((), STANDARD_CHART).by_code)
    lookup = card_lookup(bets, STANDARD_CHART)
    deal(rules, block := new_block(rules, 1, 0))
    add_ranks_and_suits(rules, block)
    for place, bet in enumerate(bets):
        find_card_lines(lookup, place, block, found := np.zeros_like(block.kinds))
        for lane, coups in enumerate(block.coups):
            for coup in range(coups):
                cards = block.cards[slice(*block.starts[coup : coup + 2, lane]), lane]
                assert found[coup, lane] == deciding_line(
                    bet, facts_in(tuple(DECK[c] for c in cards), STANDARD_CHART)
                )


def test_flat_bets_come_near_their_exact_values():
    result = simulate(20_000, ["nines", "cow-cow-banker"], seed=1)
    for name, estimate in result.bets.items():
        assert (
            abs(estimate.value - result.exact[name]) < estimate.interval[1] - estimate.interval[0]
        )


def test_a_system_never_risks_more_than_its_balance():
    result = run_system(
        "martingale", "cow-cow-banker", bankroll=200, trips=2000, all_in=True, seed=1
    )
    assert -200 <= result.percentiles[1] < -199
    low, high = result.loss_per_unit.interval
    assert abs(result.loss_per_unit.value - result.house_edge) < high - low


@pytest.mark.parametrize(
    "source", ["matching-dragon-aces", having(among="coup", value="0-2", count=3)]
)
def test_counting_prices_them_exactly(source):
    tables = compile_bet(load_bet(source), STANDARD_CHART)
    held = tuple(range(3, 3 + len(CARD_KINDS[tables.detail])))
    counts, ways, pricer = (
        np.tile(np.array(held, float)[:, None], 16),
        np.zeros((1, 16)),
        Pricer(tables.bet, STANDARD_CHART),
    )
    pricer.weigh(counts, 1, pricer.workspace(), ways)
    by_line = ways_for(tables.bet, STANDARD_CHART, NOTHING_PRINTED, held, 1, ()).line_ways()
    exact = sum(n * pays for n, pays in zip(by_line, tables.returns, strict=True))
    assert ways[0, 0] == pytest.approx(float(exact), rel=1e-12)
    assert count(source, 32, perfect=True, seed=1).coups > 2000


def test_counting_says_why_it_cannot_take_one_on_suits():
    with pytest.raises(BaccaratError, match="asks about suits"):
        count("nines", 10, perfect=True)
