"""Turning a scorecard into rows with the columns of an existing history file, and back.

The file may have been saved by a spreadsheet, and may have more columns than a scorecard fills.
Unlike the audit, this module guesses nothing, because these rows are going to be rewritten.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from baccarat.errors import BaccaratError
from baccarat.game.table import Table
from baccarat.history.writer import COUP_COLUMNS
from baccarat.i18n import _
from baccarat.scoring.entries import Dealing, Entry, entry_as_dealt
from baccarat.scoring.histories import marks_pairs, shoe_cells
from baccarat.scoring.scorecard import Scorecard, scorecard_at

_SEPARATORS = ",;\t"
_PAIR_COLUMNS = ("player_pair", "banker_pair")
# A data frame writes 7 as 7.0 in a column that has empty cells.
_ZERO_DECIMALS = re.compile(r"\A([0-9]+)[.,]0+\Z")
# A shoe's label is its number, and then perhaps its name.
_LABEL = re.compile(r"(?P<number>[0-9]{1,18})(?:: (?P<name>.*))?")


class ShoeStart(NamedTuple):
    offset: int  # The position of the shoe's first byte in the file.
    number: int | None  # None if the shoe's label is not a number.


@dataclass(frozen=True, slots=True)
class RowFormat:
    """How one file writes its rows."""

    columns: tuple[str, ...]
    separator: str
    line_end: str

    @staticmethod
    def of_header(line: bytes) -> "RowFormat | None":
        """Return the format of a file, or None if its first line is not a history's header."""
        text = line.decode("utf-8-sig", "replace")
        header = text.rstrip("\r\n")
        for separator in _SEPARATORS:
            cells = next(csv.reader([header], delimiter=separator), [])
            columns = tuple(cell.strip().lower() for cell in cells)
            once_each = all(columns.count(name) == 1 for name in COUP_COLUMNS)
            if once_each and all(columns.count(name) <= 1 for name in _PAIR_COLUMNS):
                return RowFormat(columns, separator, text[len(header) :] or "\n")
        return None

    def _rows(self, data: bytes) -> Iterator[tuple[int, list[str]]]:
        """Yield each row that is not blank, with its position in `data`.

        Raise `csv.Error` or `UnicodeDecodeError` if the data is not CSV in UTF-8.
        """
        start = end = 0

        def lines() -> Iterator[str]:
            nonlocal end
            for line in data.splitlines(keepends=True):
                end += len(line)
                yield line.decode()

        for row in csv.reader(lines(), delimiter=self.separator, strict=True):
            cells = [_ZERO_DECIMALS.sub(r"\1", cell.strip()) for cell in row]
            if any(cells):
                yield start, cells + [""] * (len(self.columns) - len(cells))
            start = end

    def shoe_starts(self, data: bytes, offset: int) -> list[ShoeStart]:
        """Find the shoes in the rows `data`, which begin at `offset` in the file."""
        starts: list[ShoeStart] = []
        column, label = self.columns.index("shoe"), ""
        for position, cells in self._rows(data):
            # An empty label, as under a merged cell, continues the shoe above.
            if not starts or cells[column] not in ("", label):
                label = cells[column]
                # A first shoe without a label is shoe 1.
                found = _LABEL.fullmatch(label or "1")
                starts.append(ShoeStart(offset + position, int(found["number"]) if found else None))
        return starts

    def _cells_of(self, scorecard: Scorecard, number: int, skip: int = 0) -> list[list[str]]:
        rows = shoe_cells(scorecard, number, skip)
        return [[row.get(column, "") for column in self.columns] for row in rows]

    def write(self, scorecard: Scorecard, number: int, skip: int = 0) -> bytes:
        """Return the rows of a scorecard as shoe `number`, without the first `skip` coups."""
        if not set(_PAIR_COLUMNS) <= set(self.columns) and marks_pairs(scorecard):
            message = _(
                "This file has no columns player_pair and banker_pair. Enter the coup's cards, or "
                "its result without the mark."
            )
            raise BaccaratError(message, scorecard)
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.separator, lineterminator=self.line_end)
        writer.writerows(self._cells_of(scorecard, number, skip))
        return text.getvalue().encode()

    def read(self, data: bytes, number: int, table: Table) -> Scorecard | None:
        """Return the scorecard of one shoe's rows.

        Return None if writing it back would lose or alter anything, such as a stake, a note or a
        wrong winner.
        """
        rows = [cells for _position, cells in self._rows(data)]
        if any(any(cells[len(self.columns) :]) for cells in rows):
            return None
        named = [dict(zip(self.columns, cells, strict=False)) for cells in rows]
        label = _LABEL.fullmatch(named[0]["shoe"])
        try:
            name = (label and label["name"]) or ""
            entries = tuple(_entry_of(row, Dealing(table.chart, table.printed)) for row in named)
            scorecard = replace(scorecard_at(table), name=name, entries=entries)
        except ValueError:
            return None
        for old_row, new_row in zip(rows, self._cells_of(scorecard, number), strict=True):
            for old, new in zip(old_row, new_row, strict=False):
                if old and old.lower() != new.strip().lower():
                    return None
        return scorecard


def _entry_of(row: dict[str, str], dealing: Dealing) -> Entry:
    if row["player_cards"] or row["banker_cards"]:
        return entry_as_dealt(row["player_cards"], row["banker_cards"], dealing)
    return Entry.of_result(
        row["winner"],
        player_pair=row.get("player_pair", "").lower() == "yes",
        banker_pair=row.get("banker_pair", "").lower() == "yes",
        player_total=int(row["player_total"]) if row["player_total"] else None,
        banker_total=int(row["banker_total"]) if row["banker_total"] else None,
    )
