"""Evaluates the polynomials of `odds.polynomial` with Numba, for several shoes at a time.

Each lane of a vector holds one shoe. The monomials are built in a *workspace*, an array with one
vector in each row. Its first `ROWS_PER_GROUP` rows belong to the first group of values, and the
rest to the second.
"""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled, inlined, unsigned
from baccarat.compiled.simd import FLOATS_IN_A_REGISTER, Simd, fill, load, store
from baccarat.odds.polynomial import (
    DEGREE,
    DEGREE_STARTS,
    GROUP_SIZE,
    MONOMIAL_ROW,
    MONOMIALS,
    Floats,
)

LANES = 16  # The arrays of counts and ways must have a multiple of this many columns.
# Summing five matrix rows at once, each two registers wide, keeps the processor's multipliers busy
# while all the sums still fit in registers.
WIDTH, ROWS_AT_ONCE = 2 * FLOATS_IN_A_REGISTER, 5
# A group's part of the workspace starts with its monomials of degree 0 to 5. Those of degree 6 are
# used only once, so they are not stored. Then come the factors: each count minus 0 to 5.
STORED_MONOMIALS = DEGREE_STARTS[DEGREE]
ROWS_PER_GROUP = STORED_MONOMIALS + GROUP_SIZE * DEGREE


class PolynomialTables(NamedTuple):
    """The coefficients of some polynomials, in the order in which `count_ways` reads them.

    A *block* is five rows of one of the matrices that `coefficient_matrices` returns.
    """

    factor_rows: Array  # For each monomial: the two workspace rows whose product it is.
    # For each block: the workspace row of its first column's monomial, its number of columns, and
    # the workspace row of its first row's monomial.
    blocks: Array
    coefficients: Array  # All the blocks of the first polynomial, then of the second, and so on.
    # The coefficients of the terms that take all six cards from one group, indexed by polynomial,
    # monomial and group.
    one_group_terms: Array


def polynomial_tables(matrices: list[Floats]) -> PolynomialTables:
    """Rearrange the result of `coefficient_matrices` into flat arrays for `count_ways`."""
    factor_rows = [
        (MONOMIAL_ROW[m[:-1]], STORED_MONOMIALS + m[-1] * DEGREE + m.count(m[-1]) - 1)
        for m in MONOMIALS[1:]
    ]
    blocks, flat = [], []
    for degree, matrix in enumerate(matrices[1:-1], 1):
        # `shorter` is the first row of the monomials of the group that gives fewer of the cards.
        shorter, longer = DEGREE_STARTS[degree], ROWS_PER_GROUP + DEGREE_STARTS[DEGREE - degree]
        if 2 * degree > DEGREE:
            shorter, longer = longer, shorter
        height = len(matrix) // len(matrices[0])  # 5, 15 or 35: always whole blocks.
        blocks += [
            (longer, matrix.shape[1], shorter + row) for row in range(0, height, ROWS_AT_ONCE)
        ]
        fives = matrix.reshape(-1, ROWS_AT_ONCE, matrix.shape[1]).transpose(0, 2, 1)
        flat.append(fives.reshape(len(matrices[0]), -1))
    return PolynomialTables(
        np.array([(0, 0), *factor_rows], np.uint16),
        np.array(blocks),
        np.concatenate(flat, axis=1).ravel(),
        np.ascontiguousarray(np.stack([matrices[-1], matrices[0]], axis=-1)),
    )


def workspace() -> Array:
    return aligned((2 * ROWS_PER_GROUP, LANES), np.float64)


@inlined
def _monomial(factor_rows: Array, rows: Array, side: int, monomial: int) -> Simd:
    """Compute one monomial of the group whose workspace rows start at `side`."""
    shorter, factor = factor_rows[unsigned(monomial), 0], factor_rows[unsigned(monomial), 1]
    return load(rows, (side + shorter) * WIDTH, WIDTH) * load(rows, (side + factor) * WIDTH, WIDTH)


@inlined
def _add_block(tables: PolynomialTables, block: int, at: int, rows: Array, total: Simd) -> Simd:
    """Return `total` plus the terms of one block, whose coefficients start at index `at`."""
    longer, span, shorter = (
        tables.blocks[block, 0],
        tables.blocks[block, 1],
        tables.blocks[block, 2],
    )
    weights = tables.coefficients
    a = b = c = d = e = fill(np.float64(0), WIDTH)
    for step in range(span):
        monomial, first = load(rows, (longer + step) * WIDTH, WIDTH), at + step * ROWS_AT_ONCE
        a += monomial * weights[unsigned(first)]
        b += monomial * weights[unsigned(first + 1)]
        c += monomial * weights[unsigned(first + 2)]
        d += monomial * weights[unsigned(first + 3)]
        e += monomial * weights[unsigned(first + 4)]
    total += a * load(rows, shorter * WIDTH, WIDTH)
    total += b * load(rows, (shorter + 1) * WIDTH, WIDTH)
    total += c * load(rows, (shorter + 2) * WIDTH, WIDTH)
    total += d * load(rows, (shorter + 3) * WIDTH, WIDTH)
    return total + e * load(rows, (shorter + 4) * WIDTH, WIDTH)


@compiled
def count_ways(
    tables: PolynomialTables, counts: Array, used: int, rows: Array, ways: Array
) -> None:
    """Evaluate each polynomial for the first `used` shoes.

    It reads `counts[value, shoe]` and fills `ways[polynomial, shoe]`. `rows` is a `workspace()`.
    """
    factor_rows, blocks, one_group_terms = tables.factor_rows, tables.blocks, tables.one_group_terms
    width, zero = counts.shape[1], fill(np.float64(0), WIDTH)
    store(rows, 0, zero + 1.0)
    store(rows, ROWS_PER_GROUP * WIDTH, zero + 1.0)
    for start in range(0, used, WIDTH):
        for value in range(10):
            count = load(counts, value * width + start, WIDTH)
            row = (
                value // GROUP_SIZE * ROWS_PER_GROUP
                + STORED_MONOMIALS
                + value % GROUP_SIZE * DEGREE
            )
            for taken in range(DEGREE):
                store(rows, (row + taken) * WIDTH, count - taken)
        for row in range(1, STORED_MONOMIALS):
            low = _monomial(factor_rows, rows, 0, row)
            high = _monomial(factor_rows, rows, ROWS_PER_GROUP, row)
            store(rows, row * WIDTH, low)
            store(rows, (ROWS_PER_GROUP + row) * WIDTH, high)
        at = 0
        for polynomial in range(len(one_group_terms)):
            low = total = zero
            for term in range(one_group_terms.shape[1]):
                low += (
                    _monomial(factor_rows, rows, 0, STORED_MONOMIALS + term)
                    * one_group_terms[polynomial, term, 0]
                )
                total += (
                    _monomial(factor_rows, rows, ROWS_PER_GROUP, STORED_MONOMIALS + term)
                    * one_group_terms[polynomial, term, 1]
                )
            for block in range(len(blocks)):
                total = _add_block(tables, block, at, rows, total)
                at += blocks[block, 1] * ROWS_AT_ONCE
            store(ways, polynomial * width + start, total + low)


class CompiledEvaluator:
    """A callable that turns `counts[value, shoe]` into `ways[polynomial, shoe]`."""

    def __init__(self, tables: PolynomialTables) -> None:
        self._tables, self._rows = tables, workspace()

    def __call__(self, columns: Floats) -> Floats:
        used = columns.shape[1]
        if padding := -used % LANES:
            columns = np.pad(columns, ((0, 0), (0, padding)))
        ways = np.empty((len(self._tables.one_group_terms), columns.shape[1]))
        count_ways(self._tables, columns, used, self._rows, ways)
        return ways[:, :used]
