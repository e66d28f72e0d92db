"""The polynomial of `polynomial.py`, compiled, for sixteen compositions at a time."""

from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array, aligned, compiled
from baccarat.compiled.simd import fill, load, store
from baccarat.odds.polynomial import DEGREE, GROUP, MONOMIALS, ROW, STARTS, Floats

LANES = 16
ROWS_AT_ONCE = 3  # Their sums fill the registers of AVX2.
SIZE = len(MONOMIALS)


class Program(NamedTuple):
    recipe: Array  # For each monomial but the two empty ones: its place, and its two factors'.
    blocks: Array  # For each three rows: the first monomial they span, and how many.
    targets: Array  # For each row: the monomial it is then multiplied by, and its polynomial.
    coefficients: Array


def program(matrices: list[Floats]) -> Program:
    """Flatten the result of `stacked`."""
    recipe = [
        (
            side * SIZE + ROW[m],
            side * SIZE + ROW[m[:-1]],
            2 * SIZE + (side * GROUP + m[-1]) * DEGREE + m.count(m[-1]) - 1,
        )
        for side in (0, 1)
        for m in MONOMIALS[1:]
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
    return Program(
        LANES * np.array(recipe, np.uint16).ravel(),
        np.array(blocks),
        np.array(targets),
        np.concatenate(flat),
    )


def workspace() -> Array:
    """Both groups' monomials, then each count less 0 to 5."""
    rows = aligned((2 * SIZE + 10 * DEGREE, LANES), np.float64)
    rows[[0, SIZE]] = 1
    return rows


@compiled
def count_ways(plan: Program, counts: Array, used: int, monomials: Array, ways: Array) -> None:
    """Fill `ways[polynomial, i]` from `counts[value, i]`. Both have a multiple of 16 columns."""
    recipe, blocks, targets, coefficients = plan
    width = counts.shape[1]
    zero = fill(np.float64(0), LANES)
    for start in range(0, used, LANES):
        for value in range(10):
            count = load(counts, value * width + start, LANES)
            for taken in range(DEGREE):
                store(monomials, (2 * SIZE + value * DEGREE + taken) * LANES, count - taken)
        for step in range(len(recipe) // 3):
            shorter = load(monomials, recipe[3 * step + 1], LANES)
            store(
                monomials, recipe[3 * step], shorter * load(monomials, recipe[3 * step + 2], LANES)
            )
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
