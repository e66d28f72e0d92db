"""Writing history files, format 1: the header row identifies it."""

import csv
import io
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Self

from baccarat.errors import BaccaratError, using_file
from baccarat.game.bets import Bet
from baccarat.game.cards import write_cards
from baccarat.game.play import SettledCoup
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
_TAIL = 65536  # Bytes; longer than any header or row.


def _line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue()


def header_line(bets: Iterable[Bet]) -> str:
    # A bet's own name, such as banker-ez, lets the file be audited without naming its table.
    return _line([*COUP_COLUMNS, *(f"bet_{bet.name}" for bet in bets), "net"])


def coup_line(settled: SettledCoup, bets: Iterable[Bet], earlier_shoes: int = 0) -> str:
    coup = settled.coup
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
            *(stakes.get(bet.name) for bet in bets),
            settled.net if stakes else None,
        ]
    )


class HistoryWriter:
    """Adds coups to a file. After earlier coups, shoes are numbered on from the last one."""

    def __init__(self, path: str | PathLike[str], bets: Iterable[Bet]) -> None:
        self._path = Path(path)
        self._bets: Sequence[Bet] = tuple(bets)
        header = header_line(self._bets)
        with using_file(path):
            self.earlier_shoes, opening = self._continue_from(header)
            self._file = self._path.open("ab", buffering=0)
        self.write_lines(opening.encode())

    def _continue_from(self, header: str) -> tuple[int, str]:
        """The last shoe in the file, and what must be written before another row."""
        if not self._path.is_file() or not (size := self._path.stat().st_size):
            return 0, header
        with self._path.open("rb") as file:
            first = file.readline(_TAIL).decode("utf-8-sig", "replace")
            file.seek(max(0, size - _TAIL))
            tail = file.read()
        if first.strip() != header.strip():
            message = _(
                "{path} already holds something other than a history with these bets. "
                "It is left as it is; choose another file.",
                path=quoted(self._path),
            )
            raise BaccaratError(message, self._path)
        # The first line is the header, or a row cut by the seek.
        shoes = (line.partition(b",")[0] for line in tail.splitlines()[1:])
        last = max((int(shoe) for shoe in shoes if shoe.isdigit() and len(shoe) < 19), default=0)
        return last, "" if tail.endswith(b"\n") else "\n"

    def write(self, settled: SettledCoup) -> None:
        self.write_lines(coup_line(settled, self._bets, self.earlier_shoes).encode())

    def write_lines(self, lines: bytes) -> None:
        with using_file(self._path):
            view = memoryview(lines)
            while view:
                view = view[self._file.write(view) :]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()
