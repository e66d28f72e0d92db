from decimal import Decimal

import pytest
from scipy.stats import binom

from baccarat import BaccaratError, load_bet
from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.odds import analyse, risk
from baccarat.odds.joint_odds import joint_chances
from baccarat.odds.risks import methods
from baccarat.odds.risks.output import method_sentence, percentiles_grid


def banker_with_prize(cards):
    straight_flush = {"in": "coup", "same": "suit", "run": True, "count": cards}
    lines = [
        {"has": [straight_flush], "pays": 10**6},
        {"when": {"winner": "banker"}, "pays": "0.95"},
        {"when": {"winner": "tie"}, "pays": 0},
    ]
    return load_bet({"name": "prize", "lines": lines})


def test_known_figures(cli):
    found = cli("risk --bet banker=10000 --coups 800 --win 500000 --loss-rebate 10% --json").json
    assert (found["wagered"], found["mean"], found["step"]) == ("8000000.00", "-84632.46", None)
    assert (found["standard_deviation"], found["mean_with_rebate"]) == ("262300.42", "-69396.02")
    assert found["at_least"] == pytest.approx(0.0130538184, rel=1e-7)
    assert risk({"banker": 10_000}, 800, win=2_174_000).at_least == pytest.approx(
        1.9052e-18, rel=1e-4, abs=0
    )


@pytest.mark.parametrize(("bet", "kept"), [("banker", "2.3707%"), ("player", "2.6932%")])
def test_what_the_house_keeps_of_a_rolling_chip(cli, bet, kept):
    assert kept in cli(f"risk --bet {bet}=1000 --coups 1000 --rolling 0.0125").out
    found = risk({bet: 1000}, 1000, rolling="1.25%")
    assert abs(found.mean_with_rolling - found.mean - found.chips_lost / 80) <= Decimal("0.01")


@pytest.mark.parametrize("wins", [96_000, 100_000, 104_000])
def test_far_tails_of_a_million_coups(wins):
    tie = float(analyse([]).probabilities["tie"])
    found = risk({"tie": 1}, 10**6, win=9 * wins - 10**6)
    assert found.at_least == pytest.approx(binom.sf(wins - 1, 10**6, tie), rel=1e-4, abs=0)


@pytest.mark.parametrize(
    ("bankroll", "stake", "coups", "ruin", "mean"),
    [(500, 25, 200, 0.17428017, "-49.74"), (1000, 100, 100, 0.34490503, "-88.78")],
)
def test_known_chances_of_ruin(cli, bankroll, stake, coups, ruin, mean):
    found = cli(f"risk --bet banker={stake} --coups {coups} --bankroll {bankroll} --json").json
    assert (round(found["ruin"], 8), found["mean"], found["errors"]) == (ruin, mean, {})


def test_a_bankroll_that_cannot_run_out_changes_nothing():
    rich, plain = risk({"banker": 25}, 2000, bankroll=10**6), risk({"banker": 25}, 2000)
    assert rich.to_dict() == plain.to_dict() | {"bankroll": "1000000.00", "ruin": 0}


@pytest.mark.parametrize("bankroll", [0, -5, "a lot", 500.0, "1.001"])
def test_a_bankroll_is_an_amount(bankroll):
    with pytest.raises(BaccaratError):
        risk({"banker": 25}, 10, bankroll=bankroll)


def test_a_bankroll_with_too_many_results_is_refused():
    with pytest.raises(BaccaratError, match="fewer coups, rounder stakes or no bankroll"):
        risk({"banker": 25}, 10**8, bankroll=500)


def test_a_rare_large_prize_adds_only_its_own_chance():
    bet, coups = banker_with_prize(cards=6), 10_000
    prize = float(analyse([bet]).bets["prize"].lines[0].probability)
    found = risk([(bet, 1)], coups, win=500_000)
    assert (found.step, found.errors) == (None, {})
    assert found.at_least == pytest.approx(1 - (1 - prize) ** coups, rel=1e-6)
    without = risk({"banker": 1}, coups).ahead
    assert found.ahead == pytest.approx(without + (1 - without) * found.at_least, abs=1e-4)
    last_bar = found.to_rows()[-1]
    assert last_bar["high"] > 10**6
    assert last_bar["probability"] > found.at_least


def test_only_the_figures_that_reach_a_large_prize_are_approximate(monkeypatch):
    monkeypatch.setattr(methods, "_MOST_ROUNDED_POINTS", 2**14)
    found = risk([(banker_with_prize(cards=5), 1)], 10_000)
    assert set(found.errors) == {"percentile_95", "percentile_99", "histogram"}
    assert ["±" in net for _share, net in percentiles_grid(found).rows] == [False] * 5 + [True] * 2
    assert "Exact" not in method_sentence(found)


def test_with_a_bankroll_they_are_left_out():
    found = risk([(banker_with_prize(cards=5), 1)], 2000, bankroll=30, win=10**6)
    assert (list(found.percentiles), found.at_least) == ([1, 5, 25, 50, 75, 95], None)
    assert "left out" in method_sentence(found)


def test_an_approximate_chance_is_shown_with_its_error(cli, monkeypatch):
    monkeypatch.setattr(methods, "_MOST_ROUNDED_POINTS", 2**10)
    command = "risk --bet banker=10000.03 --bet tie=0.01 --coups 10000 --win 0 --loss-rebate 10%"
    lines = cli(command).out.splitlines()
    assert "ending ahead" not in lines[1]
    for label in ("Chance of ending ahead", "Chance of", "Average result with the rebate", "50%"):
        assert all("±" in line for line in lines if line.startswith(label))
    assert sum("±" in line for line in lines) == 12


def test_bets_on_one_coup_are_not_independent():
    bets = list(map(load_bet, ["player-pair", "either-pair", "perfect-pair", "banker"]))
    together = joint_chances(bets, 8, STANDARD_CHART, NOTHING_PRINTED)
    assert not any(lines[0] == 0 and lines[1] == 1 for lines in together)
    for place, bet in enumerate(bets):
        for line, odds in enumerate(analyse([bet]).bets[bet.name].lines):
            assert (
                sum(p for lines, p in together.items() if lines[place] == line) == odds.probability
            )


@pytest.mark.parametrize("share", ["1.5", "-0.1", "10", "110%", "a lot", float("nan")])
def test_a_share_lies_from_0_to_1(share):
    with pytest.raises(BaccaratError, match="share from 0 to 1"):
        risk({"banker": 1}, 1, loss_rebate=share)


@pytest.mark.parametrize("coups", [1, 800])
def test_the_plot_and_the_rows(tmp_path, coups):
    (found := risk({"banker": 10}, coups)).plot(tmp_path / "risk.png")
    assert (tmp_path / "risk.png").read_bytes().startswith(b"\x89PNG")
    assert sum(row["probability"] for row in found.to_rows()) == pytest.approx(1)


@pytest.mark.parametrize("coups", [100, 200, 800])
def test_the_bars_of_a_main_bet_have_one_peak(coups):
    shares = [row["probability"] for row in risk({"banker": 25}, coups).to_rows()][1:-1]
    peak = shares.index(max(shares))
    assert shares[:peak] == sorted(shares[:peak])
    assert shares[peak:] == sorted(shares[peak:], reverse=True)


def test_ruined_trips_have_the_first_bar():
    found = risk({"banker": 25}, 200, bankroll=500)
    first, second, *_others = rows = found.to_rows()
    assert (first["low"], first["probability"]) == (-500, pytest.approx(found.ruin))
    assert first["high"] < -475 <= second["low"]
    assert sum(row["probability"] for row in rows) == pytest.approx(1)


def test_no_bar_lies_in_the_gap_below_a_large_prize():
    rows = risk([(banker_with_prize(cards=5), 1)], 10_000).to_rows()
    assert not any(100_000 < row[end] < 900_000 for row in rows for end in ("low", "high"))
