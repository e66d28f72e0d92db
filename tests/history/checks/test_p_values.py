import numpy as np
import pytest
from scipy import stats

from baccarat.history.checks.p_values import binomial_tails, chi_square_tail, sum_tail


@pytest.mark.parametrize("freedom", [1, 4, 9, 12])
def test_chi_square_is_scipys(freedom):
    for statistic in (0, 0.01, 1, 7.5, 30, 400, 1e6):
        assert chi_square_tail(statistic, freedom) == pytest.approx(
            stats.chi2.sf(statistic, freedom), rel=1e-9, abs=1e-300
        )


@pytest.mark.parametrize("trials", [1, 53, 1_000, 1_000_000])
@pytest.mark.parametrize("chance", [0.095156, 0.5, 0.506825])
def test_the_binomial_test_is_scipys(trials, chance):
    for share in (0, 0.09, 0.0952, 0.5, 0.505, 1):
        count = round(share * trials)
        assert binomial_tails(count, trials, chance) == pytest.approx(
            stats.binomtest(count, trials, chance).pvalue, rel=1e-6, abs=1e-300
        )


@pytest.mark.parametrize("draws", [150, 3000])
def test_rare_and_huge_wins_do_not_swamp_the_chance_of_a_sum(draws):
    wins = [(5.0 * 3**step, 0.05 * 0.07**step) for step in range(10)]
    chances = [(-1.0, 1 - sum(p for _win, p in wins)), *wins]
    values, shares = map(np.array, zip(*chances, strict=True))
    counts = np.random.default_rng(1).multinomial(draws, shares, 50_000)
    excesses = counts @ values - draws * (values @ shares)
    for excess in np.quantile(excesses, [0.95, 0.998]):
        simulated = (excesses >= excess - 1e-6).mean()
        estimate, bound = sum_tail([(chances, draws)], excess)
        assert simulated / 2 < estimate < 2 * simulated
        assert simulated < bound < 20 * simulated
