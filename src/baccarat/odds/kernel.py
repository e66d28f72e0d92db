"""The polynomial of `polynomial.py`, compiled, for several compositions at a time."""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled, inlined, unsigned
from baccarat.compiled.simd import FLOATS_IN_A_REGISTER, Simd, fill, load, store
from baccarat.odds.polynomial import DEGREE, GROUP, MONOMIALS, ROW, STARTS, Floats

LANES = 16  # Arrays have a multiple of this many columns.
# Five rows of two registers each keep the multipliers busy, and no sum spills to memory.
WIDTH, ROWS_AT_ONCE = 2 * FLOATS_IN_A_REGISTER, 5
# A group's rows in the workspace: the monomials below the highest degree, which is used only once
# and so never stored, then each count less 0 to 5.
STORED = STARTS[DEGREE]
SIDE = STORED + GROUP * DEGREE


class PolynomialTables(NamedTuple):
    recipe: Array  # For each monomial of a group: its two factors' rows.
    # For each five rows: the first monomial they span, how many, and the first they multiply.
    blocks: Array
    coefficients: Array  # A polynomial's blocks, and then the next one's.
    ends: Array  # By polynomial, monomial and group: the terms with all six cards from that group.


def polynomial_tables(matrices: list[Floats]) -> PolynomialTables:
    """Flatten the result of `stacked`."""
    recipe = [(ROW[m[:-1]], STORED + m[-1] * DEGREE + m.count(m[-1]) - 1) for m in MONOMIALS[1:]]
    blocks, flat = [], []
    for degree, matrix in enumerate(matrices[1:-1], 1):
        small, large = STARTS[degree], SIDE + STARTS[DEGREE - degree]
        if 2 * degree > DEGREE:
            small, large = large, small
        height = len(matrix) // len(matrices[0])  # 5, 15 or 35.
        blocks += [(large, matrix.shape[1], small + row) for row in range(0, height, ROWS_AT_ONCE)]
        fives = matrix.reshape(-1, ROWS_AT_ONCE, matrix.shape[1]).transpose(0, 2, 1)
        flat.append(fives.reshape(len(matrices[0]), -1))
    return PolynomialTables(
        np.array([(0, 0), *recipe], np.uint16),
        np.array(blocks),
        np.concatenate(flat, axis=1).ravel(),
        np.ascontiguousarray(np.stack([matrices[-1], matrices[0]], axis=-1)),
    )


def workspace() -> Array:
    return aligned((2 * SIDE, LANES), np.float64)


@inlined
def _monomial(recipe: Array, rows: Array, side: int, monomial: int) -> Simd:
    shorter, factor = recipe[unsigned(monomial), 0], recipe[unsigned(monomial), 1]
    return load(rows, (side + shorter) * WIDTH, WIDTH) * load(rows, (side + factor) * WIDTH, WIDTH)


@inlined
def _add_block(plan: PolynomialTables, block: int, at: int, rows: Array, total: Simd) -> Simd:
    large, span, small = plan.blocks[block, 0], plan.blocks[block, 1], plan.blocks[block, 2]
    weights = plan.coefficients
    a = b = c = d = e = fill(np.float64(0), WIDTH)
    for step in range(span):
        monomial, first = load(rows, (large + step) * WIDTH, WIDTH), at + step * ROWS_AT_ONCE
        a += monomial * weights[unsigned(first)]
        b += monomial * weights[unsigned(first + 1)]
        c += monomial * weights[unsigned(first + 2)]
        d += monomial * weights[unsigned(first + 3)]
        e += monomial * weights[unsigned(first + 4)]
    total += a * load(rows, small * WIDTH, WIDTH)
    total += b * load(rows, (small + 1) * WIDTH, WIDTH)
    total += c * load(rows, (small + 2) * WIDTH, WIDTH)
    total += d * load(rows, (small + 3) * WIDTH, WIDTH)
    return total + e * load(rows, (small + 4) * WIDTH, WIDTH)


@compiled
def count_ways(plan: PolynomialTables, counts: Array, used: int, rows: Array, ways: Array) -> None:
    """Fill `ways[polynomial, i]` from `counts[value, i]`. Both have a multiple of 16 columns."""
    recipe, blocks, ends = plan.recipe, plan.blocks, plan.ends
    width, zero = counts.shape[1], fill(np.float64(0), WIDTH)
    store(rows, 0, zero + 1.0)
    store(rows, SIDE * WIDTH, zero + 1.0)
    for start in range(0, used, WIDTH):
        for value in range(10):
            count = load(counts, value * width + start, WIDTH)
            row = value // GROUP * SIDE + STORED + value % GROUP * DEGREE
            for taken in range(DEGREE):
                store(rows, (row + taken) * WIDTH, count - taken)
        for row in range(1, STORED):
            low, high = _monomial(recipe, rows, 0, row), _monomial(recipe, rows, SIDE, row)
            store(rows, row * WIDTH, low)
            store(rows, (SIDE + row) * WIDTH, high)
        at = 0
        for polynomial in range(len(ends)):
            low = total = zero
            for term in range(ends.shape[1]):
                low += _monomial(recipe, rows, 0, STORED + term) * ends[polynomial, term, 0]
                total += _monomial(recipe, rows, SIDE, STORED + term) * ends[polynomial, term, 1]
            for block in range(len(blocks)):
                total = _add_block(plan, block, at, rows, total)
                at += blocks[block, 1] * ROWS_AT_ONCE
            store(ways, polynomial * width + start, total + low)


class CompiledEvaluator:
    def __init__(self, plan: PolynomialTables) -> None:
        self._program, self._rows = plan, workspace()

    def __call__(self, columns: Floats) -> Floats:
        used = columns.shape[1]
        counts = aligned((10, used + -used % LANES), np.float64)
        counts[:, :used] = columns
        ways = aligned((len(self._program.ends), counts.shape[1]), np.float64)
        count_ways(self._program, counts, used, self._rows, ways)
        return ways[:, :used]
