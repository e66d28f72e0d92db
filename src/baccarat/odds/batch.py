"""Expected values for many compositions at once."""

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
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.table import named_bet
from baccarat.game.table_bets import as_bet_list
from baccarat.i18n import _, quoted
from baccarat.odds.compiled_bet import compile_bet
from baccarat.odds.numpy_evaluator import ProductEvaluator
from baccarat.odds.polynomial import DEGREE, Floats, stacked

STRETCH = 4000  # Rows at a time. A power of two would make the ten columns fight for cache.


def expected_values(
    counts: ArrayLike, bets: Iterable[BetSource], *, table: TableSource = "standard"
) -> Floats:
    """Each bet's expected value for each row of ten value counts: (n, 10) gives (n, bets)."""
    rules = load_table(table)
    chosen = tuple(named_bet(bet, rules)[1] for bet in as_bet_list(bets))
    for bet in chosen:
        if not compile_bet(bet).by_code:
            message = _(
                "{bet} depends on ranks or suits, or on single cards. Price it with analyse."
            )
            raise BaccaratError(message.format(bet=quoted(bet.name)), bet)
    rows = _as_rows(counts)
    values = np.empty((len(rows), len(chosen)))
    if not chosen:
        return values
    plan = _polynomials_for(chosen)
    count_ways = plan.evaluator()
    for start in range(0, len(rows), STRETCH):
        columns = _checked(rows[start : start + STRETCH], start)
        sequences = (columns.sum(axis=0) - np.arange(DEGREE)[:, None]).prod(axis=0)
        values[start : start + STRETCH] = (count_ways(columns) / sequences).T @ plan.mix + plan.base
    return values


def _evaluator(matrices: list[Floats]) -> Callable[[], Callable[[Floats], Floats]]:
    try:
        from baccarat.odds.kernel import CompiledEvaluator, polynomial_tables
    except ImportError:
        return partial(ProductEvaluator, matrices)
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


def _checked(rows: NDArray[Any], offset: int) -> Floats:
    """The rows as columns of floats."""
    if rows.dtype.kind in "iuf":
        columns = np.ascontiguousarray(rows.T, np.float64)
        whole = rows.dtype.kind != "f" or (columns == np.floor(columns)).all()
        in_range = columns.min() >= 0 and columns.max() <= MOST_OF_A_VALUE
        if whole and in_range and columns.sum(axis=0).min() >= DEGREE:
            return columns
    # The plain path finds the row and words the error.
    for index, row in enumerate(rows.tolist(), offset):
        with within(f"counts[{index}]"):
            counts = [int(n) if isinstance(n, float) and n.is_integer() else n for n in row]
            check_enough_cards(sum(from_counts(counts).values))
    return np.ascontiguousarray(rows.T, np.float64)


class _Polynomials(NamedTuple):
    """Expected values are `shares @ mix + base`, with one polynomial for each share."""

    evaluator: Callable[[], Callable[[Floats], Floats]]  # Each call gets buffers of its own.
    mix: Floats
    base: Floats


@lru_cache(maxsize=16)
def _polynomials_for(bets: tuple[Bet, ...]) -> _Polynomials:
    by_code = np.array(
        [np.array(nets_per_stake(bet), float)[list(compile_bet(bet).by_code)] for bet in bets]
    )
    patterns: dict[bytes, int] = {}
    kinds = np.array([patterns.setdefault(row.tobytes(), len(patterns)) for row in by_code.T])
    pays = np.array([np.frombuffer(pattern) for pattern in patterns])
    if 1 < len(pays) <= len(bets):
        # Player, Banker and Tie need only two polynomials, as the three chances add up to one.
        weights = np.equal.outer(range(1, len(pays)), kinds).astype(float)
        mix, base = pays[1:] - pays[0], pays[0]
    else:
        weights, mix, base = by_code, np.eye(len(bets)), np.zeros(len(bets))
    return _Polynomials(_evaluator(stacked(weights)), mix, base)
