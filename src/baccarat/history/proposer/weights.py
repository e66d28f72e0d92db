"""How readings are weighed.

A weight is the natural logarithm of how many times likelier something makes a reading. Weights are
added up, so 2.3 means ten times as likely and -4.6 a hundredth.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import exp, log
from typing import NamedTuple

# What a heading says for or against a role.
CLEAR_HEADING = 9.0
HINT = 3.0
OTHER_HINT = -2.0
OTHER_CLEAR_HEADING = -7.0
# Leaving out a column that could fill a role which the reading lacks.
LEFT_OUT = -4.6

# The share of a column's cells that may be wrong, and the chance of each share.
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
# The chance that a column has nothing to do with the coups although it has its role. This bounds
# what faults can count against a role, so that they never outweigh a plain name.
_WHOLLY_WRONG = 0.01
# Up to this many wrong rows never cast doubt on a clearly named column, even in a short file.
FEW_FAULTS = 3


class Fit(NamedTuple):
    """How a column compares with what the rules say it should hold."""

    weight: float = 0
    wrong_rows: Sequence[int] = ()
    compared: int = 0

    @property
    def mostly_wrong(self) -> bool:
        """Wrong so often that the column may mean something else."""
        return 3 * len(self.wrong_rows) > self.compared


def total_weight(weights: Iterable[float]) -> float:
    """The weight of any one of these being right."""
    top, *rest = sorted(weights, reverse=True)
    return top + log(1 + sum(exp(weight - top) for weight in rest))


def fit(seen: Sequence[Hashable], expected: Sequence[Hashable], choices: int) -> Fit:
    """How much likelier `seen` is as a copy of `due`, with faults, than as unrelated values.

    Unrelated values come as often as they do elsewhere in the column, or, where it is short, as one
    of `choices`. So a column that never varies proves nothing. A row with a None is left out.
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
    """Zero if the values come about as often as `chances` says, and below zero otherwise.

    It is the only evidence on a column that nothing else can be compared with.
    """
    frequency = Counter(value for value in values if value in chances)
    rows = frequency.total() - 1 + len(chances)
    return min(
        0, sum(times * log(chances[value] * rows / times) for value, times in frequency.items())
    )
