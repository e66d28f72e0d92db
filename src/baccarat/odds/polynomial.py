"""A count of six-card sequences as a polynomial in the ten value counts.

It has one term, a product of falling factorials, for each of the 5,005 multisets of six values.
The values are split into two groups of five, each with 462 monomials of degree up to six. The
terms that take d cards from the first group and 6 - d from the second then form one matrix.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from baccarat.game.outcomes import code_of

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]
GROUP, DEGREE = 5, 6

# Sorted by last value first, so those that use only the lower values come first in each degree.
MONOMIALS = [
    values
    for degree in range(DEGREE + 1)
    for values in sorted(combinations_with_replacement(range(GROUP), degree), key=lambda m: m[::-1])
]
ROW = {values: row for row, values in enumerate(MONOMIALS)}
# Degree d has the rows from STARTS[d] up to STARTS[d + 1].
STARTS = (*(ROW[(0,) * degree] for degree in range(DEGREE + 1)), len(MONOMIALS))


class _Deals(NamedTuple):
    """Every six values, with each hand's first two unordered."""

    codes: Integers
    cells: Integers  # The term, as a flat index of (first monomial, second monomial).
    orderings: Floats


@cache
def _deals() -> _Deals:
    # A monomial's key has its exponents as digits in base seven, so keys add as cards are dealt.
    digits = (DEGREE + 1) ** np.arange(GROUP)
    row_of_key = np.zeros(digits[-1] * (DEGREE + 1), np.intp)
    row_of_key[[digits[list(values)].sum() for values in MONOMIALS]] = range(len(MONOMIALS))
    a, b = np.triu_indices(10)
    fifth, sixth = np.divmod(np.arange(100), 10)

    def spread(player: Integers, banker: Integers, rest: Integers) -> Integers:
        return np.ravel(np.add.outer(player, banker)[:, :, None] + rest)

    first, second = (
        row_of_key[spread(key[a] + key[b], key[a] + key[b], key[fifth] + key[sixth])]
        for key in (np.r_[digits, digits * 0], np.r_[digits * 0, digits])
    )
    start, orders = (a + b) % 10, np.where(a == b, 1.0, 2.0)
    return _Deals(
        np.ravel(code_of(start[:, None, None], start[:, None], fifth, sixth)),
        first * len(MONOMIALS) + second,
        np.outer(orders, orders).repeat(100),
    )


def _coefficients(weights: Floats) -> list[Floats]:
    """The seven matrices of the sum of `weights[code]` over all six-card sequences."""
    deals, size = _deals(), len(MONOMIALS)
    terms = np.bincount(deals.cells, deals.orderings * weights[deals.codes], size * size)
    square = terms.reshape(size, size).astype(np.float64, copy=False)
    return [square[rows_of(d), rows_of(DEGREE - d)].copy() for d in range(DEGREE + 1)]


def stacked(weights: Floats) -> list[Floats]:
    """Several polynomials, one for each row of `weights`, as one matrix for each degree.

    Its columns are the monomials of the side that has more, and each polynomial in turn gives
    a row for each monomial of the other side.
    """
    return [
        np.concatenate([block if 2 * degree <= DEGREE else block.T for block in blocks])
        for degree, blocks in enumerate(zip(*map(_coefficients, weights), strict=True))
    ]


def rows_of(degree: int) -> slice:
    return slice(STARTS[degree], STARTS[degree + 1])
