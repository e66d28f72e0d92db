"""Writing scorecards as a history file, and reading them back from one."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from os import PathLike
from typing import IO, TYPE_CHECKING

from baccarat.errors import BaccaratError, within
from baccarat.game.cards import write_cards
from baccarat.game.files.tables import TableSource, load_table
from baccarat.history.writer import COUP_COLUMNS
from baccarat.i18n import _
from baccarat.scoring.entries import Dealing, Entry, entry_as_dealt
from baccarat.scoring.scorecard import Scorecard, scorecard_at

if TYPE_CHECKING:
    from baccarat.history.coups import RecordedCoup

# These are the columns of the project's own history file in version 2, when it has no stakes.
_COLUMNS = (*COUP_COLUMNS, "player_pair", "banker_pair", "net")
HEADER = ",".join(_COLUMNS) + "\n"


def marks_pairs(scorecard: Scorecard) -> bool:
    """Return whether some coup that was entered without its cards has a mark for a pair."""
    return any(
        entry.player_pair or entry.banker_pair
        for entry in scorecard.entries
        if not entry.player_cards
    )


def shoe_cells(scorecard: Scorecard, number: int, skip: int = 0) -> Iterator[dict[str, str]]:
    """Yield the rows of a scorecard as shoe `number` of a history, without the first `skip` coups.

    Pending cards are left out.
    """
    # The number keeps two shoes of one name apart, and stops a spreadsheet from running a name as
    # a formula.
    shoe = f"{number}: {scorecard.name}" if scorecard.name else number
    # Marking pairs is optional, so a result without a mark means "no pair" only in a shoe where
    # some other result has one.
    pairs_are_known = marks_pairs(scorecard)
    for coup, entry in enumerate(scorecard.entries[skip:], skip + 1):
        pairs = ["yes" if pair else "no" for pair in (entry.player_pair, entry.banker_pair)]
        cells = [
            shoe,
            coup,
            write_cards(entry.player_cards),
            write_cards(entry.banker_cards),
            entry.player_total,
            entry.banker_total,
            entry.winner,
            *(pairs if pairs_are_known or entry.player_cards else [None, None]),
            None,  # A scorecard has no stakes, and so no net.
        ]
        yield {
            column: "" if cell is None else str(cell)
            for column, cell in zip(_COLUMNS, cells, strict=True)
        }


def shoe_rows(scorecard: Scorecard, number: int) -> str:
    """Return the rows of `shoe_cells` as CSV."""
    text = io.StringIO()
    csv.DictWriter(text, _COLUMNS, lineterminator="\n").writerows(shoe_cells(scorecard, number))
    return text.getvalue()


def history_text(scorecards: Iterable[Scorecard]) -> str:
    """Return a history file with a shoe for each scorecard that has coups.

    `baccarat audit`, `roads` and `system --replay` read it. The audit reports each misdeal.
    """
    with_coups = (scorecard for scorecard in scorecards if scorecard.entries)
    return HEADER + "".join(shoe_rows(one, number) for number, one in enumerate(with_coups, 1))


def recorded_entry(coup: "RecordedCoup", dealing: Dealing) -> Entry:
    """Return the entry for a coup of a history. Its cards, if it has any, decide the result."""
    with within(coup.place):
        if coup.problem:
            raise BaccaratError(coup.problem, coup)
        if coup.player_cards or coup.banker_cards:
            return entry_as_dealt(coup.player_cards, coup.banker_cards, dealing)
        if coup.winner is None:
            raise BaccaratError(_("The coup has a number, but no cards, totals or winner."), coup)
        return Entry.of_result(
            coup.winner,
            player_pair=bool(coup.player_pair),
            banker_pair=bool(coup.banker_pair),
            player_total=coup.player_total,
            banker_total=coup.banker_total,
        )


def read_scorecards(
    source: str | PathLike[str] | IO[bytes], *, table: TableSource = "standard"
) -> list[Scorecard]:
    """Return a scorecard for each shoe of a history at `table`, without its name or stakes."""
    # The readers are imported late, because they are slow to load and saving a coup needs none.
    from baccarat.history.coups import read

    rules, by_shoe = load_table(table), attrgetter("shoe")
    empty, dealing = scorecard_at(rules), Dealing(rules.chart, rules.printed)
    shoes = groupby(sorted(read(source, table=rules), key=by_shoe), by_shoe)
    return [
        replace(empty, entries=tuple(recorded_entry(coup, dealing) for coup in coups))
        for _shoe, coups in shoes
    ]
