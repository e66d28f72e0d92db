import pytest
from scipy import stats

from baccarat.simulation.engine.quantiles import NORMAL_QUANTILE, student_quantile


def test_the_quantiles_leave_two_and_a_half_percent_in_each_tail():
    assert stats.norm.sf(NORMAL_QUANTILE) == pytest.approx(0.025, abs=1e-15)
    for freedom in [*range(1, 60), 255, 998, 999, 1000, 1001, 32_767, 10**6, 10**13]:
        tail = stats.t.sf(student_quantile(freedom), freedom)
        assert tail == pytest.approx(0.025, abs=1e-13), freedom
