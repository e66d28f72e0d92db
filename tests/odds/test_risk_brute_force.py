"""Compares `risk` with a plain count in fractions, on generated bets, stakes and bankrolls.

Short trips would all be listed, so the limits are lowered to make each method take its turn.
"""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from math import ceil, sqrt
from random import Random

import pytest

from baccarat import load_bet, load_table
from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.game.table import nets_in_cents
from baccarat.odds import risk
from baccarat.odds.joint_odds import joint_chances
from baccarat.odds.risks import methods, ruin

CONDITIONS = [
    {"winner": "banker"},
    {"winner": "player"},
    {"winner": "tie"},
    {"winner_total": "8+"},
    {"total_sum": "0-9"},
]
RARE_CONDITION = {"winner": "tie", "winner_total": 1, "cards": 6}
HALF_A_CENT = 0.5001


def generated_stakes(random, prizes, amounts):
    """Return one to three stakes. A bet may have a rare prize, or lose more than its stake."""
    stakes = []
    for number in range(random.choice([1, 1, 2, 3])):
        pays = random.sample([0, 1, "0.95", 2, "-0.5", -3], 2)
        lines = [{"when": random.choice(CONDITIONS), "pays": one} for one in pays]
        if not number and random.random() < 0.5:
            lines.insert(0, {"when": RARE_CONDITION, "pays": random.choice(prizes)})
        bet = load_bet({"name": f"bet-{number}", "lines": lines})
        stakes.append((bet, Decimal(random.choice(amounts))))
    return stakes


def brute_force(stakes, coups, bankroll):
    """Return the chance of each net in cents, that of ruin, and the mean stakes and losses."""
    cents = [(bet, int(100 * stake)) for bet, stake in stakes]
    nets = [nets_in_cents(load_table("standard"), bet, stake) for bet, stake in cents]
    one_coup, lost = Counter(), 0
    for lines, chance in joint_chances(
        [bet for bet, _stake in stakes], 8, STANDARD_CHART, NOTHING_PRINTED
    ).items():
        results = [own[line] for own, line in zip(nets, lines, strict=True)]
        one_coup[sum(results)] += chance
        lost -= chance * sum(min(0, result) for result in results)
    needed = sum(ceil(stake * max(1, *(-line.pays for line in bet.lines))) for bet, stake in cents)

    def covers(net):
        return bankroll is None or 100 * bankroll + net >= needed

    chances, played = {0: Fraction(1)}, 0
    for _coup in range(coups):
        after = Counter()
        for net, chance in chances.items():
            played += chance * covers(net)
            for result, share in one_coup.items() if covers(net) else [(0, 1)]:
                after[net + result] += chance * share
        chances = after
    ruined = sum(chance for net, chance in chances.items() if not covers(net))
    staked = played * sum(stake for _bet, stake in cents)
    return dict(sorted(chances.items())), ruined, staked, played * lost


def compare(random, stakes, coups, bankroll):
    """Check every figure, allowing no more error than the result states. Return the result."""
    chances, ruined, staked, lost = brute_force(stakes, coups, bankroll)
    win = random.choice(list(chances)) + random.choice([0, 0, 1])
    found = risk(stakes, coups, bankroll=bankroll, win=Decimal(win) / 100, loss_rebate="1/2")

    def check_money(name, amount, cents):
        assert abs(100 * float(amount) - cents) <= 100 * found.errors.get(name, 0) + Decimal(
            HALF_A_CENT
        )

    mean = sum(net * chance for net, chance in chances.items())
    variance = sum(net**2 * chance for net, chance in chances.items()) - mean**2
    mean_loss = -sum(net * chance for net, chance in chances.items() if net < 0)
    check_money("mean", found.mean, mean)
    check_money("standard_deviation", found.standard_deviation, sqrt(variance))
    check_money("wagered", found.wagered, staked)
    check_money("chips_lost", found.chips_lost, lost)
    check_money("mean_with_rebate", found.mean_with_rebate, mean + mean_loss / 2)
    below = list(zip(chances, accumulate(chances.values()), strict=True))
    for p, net in found.percentiles.items():
        exact = next(net for net, share in below if share >= Fraction(p, 100))
        check_money(f"percentile_{p}", net, exact)
    assert found.ruin == (None if bankroll is None else pytest.approx(float(ruined), abs=1e-12))
    ahead = sum(chance for net, chance in chances.items() if net > 0)
    assert abs(found.ahead - ahead) <= found.errors.get("ahead", 1e-9)
    if found.at_least is not None:
        at_least = sum(chance for net, chance in chances.items() if net >= win)
        assert abs(found.at_least - at_least) <= found.errors.get("at_least", 1e-4 * at_least)
    if bankroll is None:
        assert (len(found.percentiles), found.at_least is None) == (7, False)
    assert sum(row["probability"] for row in found.to_rows()) == pytest.approx(1)
    return found


def forbid_listing(monkeypatch):
    monkeypatch.setattr(methods, "_FEW_TERMS", 0)
    monkeypatch.setattr(methods, "_MOST_TERMS", 0)
    monkeypatch.setattr(ruin, "_MOST_SINGLY", 2)


@pytest.mark.parametrize("method", ["listing", "grid"])
@pytest.mark.parametrize("seed", range(20))
def test_exact_figures(monkeypatch, method, seed):
    random = Random(seed)
    stakes = generated_stakes(random, [50, 1000], ["0.20", "0.40", "1", "0.07"])
    if method == "grid":
        forbid_listing(monkeypatch)
    bankroll = random.choice([None, *(Decimal(cents) / 100 for cents in (6, 100, 250, 420, 900))])
    found = compare(random, stakes, random.randint(1, 14 // len(stakes)), bankroll)
    assert found.step is None
    assert set(found.errors) <= {"at_least"}
    assert len(found.percentiles) == 7


@pytest.mark.parametrize("seed", range(20))
def test_the_stated_errors_hold(monkeypatch, seed):
    random = Random(seed)
    stakes = generated_stakes(random, [1000, 10**6], ["10.01", "33.33", "250.07"])
    forbid_listing(monkeypatch)
    monkeypatch.setattr(methods, "_MOST_EXACT_POINTS", 0)
    monkeypatch.setattr(methods, "_MOST_ROUNDED_POINTS", random.choice([16, 256, 4096]))
    compare(random, stakes, random.randint(1, 14 // len(stakes)), None)


@pytest.mark.parametrize("seed", range(12))
def test_the_stated_errors_hold_on_long_trips(monkeypatch, seed):
    """A brute force would be too slow here, so the exact grid stands in for it."""
    random = Random(seed)
    stakes, coups = generated_stakes(random, [50, 500], ["0.20", "1"]), random.randint(300, 3000)
    exact = risk(stakes, coups)
    options = {"win": exact.mean + random.randint(0, 8) * exact.standard_deviation}
    exact = risk(stakes, coups, loss_rebate=1, **options)
    forbid_listing(monkeypatch)
    monkeypatch.setattr(methods, "_MOST_EXACT_POINTS", 0)
    monkeypatch.setattr(methods, "_MOST_ROUNDED_POINTS", 128)
    rough = risk(stakes, coups, loss_rebate=1, **options)
    assert exact.step is None
    assert rough.step is not None
    assert abs(rough.ahead - exact.ahead) <= rough.errors.get("ahead", 1e-9)
    allowed = rough.errors.get("at_least", 1e-4 * exact.at_least) + exact.errors.get("at_least", 0)
    assert abs(rough.at_least - exact.at_least) <= allowed
    allowed = rough.errors.get("mean_with_rebate", 0) + Decimal("0.01")
    assert abs(rough.mean_with_rebate - exact.mean_with_rebate) <= allowed
    for p, net in exact.percentiles.items():
        assert abs(rough.percentiles[p] - net) <= rough.errors[f"percentile_{p}"]


@pytest.mark.parametrize("seed", range(6))
def test_halving_the_coups_equals_listing_them_on_long_trips(monkeypatch, seed):
    random = Random(seed)
    stakes, coups = generated_stakes(random, [50, 10**6], ["0.20"]), random.randint(150, 300)
    options = {"bankroll": random.choice([3, 10, 25]), "loss_rebate": 1}
    monkeypatch.setattr(methods, "_FEW_TERMS", 10**9)
    listed = risk(stakes, coups, **options)
    forbid_listing(monkeypatch)
    halved = risk(stakes, coups, **options)
    assert (halved.ruin, halved.ahead) == pytest.approx((listed.ruin, listed.ahead), abs=1e-9)
    assert halved.percentiles.items() <= listed.percentiles.items()
    for name in ("mean", "standard_deviation", "wagered", "mean_with_rebate"):
        assert getattr(halved, name) == getattr(listed, name)
