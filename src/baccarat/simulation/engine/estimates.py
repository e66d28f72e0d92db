"""Estimates with 95% confidence intervals.

The coups in one shoe are not independent, so the units of a sample are whole shoes or trips.
"""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Generic, TypeVar

from baccarat.simulation.engine.quantiles import NORMAL_QUANTILE, student_quantile

Value = TypeVar("Value", float, Decimal)


@dataclass(frozen=True, slots=True)
class Estimate(Generic[Value]):
    """A value and its 95 % interval, which is None when the sample is too small to give one."""

    value: Value
    interval: tuple[Value, Value] | None


def ratio(
    units: int, x: float | Fraction, y: float, xx: float, xy: float, yy: float
) -> Estimate[float]:
    """Estimate the ratio of two quantities, with an interval by the delta method.

    `x` and `y` are the sums of the two quantities over a sample of `units`. `xx`, `xy` and `yy` are
    the sums of each unit's x², xy and y².
    """
    value = float(x / y)
    if units < 2:
        return Estimate(value, None)
    residual = max(0.0, xx - 2 * value * xy + value * value * yy)
    half = float(student_quantile(units - 1) * sqrt(residual * units / (units - 1)) / y)
    return Estimate(value, (value - half, value + half))


def mean(units: int, x: float, xx: float) -> Estimate[float]:
    """Estimate a mean from the sum `x` and the sum of squares `xx`."""
    return ratio(units, x, units, xx, x, units)


def proportion(hits: int, units: int) -> Estimate[float]:
    """Estimate a probability with Wilson's interval, which is useful even if there are no hits."""
    z = NORMAL_QUANTILE
    middle = (hits + z * z / 2) / (units + z * z)
    half = z * sqrt(hits * (units - hits) / units + z * z / 4) / (units + z * z)
    low, high = middle - half if hits else 0.0, middle + half if hits < units else 1.0
    return Estimate(hits / units, (low, high))


def map_estimate(
    estimate: Estimate[float], increasing: Callable[[float], float]
) -> Estimate[float]:
    """Apply an increasing function to an estimate's value and to both ends of its interval."""
    ends = estimate.interval
    return Estimate(increasing(estimate.value), ends and (increasing(ends[0]), increasing(ends[1])))


def as_share(estimate: Estimate[float]) -> Estimate[float]:
    """Clip an estimate to the range from 0 to 1."""
    return map_estimate(estimate, lambda share: min(max(share, 0.0), 1.0))
