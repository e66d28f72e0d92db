import sys

import numpy as np
import pytest

from baccarat import BaccaratError
from baccarat.game.bets import detail_of
from baccarat.game.files.bets import load_bet
from baccarat.odds import analyse, batch, expected_values
from tests.catalogue import ORDINARY_BETS

ON_VALUES = [name for name in ORDINARY_BETS if detail_of(load_bet(name)) == "values"]
MAIN = ["player", "banker", "tie"]
FULL = [128] + [32] * 9


@pytest.fixture(params=["compiled", "numpy"], autouse=True)
def path(request, monkeypatch):
    if request.param == "numpy":
        monkeypatch.setitem(sys.modules, "baccarat.odds.kernel", None)
    batch._polynomials_for.cache_clear()
    yield
    batch._polynomials_for.cache_clear()


@pytest.mark.parametrize("bets", [MAIN, ON_VALUES, ["dragon-7"], ["tie", "tie", "tie-9"]])
def test_equal_to_the_exact_path(bets):
    chance = np.random.default_rng(1)
    edges = [
        FULL,
        [192] + [48] * 9,
        [6] + [0] * 9,
        [0] * 9 + [6],
        [1] * 6 + [0] * 4,
        [100_000] * 10,
    ]
    counts = np.vstack([edges, chance.binomial(FULL, chance.uniform(0.06, 1, (4100, 1)))])
    values = expected_values(counts, bets)
    assert values.shape == (len(counts), len(bets))
    for row in (*range(len(edges)), 15, 16, 511, 512, 3999, 4000, -1):
        exact = analyse(bets, counts=counts[row]).bets
        assert values[row] == pytest.approx(
            [float(exact[b].expected_value) for b in bets], abs=1e-12
        )


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.float32, object])
def test_any_kind_of_whole_number_will_do(dtype):
    counts = [[192] + [48] * 9]
    assert (expected_values(np.array(counts, dtype), MAIN) == expected_values(counts, MAIN)).all()


def test_banker_is_the_tables_own():
    assert expected_values([FULL], ["banker"], table="ez")[0, 0] == pytest.approx(
        -0.010183, abs=1e-6
    )


def test_no_rows_give_no_values():
    assert expected_values(np.empty((0, 10), int), MAIN).shape == (0, 3)


@pytest.mark.parametrize(
    ("counts", "bets", "reason"),
    [
        (FULL, MAIN, "shape"),
        ([FULL[1:]], MAIN, "ten counts"),
        ([FULL, FULL[1:]], MAIN, "differing lengths"),
        ([FULL] * 5000 + [[-1, *FULL[1:]]], MAIN, r"counts\[5000\].*value 0"),
        *(
            ([[n, *FULL[1:]]], MAIN, "whole number")
            for n in (1.5, np.nan, np.inf, 2**70, "1", None)
        ),
        ([[5] + [0] * 9], MAIN, "Too few cards"),
        ([FULL], ["player-pair"], "ranks or suits"),
    ],
)
def test_bad_input(counts, bets, reason):
    with pytest.raises(BaccaratError, match=reason):
        expected_values(counts, bets)
