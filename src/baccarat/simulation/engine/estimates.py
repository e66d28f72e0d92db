"""Estimates with 95 % confidence intervals. A shoe or a trip is the independent unit."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Generic, TypeVar

from scipy.special import ndtri, stdtrit

UPPER_TAIL = 0.975
Value = TypeVar("Value", float, Decimal)


@dataclass(frozen=True, slots=True)
class Estimate(Generic[Value]):
    """A value and its 95 % interval, which is None when the sample is too small to give one."""

    value: Value
    interval: tuple[Value, Value] | None


def ratio(
    units: int, x: float | Fraction, y: float, xx: float, xy: float, yy: float
) -> Estimate[float]:
    """The ratio of the sums `x` and `y` over `units`, by the delta method.

    The rest are the sums of the units' squares and products.
    """
    value = float(x / y)
    if units < 2:
        return Estimate(value, None)
    residual = max(0.0, xx - 2 * value * xy + value * value * yy)
    half = float(stdtrit(units - 1, UPPER_TAIL) * sqrt(residual * units / (units - 1)) / y)
    return Estimate(value, (value - half, value + half))


def mean(units: int, x: float, xx: float) -> Estimate[float]:
    return ratio(units, x, units, xx, x, units)


def proportion(hits: int, units: int) -> Estimate[float]:
    """Wilson's interval, which still says something when there are no hits."""
    z = float(ndtri(UPPER_TAIL))
    middle = (hits + z * z / 2) / (units + z * z)
    half = z * sqrt(hits * (units - hits) / units + z * z / 4) / (units + z * z)
    low, high = middle - half if hits else 0.0, middle + half if hits < units else 1.0
    return Estimate(hits / units, (low, high))
