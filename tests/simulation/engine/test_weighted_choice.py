import numpy as np
import pytest
from scipy.stats import chisquare

from baccarat.compiled import compiled
from baccarat.simulation.engine.generator import load_state, new_stream
from baccarat.simulation.engine.weighted_choice import choose, weighted_choice


@compiled
def fill_with_choices(stream, choice, chosen):
    choose(load_state(stream), choice, chosen, len(chosen))


@pytest.mark.parametrize(
    "weights",
    [
        {0: 1, 52: 1},
        {2: 938, 3: 62},
        # These are too small for a single one of the 16-bit values, so only the second choice
        # gives them.
        {1: 15_000, 2: 5000, 3: 10**9 - 30_000, 1000: 10_000},
    ],
)
def test_numbers_come_as_often_as_their_weights_say(weights):
    chosen = np.zeros(2**23, np.uint16)
    fill_with_choices(new_stream(1), weighted_choice(tuple(weights.items())), chosen)
    expected = np.array(list(weights.values())) / sum(weights.values()) * len(chosen)
    assert chisquare([(chosen == number).sum() for number in weights], expected).pvalue > 0.001
