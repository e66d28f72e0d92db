"""The arithmetic of weighing readings.

A weight is the natural logarithm of how many times likelier a piece of evidence makes a reading. So
2.3 means ten times as likely, -4.6 means a hundredth as likely, and weights can be added up.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import exp, log
from typing import NamedTuple

# What a heading adds to the weight of a role. A clear heading, such as "winner", names its role
# outright. A hint, such as "amount" for a stake, only suggests one. The two negative weights apply
# where the heading hints at, or clearly names, some other role.
CLEAR_HEADING = 9.0
HINT = 3.0
OTHER_HINT = -2.0
OTHER_CLEAR_HEADING = -7.0
# The penalty for each unused column that could fill a role which the reading lacks.
LEFT_OUT = -4.6

# Each key is a share of a column's cells that may be wrong. Its value is the prior probability that
# a column has that share of faults.
_FAULT_RATES = {
    0.002: 0.6,
    0.03: 0.15,
    0.1: 0.12,
    0.25: 0.07,
    0.45: 0.04,
    0.65: 0.01,
    0.85: 0.0003,
    0.98: 0.0001,
}
# The probability that a column has its role and yet bears no relation to the coups. It limits how
# much faults can count against a role, so that they never outweigh a clear heading.
_WHOLLY_WRONG = 0.01
# This many wrong rows say little against a clear heading, even if they are most of a short file.
FEW_FAULTS = 3


class Fit(NamedTuple):
    """The result of comparing a column with what the rules say it should hold."""

    weight: float = 0
    wrong_rows: Sequence[int] = ()
    compared: int = 0

    @property
    def mostly_wrong(self) -> bool:
        """Return whether over a third of the rows are wrong, so that the role may be mistaken."""
        return 3 * len(self.wrong_rows) > self.compared


def total_weight(weights: Iterable[float]) -> float:
    """Return the weight of "one of these is right", which is log(sum(exp(weight)))."""
    top, *rest = sorted(weights, reverse=True)
    return top + log(1 + sum(exp(weight - top) for weight in rest))


def fit(seen: Sequence[Hashable], expected: Sequence[Hashable], choices: int) -> Fit:
    """Weigh whether `seen` is a copy of `expected` with some faults, or is unrelated to it.

    An unrelated column would still match in some rows by chance. That chance is estimated from how
    often each value comes in the column, so a column that never varies proves nothing. `choices` is
    the number of possible values, which steadies the estimate for a short column. Rows with None on
    either side are left out.
    """
    pairs = {
        p: times for p, times in Counter(zip(seen, expected, strict=True)).items() if None not in p
    }
    frequency = Counter[Hashable]()
    for (value, _expected), times in pairs.items():
        frequency[value] += times
    rows, right, if_unrelated = frequency.total(), 0, 0.0
    for (value, expected_value), times in pairs.items():
        chance = frequency[expected_value] / (rows - 1 + choices)
        if_unrelated += times * log(chance if value == expected_value else 1 - chance)
        right += times * (value == expected_value)
    weights = [
        log(prior) + right * log(1 - rate) + (rows - right) * log(rate) - if_unrelated
        for rate, prior in _FAULT_RATES.items()
    ]
    both = enumerate(zip(seen, expected, strict=True)) if right < rows else ()
    wrong = [row for row, (a, b) in both if a != b and a is not None and b is not None]
    return Fit(total_weight([*weights, log(_WHOLLY_WRONG)]), wrong, rows)


def resemblance(values: Iterable[Hashable], chances: Mapping[Hashable, float]) -> float:
    """Return zero if the values come about as often as `chances` says, and less otherwise.

    This is the only evidence about a column when there is nothing to compare it with.
    """
    frequency = Counter(value for value in values if value in chances)
    rows = frequency.total() - 1 + len(chances)
    return min(
        0, sum(times * log(chances[value] * rows / times) for value, times in frequency.items())
    )
