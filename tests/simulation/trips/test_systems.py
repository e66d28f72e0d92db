import runpy
import zlib
from dataclasses import replace
from decimal import Decimal
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from baccarat import BaccaratError
from baccarat.game.money import Rounding
from baccarat.odds import analyse
from baccarat.simulation import run_system
from baccarat.simulation.trips.percentiles import NetHistogram
from baccarat.simulation.trips.staking import BUILT_IN
from tests.simulation.replay import shoes_of, table_with

EXAMPLE = Path(__file__).parents[3] / "examples/cool_off.py"
PROGRESSIONS = [name for name in BUILT_IN if name not in ("wait-for-three", "big-eye-boy")]


def plain(system):
    if system == EXAMPLE:
        return runpy.run_path(str(EXAMPLE))["next_stake"]
    return import_module(f"baccarat.simulation.trips.systems.{BUILT_IN[system]}").next_stake


@pytest.mark.parametrize(
    ("system", "results", "units"),
    [
        ("flat", "LW", [1, 1, 1]),
        ("martingale", "LLLW", [1, 2, 4, 8, 1]),
        ("paroli", "WWWWL", [1, 2, 4, 1, 2, 1]),
        ("fibonacci", "LLLLLWWWL", [1, 1, 2, 3, 5, 8, 3, 1, 1, 1]),
        ("dalembert", "LLWWW", [1, 2, 3, 2, 1, 1]),
        ("labouchere", "LWWW", [5, 6, 6, 3, 5]),
        ("1-3-2-6", "WWWWWL", [1, 3, 2, 6, 1, 3, 1]),
        ("oscar", "LLLLWLWWW", [1, 1, 1, 1, 1, 2, 2, 3, 1, 1]),
    ],
)
def test_the_textbook_progressions(system, results, units):
    trip = SimpleNamespace(unit=100, maximum=10**6, stake=0, net=0, won=False, lost=False)
    memory, stakes = np.zeros(64, np.int64), []
    for result in results + "L":
        trip.stake = plain(system)(trip, memory)
        stakes.append(trip.stake / 100)
        trip.won, trip.lost = result == "W", result == "L"
        trip.net = trip.stake if trip.won else -trip.stake
    assert stakes == units


def play_by_hand(system, bet, table, shoes, all_in):
    """One trip of 150 coups: bankroll 200, unit 3.33, largest stake 60, goal 290."""
    trip = SimpleNamespace(unit=333, maximum=6000, bankroll=20000, balance=20000, coups=0)
    vars(trip).update(stake=0, net=0, won=False, lost=False)
    next_stake, memory = plain(system), np.zeros(300, np.int64)
    coups = (coup for shoe in shoes for coup in shoe)
    wagered, last, pushed = 0, None, False
    while trip.balance < 29000:
        if not pushed:
            stake = int(next_stake(trip, memory))
            stake = stake and min(max(stake, 100), 6000)
            if trip.balance < 100 or (stake > trip.balance and not all_in):
                return trip, wagered, "ruin"
            stake = min(stake, trip.balance)
        if trip.coups == 150:
            return trip, wagered, "time"
        coup, status, net = next(coups), None, 0
        on = {"follow": last, "oppose": {"player": "banker", "banker": "player"}.get(last)}.get(
            bet, bet
        )
        if on and stake:
            settled = table.settle(coup, on, Decimal(stake) / 100)
            status, net, wagered = settled.status, int(settled.net * 100), wagered + stake
        last = last if coup.winner == "tie" else coup.winner
        pushed = bool(stake) and status in ("push", None)
        vars(trip).update(stake=stake, net=net, won=status == "win", lost=status == "lose")
        trip.balance, trip.coups = trip.balance + net, trip.coups + 1
    return trip, wagered, "goal"


@pytest.mark.parametrize("system", [*PROGRESSIONS, EXAMPLE], ids=lambda system: Path(system).stem)
def test_the_plain_engine_pays_the_same(system):
    quarters = Rounding(Decimal("0.25"), "up", "commission")
    for ending, bet, all_in, rounding in [
        ("standard", "banker", False, Rounding()),
        ("one-more", "follow", True, quarters),
        ("last", "oppose", False, Rounding(direction="up")),
        ("standard", "tiger-pair", True, Rounding()),
    ]:
        table = table_with(ending, decks=2, minimum=Decimal(1), rounding=rounding)
        terms = {"bankroll": 200, "unit": "3.33", "max_stake": 60, "goal": 290, "coups": 150}
        result = run_system(system, bet, trips=12, all_in=all_in, table=table, seed=2, **terms)
        shoes = shoes_of(table, 2, 10**4)
        trips, wagered, endings = zip(
            *(play_by_hand(system, bet, table, shoes, all_in) for _ in range(12)), strict=True
        )
        nets = [trip.balance - 20000 for trip in trips]
        assert (result._paths[:, -1] - 20000).tolist() == nets
        assert result.coups == sum(trip.coups for trip in trips)
        assert result.loss_per_unit.value == -sum(nets) / sum(wagered)
        assert result.mean_net.value == round(Decimal(sum(nets)) / 1200, 2)
        assert result.ruin_probability.value == endings.count("ruin") / 12
        assert result.goal_probability.value == endings.count("goal") / 12


@pytest.mark.parametrize(
    ("system", "bet", "options", "coups", "checksum"),
    [
        ("martingale", "banker", {}, 1484571, 2202604684),
        ("oscar", "follow", {"goal": 1100}, 700666, 2779143514),
        ("labouchere", "player-pair", {"all_in": True}, 211949, 904862472),
        ("fibonacci", "oppose", {"max_stake": 70, "coups": 500}, 5705993, 3577648720),
        (EXAMPLE, "tie", {"coups": 33}, 396000, 2308611653),
    ],
)
def test_a_seed_gives_what_it_gave_when_released(system, bet, options, coups, checksum):
    result = run_system(system, bet, trips=12_000, seed=7, **options)
    assert (result.coups, zlib.crc32(result._paths.astype("<i8").tobytes())) == (coups, checksum)


def test_flat_betting_matches_the_gamblers_ruin():
    ways = analyse().ways
    odds = ways["banker"] / ways["player"]
    result = run_system(
        "flat", "player", bankroll=100, unit=10, goal=200, coups=10**4, trips=10**5, seed=1
    )
    low, high = result.goal_probability.interval
    assert low < (1 - odds**10) / (1 - odds**20) < high
    assert result.ruin_probability.value == pytest.approx(1 - result.goal_probability.value)


def test_workers_change_nothing():
    one, three = (run_system("oscar", "follow", trips=20_000, seed=1, workers=n) for n in (1, 3))
    assert replace(one, seconds=0) == replace(three, seconds=0)
    assert one.loss_per_unit.interval[0] < one.house_edge < one.loss_per_unit.interval[1]


@pytest.mark.parametrize("size", [10**4, 10**9, 10**18])
def test_percentiles_are_real_results_close_to_the_true_ones(size):
    amounts, spread = np.random.default_rng(1).integers(-size, size, 5000), NetHistogram()
    for part in amounts.reshape(5, -1):
        spread.add(part)
    for percent, found in spread.percentiles([1, 50, 99]).items():
        assert found in amounts
        assert found == pytest.approx(
            np.percentile(amounts, percent, method="inverted_cdf"), rel=1 / 8192
        )


def test_the_command(cli, tmp_path):
    command = (
        "system d'Alembert --bet player --bankroll 100 --unit 5 --coups 50 --trips 500 --seed 1"
    )
    result = cli(command, "--json", "--plot", tmp_path / "plot.png").json
    low, high = map(Decimal, result["intervals"]["mean_net"])
    assert low < Decimal(result["mean_net"]) < high
    assert result["house_edge"] == pytest.approx(0.012351, abs=1e-6)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert f"{result['ruin_probability']:.2%}" in cli(command).out
    assert cli(command, "--plot", "plot.txt").status == 2


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"system": "martingal"}, "Did you mean “martingale”"),
        ({"unit": 2000}, "above the bankroll"),
        ({"max_stake": 5}, "above the largest stake"),
        ({"goal": 1000}, "must be above 1,000.00"),
        ({"trips": 0}, "trips must be"),
        ({"coups": 10**7}, "coups must be"),
        (
            {"table": table_with(maximum=Decimal(10**12)), "coups": 10**6},
            "more than can be counted",
        ),
    ],
)
def test_bad_terms(options, reason):
    with pytest.raises(BaccaratError, match=reason):
        run_system(**{"system": "flat"} | options)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return (", "does not compile.*line 2"),
        ("return trip.balanse", "Did you mean “balance”"),
        ("return unit", "does not compile.*'unit'"),
        ("return trip.unit * 1.5", "whole cents"),
        ("return trip.unit - 300 * trip.coups", "negative stake"),
        ("return memory[10**9]", r"IndexError.*len\(memory\) = 264"),
        ("if trip.lost: return 1", "missing return"),
        ("return trip.unit // trip.coups", "ZeroDivisionError"),
        ("return 1\ndel next_stake", "no function next_stake"),
    ],
)
def test_bad_system_files(tmp_path, body, reason):
    path = tmp_path / "mine.py"
    path.write_text(f"def next_stake(trip, memory):\n    {body}\n")
    with pytest.raises(BaccaratError, match=reason):
        run_system(path, trips=10)


def test_a_system_may_use_a_list_and_its_own_functions(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        "UNITS = [1, 2]\ndef units(n): return UNITS[n % 2]\n"
        "def next_stake(trip, memory): return trip.unit * units(trip.coups)\n"
    )
    assert run_system(path, "tie", coups=4, trips=10).mean_wagered.value == 60
