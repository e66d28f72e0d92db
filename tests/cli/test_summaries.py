"""Tests that the sentence that opens each result is true in edge cases too."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from baccarat.odds import analyse, risk
from baccarat.odds.output.par_sheet import par_sheet_html
from baccarat.odds.risks.output import risk_summary
from baccarat.presentation.results import net_words, share_words
from baccarat.simulation import run_system
from baccarat.simulation.engine.estimates import Estimate
from baccarat.simulation.trips.output import system_summary

GENEROUS_TIE = {"name": "generous", "lines": [{"when": {"winner": "tie"}, "pays": 20}]}
COUNT = "count dragon-7 --tags 4=-1,5=-1,6=-1,7=-1,8=2,9=2 --seed 1 --workers 1"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("odds", "for every 100 staked on Banker, you lose 1.06. No bet here does better."),
        ("odds --bet player --known 9", "for every 100 staked on Player, you win 21.53."),
        ("risk --bet banker=10 --coups 200", "over 200 coups, you lose 21.16."),
        ("risk --bet tie=10 --coups 1", "The chance of losing 10.00 or more is 90.5%."),
        ("risk --bet tie=10 --coups 100000", "The chance of ending ahead is under 0.1%."),
        ("risk --bet tie=10 --coups 9 --rolling 1%", "before the house gives anything back"),
        (
            "risk --bet banker=25 --coups 200 --bankroll 500",
            "you lose 49.74. The chance that your 500.00 runs out is 17.4%.",
        ),
        ("risk --bet banker=25 --coups 200 --bankroll 20", "bankroll of 20.00 plays no coup"),
        ("simulate --shoes 1 --seed 1 --workers 1", "By the exact odds you lose 1.24."),
        ("system flat --trips 2000 --seed 1 --workers 1", "simulated trip, you lose"),
        (f"{COUNT} --shoes 300 --trigger 4", "With a unit of 100, you win"),
        (f"{COUNT} --shoes 1 --trigger -20", "cannot tell whether you win or lose"),
        (f"{COUNT} --shoes 1 --trigger 90", "No coup in these shoes called for a bet."),
    ],
)
def test_a_sentence_follows_the_heading(cli, command, words):
    assert words in cli(command).out.splitlines()[1]


def test_the_par_sheet_gives_the_sentence_before_the_figures():
    sheet = par_sheet_html(analyse(["tie"], removal=True))
    assert sheet.index("on Tie, you lose 14.36.") < sheet.index("House edge")


def test_a_trip_that_seldom_loses_is_told_no_loss():
    said = risk_summary(risk([(GENEROUS_TIE, 10)], 1000))
    assert "you win" in said
    assert "over 99.9%" in said
    assert "losing" not in said


def test_a_system_claims_no_gain_that_the_run_does_not_show():
    result = run_system("flat", trips=10, coups=5, seed=1, workers=1)
    lucky = replace(result, mean_net=Estimate(Decimal(5), (Decimal(4), Decimal(6))))
    assert system_summary(lucky).endswith("the bets favour the house.")
    gaining = replace(lucky, house_edge=Fraction(-1, 100))
    assert system_summary(gaining).endswith("end in ruin.")
    unsure = replace(gaining, mean_net=Estimate(Decimal(5), (Decimal(-1), Decimal(11))))
    assert "cannot tell" in system_summary(unsure)
    assert "never placed a stake" in system_summary(replace(result, house_edge=None))


def test_rounding_makes_no_false_claim():
    assert [net_words(0), net_words(-0.001)] == ["you break even", "you about break even"]
    assert [share_words(1e-9), share_words(0.99999)] == ["under 0.1%", "over 99.9%"]


def test_a_few_trips_without_ruin_do_not_make_ruin_look_rare(cli):
    printed = cli("system flat --trips 10 --seed 1 --workers 1 --coups 3000").out
    assert "under 27.8% end in ruin" in printed
