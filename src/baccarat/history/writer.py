"""Write the project's own history file. The header row identifies its version.

A table with multipliers gets version 3, which has a column for them. Any other gets version 1.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import IO, Self

from baccarat.errors import BaccaratError, using_file
from baccarat.game.bets import Bet
from baccarat.game.cards import write_cards
from baccarat.game.multipliers import write_multipliers
from baccarat.game.play import SettledCoup
from baccarat.game.table import Table
from baccarat.i18n import _, quoted

COUP_COLUMNS = (
    "shoe",
    "coup",
    "player_cards",
    "banker_cards",
    "player_total",
    "banker_total",
    "winner",
)
MULTIPLIERS_COLUMN = "multipliers"
# How many bytes are read from each end of an existing file. No header or row is this long.
_BYTES_AT_EACH_END = 65536
# Matches a complete row, which ends with its net or nothing. `%d` takes the number of commas.
_WHOLE_ROW_TEMPLATE = rb"(?:[^,]*,){%d}(?:-?\d+\.\d\d)?\s*"
# A shoe number of this many digits always fits in 64 bits. A longer one is ignored.
_MOST_SHOE_DIGITS = 18


def _line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue()


def is_own_header(names: Sequence[str]) -> bool:
    """Return whether a file with these headings is the project's own history, in any version."""
    return tuple(names[: len(COUP_COLUMNS)]) == COUP_COLUMNS


def header_line(table: Table, bets: Iterable[Bet]) -> str:
    columns = (*COUP_COLUMNS, MULTIPLIERS_COLUMN) if table.multipliers else COUP_COLUMNS
    # A bet's own name, such as banker-ez, lets the file be audited without naming its table.
    return _line([*columns, *(f"bet_{bet.name}" for bet in bets), "net"])


def coup_line(
    table: Table, settled: SettledCoup, bets: Iterable[Bet], earlier_shoes: int = 0
) -> str:
    coup = settled.coup
    multipliers = None if coup.multipliers is None else write_multipliers(coup.multipliers)
    stakes = {settlement.bet.name: settlement.stake for settlement in settled.settlements}
    return _line(
        [
            earlier_shoes + settled.shoe,
            settled.number,
            write_cards(coup.player.cards),
            write_cards(coup.banker.cards),
            coup.player.total,
            coup.banker.total,
            coup.winner,
            *([multipliers] if table.multipliers else []),
            *(stakes.get(bet.name) for bet in bets),
            settled.net if stakes else None,
        ]
    )


def lock_history(file: IO[bytes], path: Path) -> int:
    """Lock the file until it is closed or the process ends, and return its size."""
    import portalocker

    try:
        portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.AlreadyLocked:
        message = _(
            "{path} is being written by another running copy of baccarat. Choose another file."
        )
        raise BaccaratError(message.format(path=quoted(path)), path) from None
    except portalocker.LockException:
        pass  # Some file systems, such as network drives, have no locks. Write without one.
    return file.seek(0, io.SEEK_END)


class HistoryWriter:
    """Appends coups to a history file. In an existing one, the shoe numbers carry on."""

    def __init__(self, path: str | PathLike[str], table: Table, bets: Iterable[Bet]) -> None:
        self._table = table
        self._path = Path(path)
        self._bets: Sequence[Bet] = tuple(bets)
        header = header_line(table, self._bets)
        with using_file(path), ExitStack() as stack:
            is_stream = self._path.exists() and not self._path.is_file()
            self._file = stack.enter_context(self._path.open("ab" if is_stream else "a+b", 0))
            self._size = None if is_stream else lock_history(self._file, self._path)
            self.earlier_shoes, opening = self._continue_from(header)
            self.write_lines(opening.encode())
            stack.pop_all()

    def _continue_from(self, header: str) -> tuple[int, str]:
        """Return the file's last shoe number, and the text that must precede a new row."""
        if not self._size:
            return 0, header
        self._file.seek(0)
        head = self._file.read(_BYTES_AT_EACH_END)
        first = head.partition(b"\n")[0].decode("utf-8-sig", "replace")
        self._file.seek(max(0, self._size - _BYTES_AT_EACH_END))
        tail = self._file.read()
        if first.strip() != header.strip():
            message = _(
                "{path} already holds something other than a history with these bets. "
                "It is left as it is; choose another file.",
                path=quoted(self._path),
            )
            raise BaccaratError(message, self._path)
        _earlier, newline, unended = tail.rpartition(b"\n")
        commas = header.count(",")
        if newline and unended.strip() and not re.fullmatch(_WHOLE_ROW_TEMPLATE % commas, unended):
            message = _("The last row of {path} is cut off. Remove it, or choose another file.")
            raise BaccaratError(message.format(path=quoted(self._path)), self._path)
        # Skip the first line, which is either the header or only the end of a row.
        shoes = (line.partition(b",")[0] for line in tail.splitlines()[1:])
        numbers = (int(shoe) for shoe in shoes if shoe.isdigit() and len(shoe) <= _MOST_SHOE_DIGITS)
        return max(numbers, default=0), "" if tail.endswith(b"\n") else "\n"

    def write(self, settled: SettledCoup) -> None:
        self.write_lines(coup_line(self._table, settled, self._bets, self.earlier_shoes).encode())

    def write_lines(self, lines: bytes) -> None:
        """Write all the lines. If that fails, cut the file back so that no partial row remains."""
        with using_file(self._path):
            view = memoryview(lines)
            try:
                while view:
                    view = view[self._file.write(view) :]
            except OSError:
                if self._size is not None:
                    self._file.truncate(self._size)
                raise
        if self._size is not None:
            self._size += len(lines)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()
