import numpy as np
import pytest

from baccarat.odds.risks.tail_bounds import TailBounds


@pytest.mark.parametrize("seed", range(5))
def test_the_limits_hold_when_the_rare_nets_are_rounded(seed):
    random = np.random.default_rng(seed)
    nets = np.arange(-3000, 3001)
    chances = random.random(len(nets)) * np.exp(-np.abs(nets) / 300)
    chances /= chances.sum()
    bounds = TailBounds(dict(zip(nets.tolist(), chances.tolist(), strict=True)))
    two_coups, totals = np.convolve(chances, chances), np.arange(-6000, 6001)
    for chance in (1e-2, 1e-4, 1e-6):
        assert 0 < two_coups[totals > bounds.highest(2, chance)].sum() <= chance
        assert 0 < two_coups[totals < bounds.lowest(2, chance)].sum() <= chance
