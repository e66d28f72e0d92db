"""A history file in which a score is kept, and saved after each change."""

import csv
from contextlib import ExitStack
from os import PathLike
from typing import Self

from baccarat.errors import BaccaratError
from baccarat.game.files.tables import TableSource, load_table
from baccarat.history.writer import COUP_COLUMNS
from baccarat.i18n import _, all_of, prose, quoted
from baccarat.scoring.histories import HEADER, marks_pairs
from baccarat.scoring.history_rows import RowFormat, ShoeStart
from baccarat.scoring.locked_file import LockedFile
from baccarat.scoring.scorecard import Scorecard, scorecard_at

_LONGEST_HEADER = 65536  # Only this much is read of a file that turns out not to be a history.


class ScoreFile:
    """Creates or continues a history file, and holds the `scorecard` of its last shoe.

    Only that shoe's rows are ever rewritten, so a change costs the same however long the file is.
    If the last shoe holds something that a scorecard cannot, such as stakes, it is left as it is
    and a new shoe follows it. The file is locked until it is closed.
    """

    def __init__(self, path: str | PathLike[str], *, table: TableSource = "standard") -> None:
        self._table = load_table(table)
        self._file = LockedFile(path)
        with ExitStack() as stack:
            stack.callback(self.close)
            if not self._file.size:
                self._file.replace_end(0, HEADER.encode())
            self._format, self._earlier_shoes = self._find_shoes()
            # A new shoe takes a number that no earlier one has, wherever that is in the file.
            self._highest_at_opening = max(
                (shoe.number or position for position, shoe in enumerate(self._earlier_shoes, 1)),
                default=0,
            )
            if not self._reopen_last_shoe():
                self._start_shoe(self._highest_at_opening + 1)
            stack.pop_all()

    @property
    def scorecard(self) -> Scorecard:
        return self._scorecard

    @property
    def shoe(self) -> int:
        """The number of the shoe that is being scored."""
        return self._number

    def _find_shoes(self) -> tuple[RowFormat, list[ShoeStart]]:
        header = self._file.read(0, _LONGEST_HEADER).splitlines(keepends=True)[0]
        try:
            if row_format := RowFormat.of_header(header):
                return row_format, row_format.shoe_starts(self._file.read(len(header)), len(header))
            cause = _("Its first line must name the columns {names}.", names=all_of(COUP_COLUMNS))
        except UnicodeDecodeError:
            cause = _("It is not saved as UTF-8.")
        except csv.Error:
            cause = _("It cannot be read as CSV.")
        path = self._file.path
        refusal = _("{path} cannot be continued, and is left as it is.", path=quoted(path))
        advice = _("If it is a history, baccarat convert makes a copy that can be continued.")
        raise BaccaratError(prose([refusal, cause, advice]), path)

    def _reopen_last_shoe(self) -> bool:
        """Go back to the last of the earlier shoes, and return whether that was possible."""
        if not self._earlier_shoes:
            return False
        start, number = self._earlier_shoes[-1]
        scorecard = number and self._format.read(self._file.read(start), number, self._table)
        if not (number and scorecard):
            return False
        self._earlier_shoes.pop()
        self._start, self._number, self._scorecard = start, number, scorecard
        # We did not write these rows, and another program may have left cells empty. So the first
        # change rewrites the whole shoe, instead of appending to it.
        self._rows_are_ours = False
        return True

    def _start_shoe(self, number: int) -> None:
        self._start, self._number = self._file.size, number
        self._scorecard, self._rows_are_ours = scorecard_at(self._table), True

    def save(self, scorecard: Scorecard) -> None:
        """Make `scorecard` the last shoe, and write it to the disk. An error changes nothing.

        Pending cards are not written, and neither is the name of a shoe that has no coups.
        """
        if self._rows_are_ours and _only_adds_coups(self._scorecard, scorecard):
            start, skip = self._file.size, len(self._scorecard.entries)
        else:
            start, skip = self._start, 0
        rows = self._format.write(scorecard, self._number, skip)
        # An editor may have left the last line of the file without its end.
        lacks_line_end = self._file.read(start - 1, 1) not in b"\r\n"
        line_end = self._format.line_end.encode() if rows and lacks_line_end else b""
        self._file.replace_end(start, line_end + rows)
        self._scorecard, self._rows_are_ours = scorecard, True

    def new_shoe(self) -> None:
        """End the shoe, and start an empty one. It appears in the file with its first coup."""
        if not self._scorecard.entries:
            raise BaccaratError(_("This shoe has no coups yet."))
        self._earlier_shoes.append(ShoeStart(self._start, self._number))
        self._start_shoe(max(self._number, self._highest_at_opening) + 1)

    def previous_shoe(self) -> None:
        """Leave a shoe that has no coups, and go on with the one before it."""
        if self._scorecard.entries or not self._reopen_last_shoe():
            raise BaccaratError(_("There is no earlier shoe that can be continued."))

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _only_adds_coups(before: Scorecard, after: Scorecard) -> bool:
    """Return whether the rows of `after` begin with all the rows of `before`."""
    return (
        after.entries[: len(before.entries)] == before.entries
        and after.name == before.name
        and marks_pairs(after) == marks_pairs(before)
    )
