"""The multiples of a standard error that make a two-sided 95% interval.

SciPy has these too, but importing it takes several times as long as a small simulation. The
formulas are 26.7.3 to 26.7.5 in Abramowitz and Stegun's Handbook of Mathematical Functions.
"""

from functools import lru_cache
from math import cos, pi, sin, sqrt, tan

CONFIDENCE = 0.95
NORMAL_QUANTILE = 1.959963984540054
# From this many degrees of freedom on, the expansion is as accurate as a float can be.
_LARGE_SAMPLE = 1000


@lru_cache(maxsize=16)
def student_quantile(freedom: int) -> float:
    """Return the t for which Student's distribution has 95% of its weight between -t and t."""
    if freedom >= _LARGE_SAMPLE:
        return _expansion(freedom)
    # Halve the range of angles until no float is left between its ends.
    low, high = 0.0, pi / 2
    while low < (angle := (low + high) / 2) < high:
        low, high = (angle, high) if _weight_within(angle, freedom) < CONFIDENCE else (low, angle)
    return sqrt(freedom) * tan(angle)


def _weight_within(angle: float, freedom: int) -> float:
    """Return the weight between -t and t, where t is `sqrt(freedom) * tan(angle)`."""
    odd, squared_sine = freedom % 2, sin(angle) ** 2
    total, term = 0.0, sin(angle) * cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term = (term - term * squared_sine) * (power + 1) / (power + 2)
    return (angle + total) * 2 / pi if odd else total


def _expansion(freedom: int) -> float:
    """Return the normal quantile, with four corrections for the size of the sample."""
    z = NORMAL_QUANTILE
    corrections = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(corrections, 1))
