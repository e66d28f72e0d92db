"""The data of a finished audit, from which the `report` package makes words, JSON and HTML."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from baccarat.game.table import Table
from baccarat.history.ambiguity import Preview
from baccarat.history.checks.statistics import Statistics
from baccarat.history.checks.theoretical_win import Luck
from baccarat.history.columns.layout import Column
from baccarat.history.findings import Finding, Note, Pattern
from baccarat.roads.results import Result


class DrawnShoe(NamedTuple):
    """A shoe whose roads the report draws. `results` may hold only the first of its `coups`."""

    name: str
    results: tuple[Result, ...]
    coups: int


@dataclass(frozen=True, slots=True)
class AuditResult:
    """The fields of the public `Audit`, which adds the methods that need the `report` package."""

    name: str
    table: Table
    format: str
    encoding: str | None
    columns: tuple[Column, ...]
    coups: int
    shoes: int
    checked: Mapping[str, int]  # For each kind of fault, how many coups were checked for it.
    faults: int
    findings: tuple[Finding, ...]
    patterns: tuple[Pattern, ...]
    notes: tuple[Note, ...]
    statistics: Statistics
    luck: tuple[Luck, ...]
    mapping: Mapping[str, Any]  # How the file was read, for use as another file's `mapping`.
    # Every role that was used. Unlike `columns`, this covers columns whose first rows are empty.
    _roles: frozenset[str] = field(repr=False)
    # The name of each column that the user ignored, with a role that it could have filled.
    _ignored: Mapping[str, str] = field(repr=False)
    # Why something that the file records could not be checked, or None if nothing is like that.
    _why_incomplete: str | None = field(repr=False)
    _preview: Preview | None = field(repr=False, compare=False)
    _drawn: tuple[DrawnShoe, ...] = field(repr=False)

    @property
    def verdict(self) -> Literal["clean", "faults", "partial", "unchecked"]:
        """Return the audit's outcome in one word.

        With no faults, it is "partial" if some game data was left unread or a payout could not be
        checked, and "unchecked" if nothing could be tested against the rules.
        """
        if self.faults:
            return "faults"
        if self._why_incomplete or any(note.topic == "left_over" for note in self.notes):
            return "partial"
        tested = any(self.checked[kind] for kind in ("draw", "winner", "payout"))
        return "clean" if tested else "unchecked"
