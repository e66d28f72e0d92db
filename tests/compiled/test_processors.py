"""The kernels give the same results whichever processor they are compiled for.

They take different paths with and without AVX-512, and the other tests run only this machine's.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

# The register width is set before any kernel reads it. LLVM splits vectors that are too wide for
# the processor, so the path for AVX-512 can run anywhere.
SCRIPT = """
import json, sys
from baccarat.compiled import simd
simd.FLOATS_IN_A_REGISTER = int(sys.argv[1])
from tests.compiled.test_processors import results
print(json.dumps(results()))
"""


def results():
    """Return figures that must be equal everywhere, and sums of floats that may round apart."""
    from baccarat.odds import expected_values
    from baccarat.simulation import count, run_system, simulate

    shoes = simulate(1000, ["banker", "player-pair"], seed=1)
    trips = run_system("martingale", trips=1000, seed=1)
    counted = count("dragon-7", 1000, trigger=4, seed=1)
    counts = [[128 - n] + [32 - (n * value) % 7 for value in range(1, 10)] for n in range(37)]
    values = expected_values(counts, ["banker", "tie", "dragon-7"])
    return {
        "exact": {
            "simulate": [dict(shoes.outcomes), shoes.bets["player-pair"].value],
            "system": [trips.coups, str(trips.mean_net.value), trips.ruin_probability.value],
            "count": [counted.coups, counted.frequency.value],
        },
        "floats": [counted.units_per_shoe.value, *values.ravel().tolist()],
    }


@pytest.mark.slow
@pytest.mark.parametrize("floats_in_a_register", [4, 8], ids=["narrow", "wide"])
def test_a_processor_without_avx_512_gives_the_same_results(tmp_path, floats_in_a_register):
    plainest = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output(
        [sys.executable, "-c", SCRIPT, str(floats_in_a_register)],
        env=os.environ | plainest,
        cwd=Path(__file__).parents[2],
    )
    there, here = json.loads(printed), results()
    assert there["exact"] == here["exact"]
    assert there["floats"] == pytest.approx(here["floats"], abs=1e-12)
