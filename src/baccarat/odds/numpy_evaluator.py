"""Evaluates the polynomials of `odds.polynomial` with NumPy, for installs without Numba."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

import numpy as np

from baccarat.odds.polynomial import (
    DEGREE,
    DEGREE_STARTS,
    GROUP_SIZE,
    MONOMIAL_ROW,
    MONOMIALS,
    Floats,
    rows_of,
)

# The number of shoes in a batch. It is large enough to make NumPy's cost per call small, and small
# enough for most of the buffers to stay in the processor's cache.
LANES = 400


class NumpyEvaluator:
    """A callable that turns `counts[value, shoe]` into `ways[polynomial, shoe]`.

    It allocates its buffers once, and prepares the list of NumPy calls that fills them for one
    batch of shoes.
    """

    def __init__(self, matrices: list[Floats]) -> None:
        polynomials = len(matrices[0])
        # The last axis of each buffer is the shoe. An axis of length 2 is the group of values.
        self._counts = np.ones((2, GROUP_SIZE, LANES))
        self._parts = np.empty((DEGREE + 1, polynomials, LANES))
        monomials = np.ones((len(MONOMIALS), 2, LANES))
        self._calls = _monomial_calls(self._counts, monomials)
        for degree, matrix in enumerate(matrices):
            # `shorter` holds the monomials of the group that gives fewer of the six cards.
            shorter, longer = monomials[rows_of(degree), 0], monomials[rows_of(DEGREE - degree), 1]
            if 2 * degree > DEGREE:
                shorter, longer = longer, shorter
            product = np.empty((polynomials, len(shorter), LANES))
            self._calls += [
                partial(np.matmul, matrix, longer, product.reshape(-1, LANES)),
                partial(np.einsum, "srl,rl->sl", product, shorter, out=self._parts[degree]),
            ]

    def __call__(self, columns: Floats) -> Floats:
        count = columns.shape[1]
        ways = np.empty((self._parts.shape[1], count))
        for start in range(0, count, LANES):
            used = min(LANES, count - start)
            self._counts.reshape(10, LANES)[:, :used] = columns[:, start : start + used]
            for call in self._calls:
                call()
            ways[:, start : start + used] = self._parts.sum(axis=0)[:, :used]
        return ways


def _monomial_calls(counts: Floats, monomials: Floats) -> list[Callable[[], object]]:
    """Return the NumPy calls that fill `monomials` from `counts`.

    Neighbouring monomials often end in the same power of the same value. Such a run equals an
    earlier run multiplied by that power, so one call computes all of it.

    A *power* here is a falling factorial: the third power of a count c is c(c - 1)(c - 2).
    """
    powers = np.empty((DEGREE, GROUP_SIZE, 2, LANES))
    # Row n of `powers` is first set to c - n, and then multiplied by the row before it.
    taken = np.arange(DEGREE, dtype=float).reshape(-1, 1, 1, 1)
    calls: list[Callable[[], object]] = [partial(np.subtract, counts.swapaxes(0, 1), taken, powers)]
    calls += [partial(np.multiply, powers[n - 1], powers[n], powers[n]) for n in range(1, DEGREE)]
    for (_degree, value, power), group in groupby(
        MONOMIALS[DEGREE_STARTS[1] :], lambda m: (len(m), m[-1], m.count(m[-1]))
    ):
        run = list(group)
        source, target = (
            monomials[MONOMIAL_ROW[m] :][: len(run)] for m in (run[0][:-power], run[0])
        )
        calls.append(partial(np.multiply, source, powers[power - 1, value], target))
    return calls
