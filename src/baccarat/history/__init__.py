"""Hand histories: auditing anyone's, and test cases for other engines."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from baccarat.history.ambiguity import Ambiguity
    from baccarat.history.auditing import Audit, audit
    from baccarat.history.checks.statistics import StatisticalTest, Statistics
    from baccarat.history.checks.theoretical_win import Luck
    from baccarat.history.columns.layout import Column
    from baccarat.history.conformance.cases import Vector, Vectors, vectors
    from baccarat.history.coups import RecordedCoup, read
    from baccarat.history.findings import Finding, Note, Pattern
    from baccarat.history.shoe_roads import read_roads

__all__ = [
    "Ambiguity",
    "Audit",
    "Column",
    "Finding",
    "Luck",
    "Note",
    "Pattern",
    "RecordedCoup",
    "StatisticalTest",
    "Statistics",
    "Vector",
    "Vectors",
    "audit",
    "read",
    "read_roads",
    "vectors",
]
_MODULES = (
    "conformance.cases",
    "findings",
    "ambiguity",
    "columns.layout",
    "shoe_roads",
    "coups",
    "checks.statistics",
    "checks.theoretical_win",
    "auditing",
)


def __getattr__(name: str) -> object:
    # A game that only writes a history should not wait for the readers to load.
    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f"{__name__}.{module}"), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
