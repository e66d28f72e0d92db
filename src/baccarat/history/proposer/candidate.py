"""`Candidate`, a reading of a file that the search builds up a few columns at a time."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from baccarat.history.cells.words import Codes
from baccarat.history.columns.layout import PAIRS, Basis, ColumnLayout, ColumnUse
from baccarat.history.proposer.sample import Sample, SampleColumn
from baccarat.history.proposer.weights import HINT, Fit
from baccarat.history.rules.coup_facts import CoupFacts, Hands, deal_of, expected_cells, is_pair

Value = TypeVar("Value")


class SampleCoups:
    """The coup in each row of the sample, according to some reading.

    `known` has None for a row whose result cannot be told. Many candidates share one instance, so
    it also caches what they compute from the coups.
    """

    def __init__(self, known: Sequence[CoupFacts | None], hands: Sequence[Hands] = ()) -> None:
        self.known, self.hands = known, hands or [((), ())] * len(known)
        self.any_known = any(known)
        self._cache: dict[Hashable, Any] = {}

    def cached(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        if key not in self._cache:
            self._cache[key] = compute()
        value: Value = self._cache[key]
        return value

    @cached_property
    def _expected_rows(self) -> list[dict[str, object]]:
        rows = []
        for known, hands in zip(self.known, self.hands, strict=True):
            row, pairs = (
                expected_cells(known, deal_of(*hands)) if known else {},
                tuple(map(is_pair, hands)),
            )
            row |= zip(PAIRS, pairs, strict=True)
            rows.append(row | {"pairs": None if None in pairs else pairs})
        return rows

    def expected(self, role: str) -> list[Hashable]:
        """Return what a column of this role should hold in each row, or None where unknown."""
        return self.cached(role, lambda: [row.get(role) for row in self._expected_rows])


@dataclass(slots=True, eq=False)
class Candidate:
    """A partial or complete reading, and its weight. Extending one makes a copy."""

    sample: Sample
    coups: SampleCoups
    codes: Codes
    uses: tuple[ColumnUse, ...] = ()
    weight: float = 0
    # The faults that this reading would report, each as a row's index and a kind of fault.
    faults: frozenset[tuple[int, str]] = frozenset()
    # Uses that the user should confirm even if no other reading comes close.
    doubtful: tuple[ColumnUse, ...] = ()
    newest_first: bool = False
    # The unused columns that could fill a role which this reading lacks, each with that role.
    unused: dict[int, str] = field(default_factory=dict)

    def uses_of(self, *roles: str) -> list[ColumnUse]:
        """Return the uses that have any of these roles."""
        return [use for use in self.uses if use.role in roles]

    def given(self, *roles: str) -> list[ColumnUse]:
        """Return the uses of these roles that the user specified."""
        return [use for use in self.uses_of(*roles) if use.basis == "given"]

    def free_columns(self) -> list[SampleColumn]:
        taken = {column for use in self.uses for column in use.columns}
        return [column for column in self.sample.columns if column.index not in taken]

    def is_free(self, column: SampleColumn) -> bool:
        return not any(column.index in use.columns for use in self.uses)

    def plus(self, weight: float, *uses: ColumnUse, **changes: Any) -> "Candidate":
        """Return a copy with `weight` and `uses` added, and with `changes` made to other fields.

        A new use replaces any old one that has the same role and columns.
        """
        kept = [use for use in self.uses if not any(use[:2] == new[:2] for new in uses)]
        return replace(self, uses=(*kept, *uses), weight=self.weight + weight, **changes)

    def with_fit(self, kind: str, fit: Fit, doubtful: Iterable[ColumnUse] = ()) -> "Candidate":
        """Return a copy with the weight and the faults of a comparison with the rules."""
        faults = self.faults.union((row, kind) for row in fit.wrong_rows)
        return self.plus(fit.weight, faults=faults, doubtful=(*self.doubtful, *doubtful))

    @property
    def has_coups(self) -> bool:
        """Return whether this reading finds cards or results in the file."""
        # A card role counts only if the layout has a complete group of card columns.
        sources = ("player_cards", "cards") if len(self.layout().card_groups()) else ()
        return self.coups.any_known or bool(self.uses_of(*sources, "winner", "results"))

    def layout(self) -> ColumnLayout:
        sample = self.sample
        return ColumnLayout(
            sample.grid,
            sample.bets.table,
            self.codes,
            self.uses,
            sample.decimal_mark,
            self.newest_first,
        )


def basis_of(name_weight: float) -> Basis:
    """Return "named" if the heading at least hints at the role, and otherwise "inferred"."""
    return "named" if name_weight >= HINT else "inferred"
