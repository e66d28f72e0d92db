"""Rows of cells under column names, from whatever format."""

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
    name: str = ""


# Cells, or why the row cannot be read, or the start of a shoe.
GridRow: TypeAlias = tuple[Place, list[str] | str | NewShoe]


@dataclass(slots=True)
class FileContext:
    """What the user said of a file, and what has been learnt of it so far."""

    settings: Settings
    choose: Callable[[Sequence["Grid"]], "Grid"]  # Between ways to cut the file into cells.
    format: str = ""
    encoding: str | None = None
    log: Log = field(default_factory=Log)


class Grid:
    """The first rows are at hand: as they are in `first`, and at full width in `sample`.

    A column with no heading has an empty name. Where they are `keyed`, as in JSON, a column is
    there only once some record has had it.
    """

    def __init__(
        self, names: Sequence[str], rows: Iterable[GridRow], *, keyed: bool = False
    ) -> None:
        if len(names) > MOST_COLUMNS:
            raise too_many_columns()
        self.names, self.keyed = names, keyed
        self.sheet: str | None = None
        # What it takes to get this grid again, where the file could have been cut in other ways.
        self.settings = Settings()
        self.is_list = False  # Of results, whose one column the file does not name.
        self.first, self.rows = peek(rows, SAMPLE_ROWS)
        self.sample = [
            self.fitted(cells) for cells in cells_of(self.first) if "".join(cells).strip()
        ]

    def fitted(self, cells: list[str]) -> list[str]:
        return cells[: len(self.names)] + [""] * (len(self.names) - len(cells))

    def name(self, column: int) -> str:
        return self.names[column] or str(column + 1)

    def filled_columns(self) -> list[int]:
        """Those with a heading, or with something in the first rows."""
        columns = enumerate(self.names)
        return [c for c, name in columns if name or any(row[c].strip() for row in self.sample)]

    def quoted_names(self, columns: Iterable[int]) -> str:
        """The first few, for a sentence."""
        return all_of(quoted(self.name(column)) for column in list(dict.fromkeys(columns))[:6])


def peek(rows: Iterable[GridRow], count: int) -> tuple[list[GridRow], Iterator[GridRow]]:
    rest = iter(rows)
    first = list(islice(rest, count))
    return first, chain(first, rest)


def cells_of(rows: Iterable[GridRow]) -> list[list[str]]:
    return [cells if isinstance(cells, list) else [] for _place, cells in rows]


def usual_width(rows: Iterable[Sequence[str]]) -> tuple[int, float]:
    """The commonest number of cells in a row, and the share of rows that have it."""
    widths = Counter(len(cells) for cells in rows if "".join(cells).strip())
    width, count = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
    return width, count / max(1, widths.total())
