"""The polynomial of `polynomial.py`, compiled, for sixteen compositions at a time."""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled
from baccarat.compiled.vectors import fill, load, store
from baccarat.odds.polynomial import DEGREE, GROUP, MONOMIALS, ROW, STARTS, Floats

LANES = 16
ROWS_AT_ONCE = 3  # Their sums fill the registers of AVX2.
SIZE = len(MONOMIALS)


class Program(NamedTuple):
    recipe: Array  # For each monomial: the one it extends, the value added, its earlier copies.
    blocks: Array  # For each three rows: the first monomial they span, and how many.
    targets: Array  # For each row: the monomial it is then multiplied by, and its polynomial.
    coefficients: Array


def program(matrices: list[Floats]) -> Program:
    """Flatten the result of `stacked`."""
    recipe = [
        (side * SIZE + ROW[m[:-1]], side * GROUP + m[-1], m.count(m[-1]) - 1) if m else (-1, 0, 0)
        for side in (0, 1)
        for m in MONOMIALS
    ]
    blocks, targets, flat = [], [], []
    for degree, matrix in enumerate(matrices):
        small, large = STARTS[degree], SIZE + STARTS[DEGREE - degree]
        if 2 * degree > DEGREE:
            small, large = large, small
        height = len(matrix) // len(matrices[0])
        padded = np.pad(matrix, ((0, -len(matrix) % ROWS_AT_ONCE), (0, 0)))
        targets += [(small + r % height, r % len(matrix) // height) for r in range(len(padded))]
        for rows in padded.reshape(-1, ROWS_AT_ONCE, matrix.shape[1]):
            blocks.append((large, matrix.shape[1]))
            flat.append(rows.T.ravel())
    return Program(np.array(recipe), np.array(blocks), np.array(targets), np.concatenate(flat))


def workspace() -> Array:
    return aligned((2 * SIZE, LANES), np.float64)


@compiled
def count_ways(plan: Program, counts: Array, used: int, monomials: Array, ways: Array) -> None:
    """Fill `ways[polynomial, i]` from `counts[value, i]`. Both have a multiple of 16 columns."""
    recipe, blocks, targets, coefficients = plan
    width = counts.shape[1]
    zero = fill(np.float64(0), LANES)
    for start in range(0, used, LANES):
        for row in range(len(recipe)):
            monomial = zero + 1.0
            if recipe[row, 0] >= 0:
                left = load(counts, recipe[row, 1] * width + start, LANES) - recipe[row, 2]
                monomial = load(monomials, recipe[row, 0] * LANES, LANES) * left
            store(monomials, row * LANES, monomial)
        for polynomial in range(len(ways)):
            store(ways, polynomial * width + start, zero)
        at = np.uint64(0)
        for block in range(len(blocks)):
            first = second = third = zero
            for row in range(blocks[block, 0], blocks[block, 0] + blocks[block, 1]):
                monomial = load(monomials, row * LANES, LANES)
                first += monomial * coefficients[at]
                second += monomial * coefficients[at + np.uint64(1)]
                third += monomial * coefficients[at + np.uint64(2)]
                at += np.uint64(ROWS_AT_ONCE)
            row = ROWS_AT_ONCE * block
            for total in (first, second, third):
                out = targets[row, 1] * width + start
                product = total * load(monomials, targets[row, 0] * LANES, LANES)
                store(ways, out, load(ways, out, LANES) + product)
                row += 1


class CompiledEvaluator:
    def __init__(self, plan: Program) -> None:
        self._program, self._monomials = plan, workspace()
        self._polynomials = plan.targets[:, 1].max() + 1

    def __call__(self, columns: Floats) -> Floats:
        used = columns.shape[1]
        counts = aligned((10, used + -used % LANES), np.float64)
        counts[:, :used] = columns
        ways = aligned((self._polynomials, counts.shape[1]), np.float64)
        count_ways(self._program, counts, used, self._monomials, ways)
        return ways[:, :used]
