"""`expected_values`, which prices bets on many shoes at once, in floating point.

It evaluates the polynomials of `odds.polynomial`, with Numba if that is installed and otherwise
with NumPy.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet, BetSource, nets_per_stake
from baccarat.game.composition import (
    MOST_OF_A_VALUE,
    check_enough_cards,
    from_counts,
    wrong_number_of_counts,
)
from baccarat.game.drawing import Chart
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.support import Feature, require_support
from baccarat.game.table import named_bet
from baccarat.game.table_bets import as_bet_list
from baccarat.i18n import _, quoted
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.numpy_evaluator import NumpyEvaluator
from baccarat.odds.polynomial import DEGREE, Floats, coefficient_matrices

# This must not be a power of two, because the ten columns would then compete for the same cache
# lines.
SHOES_AT_ONCE = 4000


def expected_values(
    counts: ArrayLike, bets: Iterable[BetSource], *, table: TableSource = "standard"
) -> Floats:
    """Return each bet's expected value on each of many shoes.

    `counts` has the shape (n, 10): for each shoe, its number of cards of each value from 0 to 9.
    The result has the shape (n, bets). The bets may depend only on totals and draws.
    """
    rules = load_table(table)
    chosen = tuple(named_bet(bet, rules)[1] for bet in as_bet_list(bets))
    require_support(rules.printed, chosen, {Feature.FEE})
    for bet in chosen:
        if not compile_bet(bet, rules.chart).by_code:
            message = _(
                "{bet} depends on ranks or suits, or on single cards. Price it with analyse."
            )
            raise BaccaratError(message.format(bet=quoted(bet.name)), bet)
    rows = _as_rows(counts)
    values = np.empty((len(rows), len(chosen)))
    if not chosen:
        return values
    polynomials = _polynomials_for(chosen, rules.chart)
    count_ways = polynomials.evaluator()
    for start in range(0, len(rows), SHOES_AT_ONCE):
        columns = _validated_columns(rows[start : start + SHOES_AT_ONCE], start)
        sequences = (columns.sum(axis=0) - np.arange(DEGREE)[:, None]).prod(axis=0)
        shares = (count_ways(columns) / sequences).T
        values[start : start + SHOES_AT_ONCE] = shares @ polynomials.mix + polynomials.base
    return values


def _evaluator_factory(matrices: list[Floats]) -> Callable[[], Callable[[Floats], Floats]]:
    """Return a factory of evaluators for these polynomials, using Numba if it is installed."""
    try:
        from baccarat.odds.kernel import CompiledEvaluator, polynomial_tables
    except ImportError:
        return partial(NumpyEvaluator, matrices)
    return partial(CompiledEvaluator, polynomial_tables(matrices))


def _as_rows(counts: ArrayLike) -> NDArray[Any]:
    try:
        rows = np.asarray(counts)
    except ValueError:
        raise wrong_number_of_counts(_("rows of differing lengths")) from None
    if rows.ndim != 2:
        message = _("The counts must have the shape (n, 10), not {shape}.", shape=rows.shape)
        raise BaccaratError(message, counts)
    if rows.shape[1] != 10:
        raise wrong_number_of_counts(rows.shape[1])
    return rows


def _validated_columns(rows: NDArray[Any], offset: int) -> Floats:
    """Validate some rows of counts, and return them transposed, as floats.

    `offset` is the index of the first of these rows in the caller's array, for error messages.
    """
    if rows.dtype.kind in "iuf":
        columns = np.ascontiguousarray(rows.T, np.float64)
        whole = rows.dtype.kind != "f" or (columns == np.floor(columns)).all()
        in_range = columns.min() >= 0 and columns.max() <= MOST_OF_A_VALUE
        if whole and in_range and columns.sum(axis=0).min() >= DEGREE:
            return columns
    # Something may be wrong. Check row by row, so that the error can name the row.
    for index, row in enumerate(rows.tolist(), offset):
        with within(f"counts[{index}]"):
            counts = [int(n) if isinstance(n, float) and n.is_integer() else n for n in row]
            check_enough_cards(sum(from_counts(counts).values))
    return np.ascontiguousarray(rows.T, np.float64)


class _Polynomials(NamedTuple):
    """The polynomials to evaluate for some bets, and how to get expected values from them.

    Dividing each polynomial by the number of all six-card sequences gives a vector `shares`. The
    bets' expected values are then `shares @ mix + base`.
    """

    # Each call makes an evaluator with its own buffers, so that threads do not share them.
    evaluator: Callable[[], Callable[[Floats], Floats]]
    mix: Floats
    base: Floats


@lru_cache(maxsize=16)
def _polynomials_for(bets: tuple[Bet, ...], chart: Chart) -> _Polynomials:
    """Choose one polynomial for each bet, or one for each kind of coup if those are fewer."""
    by_code = np.array(
        [
            np.array(nets_per_stake(bet), float)[list(compile_bet(bet, chart).by_code)]
            for bet in bets
        ]
    )
    # Coups on which every bet pays the same are of one kind.
    patterns: dict[bytes, int] = {}
    kinds = np.array([patterns.setdefault(row.tobytes(), len(patterns)) for row in by_code.T])
    pays = np.array([np.frombuffer(pattern) for pattern in patterns])
    if 1 < len(pays) <= len(bets):
        # The chances of the kinds add up to one, so the first kind needs no polynomial. Player,
        # Banker and Tie together thus need only two.
        weights = np.equal.outer(range(1, len(pays)), kinds).astype(float)
        mix, base = pays[1:] - pays[0], pays[0]
    else:
        weights, mix, base = by_code, np.eye(len(bets)), np.zeros(len(bets))
    return _Polynomials(_evaluator_factory(coefficient_matrices(weights)), mix, base)
