import pytest
from scipy import stats

from baccarat.history.checks.p_values import binomial_tails, chi_square_tail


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
