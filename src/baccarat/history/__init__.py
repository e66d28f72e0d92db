"""Audit, read and convert hand histories, and make test cases for other engines.

A *history* is a file that records coups, from any source and in nearly any shape. It goes through
these packages in turn:

1. `formats` turns text, JSON or a workbook into a *grid*: rows of text cells under headings.
2. `proposer` works out the *role* of each column, such as "winner", and the *codes*, which are the
   meanings of the file's own words. The result is a `ColumnLayout`, from `columns`.
3. `rows` turns each row into a `Record` of a coup, and sorts the coups into shoes.
4. `checks` compares the records with the rules, and `report` presents the findings.

`reading.py` runs the first three stages, and `auditing.py` adds the fourth. They all use `cells`,
which parses single cells, and `rules`, which applies the game's rules to incomplete coups.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from baccarat.history.ambiguity import Ambiguity
    from baccarat.history.auditing import Audit, audit
    from baccarat.history.checks.statistics import StatisticalTest, Statistics
    from baccarat.history.checks.theoretical_win import Luck
    from baccarat.history.columns.layout import Column
    from baccarat.history.conformance.cases import Vectors, vectors
    from baccarat.history.conformance.vector import Vector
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
    # The public names are imported on first use, so that a game which only writes a history does
    # not wait for the readers to load.
    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f"{__name__}.{module}"), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
