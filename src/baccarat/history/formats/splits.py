"""The ways to split a file into a header and cells, and the grid of the way that is chosen."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from baccarat.history.cells.headings import NEW_SHOE
from baccarat.history.cells.words import NONE, tidy
from baccarat.history.findings import Log
from baccarat.history.formats.grids import (
    FileContext,
    Grid,
    GridRow,
    NewShoe,
    cells_of,
    peek,
    usual_width,
)
from baccarat.history.formats.headers import Header, cell_type, row_numbers
from baccarat.history.formats.sentences import tells_a_coup
from baccarat.history.limits import SAMPLE_ROWS
from baccarat.history.settings import Settings
from baccarat.i18n import _


class TableSplit(NamedTuple):
    """A choice of separator and header, with the file's first rows split accordingly."""

    rows: Sequence[GridRow]
    header: Header | None
    separator: str | None = None

    def body_width(self) -> tuple[int, float]:
        """Return `usual_width` of the rows under the header."""
        return usual_width(cells_of(self.rows[self.header.last + 1 if self.header else 0 :]))

    def header_fits(self) -> bool:
        return self.header is None or len(self.header.names) == self.body_width()[0]

    def is_table(self) -> bool:
        """Return whether the header really heads columns, and is not just a title above a list."""
        if self.header is None or self.header.known > 1:
            return self.header is not None
        filled = sum(bool(name.strip()) for name in self.header.names)
        return self.header_fits() and filled > 1 and self.body_width()[1] > 0.5

    def settings(self) -> Settings:
        """Return the `--separator` and `--header` settings that select this split."""
        numbers, header = row_numbers(self.rows), self.header
        rows = dict.fromkeys(str(numbers[i]) for i in (header.first, header.last)) if header else ()
        return Settings(separator=self.separator, header="-".join(rows) or NONE)


def chosen_grid(
    splits: Sequence[TableSplit],
    rows_of: Callable[[TableSplit], Iterable[GridRow]],
    context: FileContext,
) -> Grid:
    """Return the whole file as a grid, split in the way whose first rows read best."""
    if len(splits) == 1:
        return _grid_under(splits[0].header, rows_of(splits[0]), context.log)
    trials = {_grid_under(split.header, split.rows, Log()): split for split in splits}
    for trial, split in trials.items():
        trial.settings = split.settings()
    split = trials[context.choose(list(trials))]
    grid = _grid_under(split.header, rows_of(split), context.log)
    grid.settings = split.settings()
    return grid


def _grid_under(header: Header | None, rows: Iterable[GridRow], log: Log) -> Grid:
    """Make a grid of the rows under the header, with a note for any text above it."""
    if header is None:
        first, rows = peek(rows, SAMPLE_ROWS)
        return Grid([""] * max(map(len, cells_of(first)), default=0), rows)
    rows = iter(rows)
    new_shoe_rows: list[GridRow] = []
    for place, cells in list(islice(rows, header.last + 1))[: header.first]:
        texts = cells if isinstance(cells, list) else []
        if sum(cell_type(text) == "hand" for text in texts) > 1 or tells_a_coup(" ".join(texts)):
            log.note("left_over", _("Cards above the header. Move the header to the top."), place)
        elif text := "".join(texts).strip():
            log.note("skipped", _("Text above the header."), place)
            if NEW_SHOE.match(tidy(text)):
                new_shoe_rows = [(place, NewShoe())]
    return Grid([name.strip() for name in header.names], chain(new_shoe_rows, rows))
