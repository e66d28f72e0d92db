"""Expresses a number of ways as a polynomial in the shoe's counts of the ten card values.

The ways to deal six given values in a given order are a product of falling factorials. For example,
two aces and four nines can be dealt in a(a - 1) x n(n - 1)(n - 2)(n - 3) ways from a aces and n
nines. Such a product is called a *monomial* here, and its *degree* is its number of cards. Any
event's ways are a weighted sum of the 5,005 monomials of degree six.

To evaluate that sum quickly, the values are split into two *groups*, 0 to 4 and 5 to 9. Each group
has only 462 monomials of degree up to six. The coefficients of the terms that take d cards from the
first group and 6 - d from the second form a matrix, so the sum is seven matrix products.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from baccarat.game.outcomes import code_of

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]
# The number of values in a group, and the number of cards in a sequence.
GROUP_SIZE, DEGREE = 5, 6

# A group's monomials, each written as the sorted values of its cards. Within a degree they are
# ordered by their last value, so those that use only the lower values come first.
MONOMIALS = [
    values
    for degree in range(DEGREE + 1)
    for values in sorted(
        combinations_with_replacement(range(GROUP_SIZE), degree), key=lambda m: m[::-1]
    )
]
MONOMIAL_ROW = {values: row for row, values in enumerate(MONOMIALS)}
# The monomials of degree d are `MONOMIALS[DEGREE_STARTS[d] : DEGREE_STARTS[d + 1]]`.
DEGREE_STARTS = (*(MONOMIAL_ROW[(0,) * degree] for degree in range(DEGREE + 1)), len(MONOMIALS))


class _Deals(NamedTuple):
    """Every sequence of six values, with each hand's first two cards in one order only."""

    codes: Integers
    # The term, as a flat index of (first group's monomial, second group's monomial).
    cells: Integers
    orderings: Floats  # How many orders of the first four cards the entry stands for.


@cache
def _deals() -> _Deals:
    # A monomial's key is a number in base seven, whose digits count its cards of each value. The
    # key of several cards is then the sum of their own keys.
    digits = (DEGREE + 1) ** np.arange(GROUP_SIZE)
    row_of_key = np.zeros(digits[-1] * (DEGREE + 1), np.intp)
    row_of_key[[digits[list(values)].sum() for values in MONOMIALS]] = range(len(MONOMIALS))
    a, b = np.triu_indices(10)
    fifth, sixth = np.divmod(np.arange(100), 10)

    def all_sums(player: Integers, banker: Integers, rest: Integers) -> Integers:
        return np.ravel(np.add.outer(player, banker)[:, :, None] + rest)

    first, second = (
        row_of_key[all_sums(key[a] + key[b], key[a] + key[b], key[fifth] + key[sixth])]
        for key in (np.r_[digits, digits * 0], np.r_[digits * 0, digits])
    )
    start, orders = (a + b) % 10, np.where(a == b, 1.0, 2.0)
    return _Deals(
        np.ravel(code_of(start[:, None, None], start[:, None], fifth, sixth)),
        first * len(MONOMIALS) + second,
        np.outer(orders, orders).repeat(100),
    )


def _coefficients(weights: Floats) -> list[Floats]:
    """Return the seven matrices of the polynomial that sums `weights[code]` over all sequences."""
    deals, size = _deals(), len(MONOMIALS)
    terms = np.bincount(deals.cells, deals.orderings * weights[deals.codes], size * size)
    square = terms.reshape(size, size).astype(np.float64, copy=False)
    return [square[rows_of(d), rows_of(DEGREE - d)].copy() for d in range(DEGREE + 1)]


def coefficient_matrices(weights: Floats) -> list[Floats]:
    """Return seven matrices that hold one polynomial for each row of `weights[polynomial,
    code]`.

    Matrix d has the terms with d cards from the first group. Its columns are the monomials of the
    group that gives more of the cards. Its rows are the monomials of the other group, repeated for
    each polynomial in turn.
    """
    return [
        np.concatenate([block if 2 * degree <= DEGREE else block.T for block in blocks])
        for degree, blocks in enumerate(zip(*map(_coefficients, weights), strict=True))
    ]


def rows_of(degree: int) -> slice:
    """Return the slice of `MONOMIALS` that has this degree."""
    return slice(DEGREE_STARTS[degree], DEGREE_STARTS[degree + 1])
