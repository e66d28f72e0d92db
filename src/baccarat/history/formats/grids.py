"""`Grid`: rows of text cells under column names, which every format is turned into."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from baccarat.history.findings import Log, Place
from baccarat.history.limits import MOST_COLUMNS, SAMPLE_ROWS, too_many_columns
from baccarat.history.settings import Settings
from baccarat.i18n import all_of, quoted


class NewShoe(NamedTuple):
    """Stands in the place of a row's cells where the file marks the start of a shoe."""

    name: str = ""


# A row's place, with its cells, or a message saying why it cannot be read, or a `NewShoe`.
GridRow: TypeAlias = tuple[Place, list[str] | str | NewShoe]


@dataclass(slots=True)
class FileContext:
    """The user's settings for a file, and what has been learnt about it so far."""

    settings: Settings
    # Picks the best of several ways to split the file. The proposer supplies this.
    choose: Callable[[Sequence["Grid"]], "Grid"]
    format: str = ""
    encoding: str | None = None
    log: Log = field(default_factory=Log)


class Grid:
    """A table whose `rows` can be iterated once.

    Its first rows are also kept in memory. `first` has them as they were read, and `sample` has the
    non-empty ones at the header's width. A column with no heading has an empty name. In a `keyed`
    grid, made from JSON objects, a column exists only once some record has had that key.
    """

    def __init__(
        self, names: Sequence[str], rows: Iterable[GridRow], *, keyed: bool = False
    ) -> None:
        if len(names) > MOST_COLUMNS:
            raise too_many_columns()
        self.names, self.keyed = names, keyed
        self.sheet: str | None = None
        # The settings that select this grid, if the file could also have been split in other ways.
        self.settings = Settings()
        # Whether the file is a plain list of results, with one unnamed column.
        self.is_list = False
        self.first, self.rows = peek(rows, SAMPLE_ROWS)
        self.sample = [
            self.fit_to_width(cells) for cells in cells_of(self.first) if "".join(cells).strip()
        ]

    def fit_to_width(self, cells: list[str]) -> list[str]:
        """Cut or pad a row to the grid's width."""
        return cells[: len(self.names)] + [""] * (len(self.names) - len(cells))

    def name(self, column: int) -> str:
        """Return the column's heading or, if it has none, its number from 1."""
        return self.names[column] or str(column + 1)

    def filled_columns(self) -> list[int]:
        """Return the columns that have a heading, or something in the first rows."""
        columns = enumerate(self.names)
        return [c for c, name in columns if name or any(row[c].strip() for row in self.sample)]

    def quoted_names(self, columns: Iterable[int]) -> str:
        """Return the names of the first few of these columns, for use in a sentence."""
        return all_of(quoted(self.name(column)) for column in list(dict.fromkeys(columns))[:6])


def peek(rows: Iterable[GridRow], count: int) -> tuple[list[GridRow], Iterator[GridRow]]:
    """Return the first `count` rows, and an iterator that still yields all the rows."""
    rest = iter(rows)
    first = list(islice(rest, count))
    return first, chain(first, rest)


def cells_of(rows: Iterable[GridRow]) -> list[list[str]]:
    return [cells if isinstance(cells, list) else [] for _place, cells in rows]


def usual_width(rows: Iterable[Sequence[str]]) -> tuple[int, float]:
    """Return the commonest number of cells in a row, and the share of rows that have it."""
    widths = Counter(len(cells) for cells in rows if "".join(cells).strip())
    width, count = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
    return width, count / max(1, widths.total())
