"""The warning that a run is too short for a bet's interval."""

import re

import numpy as np
import pytest

from baccarat import load_table
from baccarat.game.bets import multiplied_pays
from baccarat.odds import analyse
from baccarat.simulation import simulate
from baccarat.simulation.flat.job import ShoesJob
from baccarat.simulation.flat.rare_wins import coups_needed
from tests.variants import MULTIPLIED_BETS

RARE_WINS = {"multipliers": {"cards": {2: 1}, "values": {2: 9, 20: 1}}, **MULTIPLIED_BETS}


def odds_of(bet, table):
    return analyse([bet], table=table).bets[bet]


@pytest.mark.parametrize("bet", ["banker", "tie"])
def test_the_coups_needed_follow_from_the_whole_distribution(bet):
    odds = odds_of(bet, RARE_WINS)
    results = [
        (multiplied_pays(one.line, multiplier) if one.line else -1, one.probability * chance)
        for one in odds.lines
        for multiplier, chance in one.multipliers.items()
    ]
    mean = sum(pay * chance for pay, chance in results)
    second, third = (sum((pay - mean) ** n * chance for pay, chance in results) for n in (2, 3))
    assert coups_needed(odds) == 25 * third**2 / second**3


def test_the_run_that_a_warning_asks_for_has_no_warning():
    (warning,) = simulate(2, ["banker", "dragon-7"], seed=1).warnings
    assert "“dragon-7”" in warning
    shoes = int(re.search(r"(\d+) shoes", warning)[1])
    assert not simulate(shoes, ["dragon-7"], seed=1).warnings


@pytest.mark.slow
def test_intervals_hold_once_the_warning_stops_but_not_in_a_much_shorter_run():
    line = {"when": {"winner": "player"}, "pays": 1, "multiplied_by": ["p1"]}
    rule = {"cards": {1: 1}, "values": {2: 49, 1000: 1}}
    table = load_table({"multipliers": rule, "player": {"lines": [line]}})
    odds, job = odds_of("player", table), ShoesJob(table, [table.bets["player"]], 1)

    def share_held(shoes):
        means = (job.mean(job.run(chunk, shoes), shoes, 0) for chunk in range(500))
        return np.mean([m.interval[0] < odds.expected_value < m.interval[1] for m in means])

    enough = int(coups_needed(odds) / 80)
    assert share_held(enough) > 0.92
    assert share_held(enough // 30) < 0.8
