from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from scipy.stats import binom

from baccarat import BaccaratError, load_bet
from baccarat.odds import analyse, risk
from baccarat.odds.joint_odds import joint_chances
from baccarat.odds.risks import distribution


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


@pytest.mark.parametrize("listed", [True, False])
def test_a_few_coups_equal_plain_enumeration(monkeypatch, listed):
    monkeypatch.setattr(distribution, "_MOST_LISTED", 10**6 * listed)
    chances, nets = (
        analyse([]).probabilities,
        {"banker": 1055 - 200, "player": -1111 - 200, "tie": 1600},
    )
    plain = Counter()
    for winners in product(chances, repeat=4):
        plain[sum(map(nets.get, winners))] += prod(map(chances.get, winners))
    for net in (*plain, 1, max(plain) + 1):
        found = risk({"banker": "11.11", "tie": 2}, 4, win=Decimal(net) / 100)
        assert found.at_least == pytest.approx(float(sum(p for n, p in plain.items() if n >= net)))
    for share, net in found.percentiles.items():
        below = [sum(p for n, p in plain.items() if n < 100 * net + more) for more in (0, 1)]
        assert below[0] < Fraction(share, 100) <= below[1]


@pytest.mark.parametrize("wins", [96_000, 100_000, 104_000])
def test_far_tails_of_a_million_coups(wins):
    tie = float(analyse([]).probabilities["tie"])
    found = risk({"tie": 1}, 10**6, win=9 * wins - 10**6)
    assert found.at_least == pytest.approx(binom.sf(wins - 1, 10**6, tie), rel=1e-4, abs=0)


def test_an_approximation_says_so_and_is_close(cli):
    assert "approximate" in cli("risk --bet banker=10000.03 --bet tie=0.01 --coups 1e6").out
    rough = risk({"banker": "10000.03", "tie": "0.01"}, 10**6, win=0)
    assert rough.at_least == pytest.approx(
        risk({"banker": 10_000}, 10**6, win=0).at_least, rel=0.01, abs=0
    )


def test_bets_on_one_coup_are_not_independent():
    bets = list(map(load_bet, ["player-pair", "either-pair", "perfect-pair", "banker"]))
    together = joint_chances(bets, 8)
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
