"""Weighing how well a column agrees with what the rules say it should hold."""

from collections import Counter
from collections.abc import Hashable, Iterable
from math import log10
from typing import NamedTuple

_RIGHT = 0.9  # The share of a true column that is taken to be right, even in a faulty file.
_ENOUGH = 0.7  # Five times as likely as chance. A whole shoe weighs some twenty.


class Fit(NamedTuple):
    agree: int
    differ: int
    weight: float  # The power of ten by which a true column is likelier than chance to do this.

    @property
    def proven(self) -> bool:
        """It agrees nearly everywhere, and not by luck."""
        rows = self.agree + self.differ
        return self.weight >= _ENOUGH and self.differ <= min(1 + rows // 10, 3 + rows // 50)

    @property
    def exact(self) -> bool:
        return self.agree > 0 == self.differ

    @property
    def likely(self) -> bool:
        """Too close to pass over. A two-card total agrees with the final one less often."""
        return self.weight > -0.5 and self.agree >= 3 * self.differ and self.agree > 0

    @property
    def refuted(self) -> bool:
        return self.differ > max(self.agree, 3)


def fit(stated: Iterable[Hashable], right: Iterable[Hashable]) -> Fit:
    """Rows where either is None say nothing. Chance is the column's own values, shuffled."""
    pairs = Counter(pair for pair in zip(stated, right, strict=True) if None not in pair)
    shares = Counter(value for value, _right in pairs.elements())
    agree, weight, rows = 0, 0.0, pairs.total()
    for (value, due), count in pairs.items():
        chance = shares[due] / rows
        agree += count * (value == due)
        weight += count * log10(_RIGHT / chance if value == due else (1 - _RIGHT) / (1 - chance))
    return Fit(agree, rows - agree, weight)
