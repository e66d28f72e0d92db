"""A file's first rows, with what has been worked out of their columns and their coups."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from baccarat.errors import BaccaratError, unknown
from baccarat.history.cells.names import name_key, proposal_of, senses
from baccarat.history.cells.numbers import read_whole
from baccarat.history.cells.words import FAULT, VOID, is_blank, read_result
from baccarat.history.columns.layout import Basis, Layout, Use
from baccarat.history.columns.readers.stakes import usual_mark
from baccarat.history.doubts import Doubt
from baccarat.history.findings import Log, advice
from baccarat.history.formats.grids import Grid
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.rules.rulings import Hands, Known
from baccarat.history.settings import ROLES, ColumnNames, Settings
from baccarat.i18n import _, all_of, quoted

MOST_TRIED = 12  # Columns of a kind, where each must be tried with each.
_TALLY_ROWS = 6


class Worksheet:
    def __init__(self, grid: Grid, settings: Settings, bets: BetNames, log: Log) -> None:
        self.grid, self.bets, self.log = grid, bets, log
        self.layout = Layout(grid, settings.codes)
        self.cells = [[row[c][:500] for row in grid.sample] for c in range(len(grid.names))]
        self.values = [
            _filled(cells, name) for cells, name in zip(self.cells, grid.names, strict=True)
        ]
        self.hands: list[Hands] = [((), ())] * len(grid.sample)
        self.coups: list[Known | None] = [None] * len(grid.sample)

    @cached_property
    def mark(self) -> str:
        money = {"bet", "amount", "net", "paid", "win", "balance"}
        named = [c for c, name in enumerate(self.grid.names) if senses(name) & money]
        return usual_mark(text for c in named or range(len(self.values)) for text in self.values[c])

    def columns_called(self, given: ColumnNames) -> list[int]:
        """The column of this name or number, or those of a list."""
        if not isinstance(given, str):
            return [column for name in given for column in self.columns_called(name)]
        names, key = list(enumerate(self.grid.names)), name_key(given)
        found = [c for c, name in names if name == given] or [
            c for c, n in names if name_key(n) == key
        ]
        if found:
            return found[:1]
        if "," in given:
            return self.columns_called([part.strip() for part in given.split(",")])
        if 0 < (position := read_whole(given) or 0) <= len(names):
            return [position - 1]
        known = [self.grid.name(c) for c, _name in names[:30]]
        raise unknown(_("There is no column {name}.", name=quoted(given)), given, known or "–")

    def free(self) -> list[int]:
        taken = {column for use in self.layout.uses for column in use.columns}
        return [column for column in range(len(self.values)) if column not in taken]

    def roles(self, column: int) -> tuple[str, ...]:
        return proposal_of(self.grid.names[column]).roles

    def proposed(self, *roles: str) -> list[int]:
        return [column for column in self.free() if set(roles) & set(self.roles(column))]

    def plain(self, column: int, role: str) -> bool:
        """Whether its name says this role first. A bare "Player" says too little."""
        name = self.grid.names[column]
        bare = senses(name) <= {"player", "banker"}
        return proposal_of(name).plain and self.roles(column)[0] == role and not bare

    def is_tally(self, column: int) -> bool:
        """A few cells beside the coups."""
        return len(self.values[column]) < min(_TALLY_ROWS, len(self.grid.sample) / 2)

    def mostly(self, column: int, read: Callable[[str], object], share: float = 0.5) -> bool:
        values = self.values[column]
        readable = {value for value in set(values) if read(value) not in (None, "")}
        return sum(value in readable for value in values) >= share * len(values) > 0

    def holding(self, read: Callable[[str], object], share: float = 0.5) -> list[int]:
        return [c for c in self.free() if not self.is_tally(c) and self.mostly(c, read, share)]

    def basis(self, column: int, role: str) -> Basis:
        return "named" if role in self.roles(column) else "inferred"

    def take(self, *uses: Use) -> None:
        self.layout.uses += uses

    def names(self, columns: Iterable[int]) -> str:
        return all_of(quoted(self.grid.name(column)) for column in list(columns)[:6])

    def which(self, role: str, columns: Sequence[int]) -> Doubt:
        message = _("The columns {names} could each be {meaning}.")
        answers = [
            self.layout.option(**{role: [column]}, ignore=[c for c in columns if c != column])
            for column in columns[:5]
        ]
        return Doubt(message.format(names=self.names(columns), meaning=_(ROLES[role])), answers)

    def whether(self, *uses: Use) -> Doubt:
        """For a reading that the coups neither prove nor rule out."""
        columns = list(dict.fromkeys(column for use in uses for column in use.columns))
        message = _(
            "{names} may hold {meaning}, but the coups do not bear that out.",
            names=self.names(columns),
            meaning=all_of(_(ROLES[use.role.replace("stake_on", "stake")]) for use in uses),
        )
        reading = Layout(self.grid, {}, list(uses)).settings()
        return Doubt(message, [reading, self.layout.option(ignore=columns)])

    def leave(self, columns: Sequence[int]) -> None:
        """Own up to columns that look like part of the game and were not read."""
        if columns:
            message = _(
                "Not read, though it looks like part of the game: {names}. Say what it holds, or "
                "that it is not needed.",
                names=self.names(columns),
            )
            option = (
                _("--column ROLE=NAME, or") + " " + self.layout.option(ignore=columns).options()
            )
            self.log.note("left_over", advice(message, option))

    def unknown_bet(self, name: str) -> BaccaratError:
        message = _("{name} is not a known bet. Give its file.", name=quoted(name))
        return BaccaratError(advice(message, "--bet " + _("FILE")), name)


def _filled(cells: Sequence[str], name: str) -> list[str]:
    """A void coup, a spoilt cell or the header again says nothing of what a column holds."""
    idle = {text for text in set(cells) if is_blank(text) or read_result(text, {}) in (VOID, FAULT)}
    again = {name} if 10 * cells.count(name) < len(cells) else set()
    return [text for text in cells if text not in idle and text not in again]
