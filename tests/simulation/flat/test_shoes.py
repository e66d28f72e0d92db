import signal
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import t

from baccarat import BaccaratError, SettledCoup, load_bet, load_table
from baccarat.history.writer import coup_line, header_line
from baccarat.simulation import simulate
from baccarat.simulation.flat.job import ShoesJob
from tests.simulation.replay import shoes_of, table_with

BETS = ["banker", "dragon-bonus-player", "tiger-pair", "perfect-pair", "big"]


@pytest.mark.parametrize(
    "table",
    [
        table_with("standard"),
        table_with("one-more", decks=1, burn=0),
        table_with("last", decks=12, burn=5),
        table_with("last", decks=1, burn=46),
        table_with("one-more", decks=2, cut_card=93),
    ],
    ids=lambda table: f"{table.ending}-{table.decks}",
)
def test_the_plain_engine_deals_the_same_coups_and_money(table, tmp_path):
    count, bets = 35, [load_bet(name) for name in BETS]
    result = simulate(count, BETS, table=table, seed=3, history=tmp_path / "history.csv")
    shoes = [
        [
            SettledCoup(shoe, number, coup, tuple(table.settle(coup, bet, 1) for bet in bets))
            for number, coup in enumerate(dealt, 1)
        ]
        for shoe, dealt in enumerate(shoes_of(table, 3, count), 1)
    ]
    played = [settled for shoe in shoes for settled in shoe]
    rows = [header_line(table, bets), *(coup_line(table, settled, bets) for settled in played)]
    assert (tmp_path / "history.csv").read_text().splitlines(keepends=True) == rows
    assert Counter(result.outcomes) == Counter(settled.coup.winner for settled in played)
    lengths = np.array([len(shoe) for shoe in shoes])
    for place, name in enumerate(BETS):
        nets = np.array([float(sum(s.settlements[place].net for s in shoe)) for shoe in shoes])
        mean = nets.sum() / len(played)
        half = (
            t.ppf(0.975, count - 1) * (nets - mean * lengths).std(ddof=1) * count**0.5 / len(played)
        )
        assert result.bets[name].value == pytest.approx(mean, abs=1e-12)
        assert result.bets[name].interval == pytest.approx((mean - half, mean + half), abs=1e-7)


def test_the_signature():
    result = simulate(100_000, ["player-pair"], seed=1)
    assert result.outcomes == {"player": 3628984, "banker": 3728911, "tie": 770533}
    assert round(result.bets["player-pair"].value * result.coups) == -841320


def test_neither_workers_nor_suits_change_what_a_seed_deals():
    one, three = (simulate(70_001, seed=5, workers=workers) for workers in (1, 3))
    assert replace(one, seconds=0) == replace(three, seconds=0)
    assert simulate(70_001, ["tie", "perfect-pair"], seed=5).bets["tie"] == one.bets["tie"]


@pytest.mark.parametrize(
    ("ending", "coups"), [("standard", 81.28), ("one-more", 81.48), ("last", 80.48)]
)
def test_the_known_coups_per_shoe(ending, coups):
    low, high = simulate(
        300_000, table=table_with(ending, cut_card=14), seed=1
    ).coups_per_shoe.interval
    assert low - 0.005 <= coups <= high + 0.005  # The known figure has two decimals.


def test_intervals_hold_the_exact_value_about_nineteen_times_in_twenty():
    runs = [simulate(2000, ["banker"], seed=seed, workers=1) for seed in range(100)]
    held = sum(
        r.bets["banker"].interval[0] < r.exact["banker"] < r.bets["banker"].interval[1]
        for r in runs
    )
    assert 88 <= held < 100


@pytest.fixture
def ctrl_c():
    return lambda done, total: signal.raise_signal(signal.SIGINT)


def test_ctrl_c_keeps_the_result_so_far(ctrl_c):
    result = simulate(10**9, seed=1, progress=ctrl_c)
    assert (result.partial, result.shoes) == (True, ShoesJob.chunk_size)
    assert result.bets == simulate(result.shoes, seed=1).bets


def test_ctrl_c_counts_just_the_coups_in_the_history(ctrl_c, tmp_path):
    result = simulate(10**9, seed=1, progress=ctrl_c, history=tmp_path / "history.csv")
    assert result.partial
    assert result.outcomes == simulate(result.shoes, seed=1).outcomes
    assert len((tmp_path / "history.csv").read_text().splitlines()) == result.coups + 1


def test_the_command(cli):
    result = cli("simulate --shoes 1e3 --table ez --json").json
    assert (result["shoes"], sum(result["outcomes"].values())) == (1000, result["coups"])
    assert result["bets"]["banker"]["exact"] == pytest.approx(-0.010183, abs=1e-6)
    again = cli(f"simulate --shoes 1000 --table ez --json --seed {result['seed']}").json
    assert again["bets"] == result["bets"]
    assert cli("simulate --shoes 1 --json").json["bets"]["tie"]["interval"] is None
    assert "--seed 9" in cli("simulate --shoes 1 --seed 9 --lang fi").out


def test_a_bet_under_two_names_is_simulated_once():
    result = simulate(10, ["banker", "banker-ez"], table=load_table("ez"))
    assert result.bets["banker"] == result.bets["banker-ez"]


@pytest.mark.parametrize("options", [{"shoes": 0}, {"shoes": 1.5}, {"workers": 0}, {"seed": -1}])
def test_bad_input(options):
    with pytest.raises(BaccaratError, match=next(iter(options))):
        simulate(**{"shoes": 1} | options)
