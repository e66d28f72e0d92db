"""Parse each row into a `Record`. If one cell is unreadable, the rest of the row is still used."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from baccarat.game.drawing import Side
from baccarat.game.multipliers import Drawn
from baccarat.history.cells.cache import BoundedCache
from baccarat.history.cells.cards import VALUES
from baccarat.history.cells.multipliers import read_multipliers
from baccarat.history.cells.numbers import read_whole
from baccarat.history.cells.words import (
    CELL_PREFIX,
    FAULT,
    VOID,
    is_blank,
    pairs_of_entry,
    read_day,
    read_flag,
    read_result,
    tidy,
)
from baccarat.history.columns.layout import ColumnLayout, ColumnUse
from baccarat.history.columns.readers.hands import HandReader
from baccarat.history.columns.readers.results import RecordedResult, ResultReader, cells_at
from baccarat.history.findings import Log, Place, Unreadable
from baccarat.history.formats.grids import GridRow, NewShoe
from baccarat.history.formats.headers import cell_type
from baccarat.history.formats.lists import RESULT, split_results
from baccarat.history.formats.sentences import tells_a_coup
from baccarat.history.rows.skipped_rows import (
    NEW_SHOE_MARK,
    OTHER_TEXT,
    REPEATED_HEADER,
    RowSkipper,
)
from baccarat.history.rules.coup_facts import (
    CoupFacts,
    Deal,
    Hands,
    deal_of,
    facts_of_deal,
    same_cards,
)
from baccarat.i18n import _, quoted

NO_HANDS: Hands = ((), ())
_NO_RESULT = RecordedResult()


@dataclass(slots=True)
class Record:
    """One row about a coup. Anything that the file does not state is None or empty.

    `RecordReader` fills in what the row says, and `assemble_coups` the fields from `deal` onwards.
    """

    layout: ColumnLayout
    place: Place
    row: list[str]
    hands: Hands = NO_HANDS
    stated: RecordedResult = _NO_RESULT
    shoe: tuple[str, ...] | None = None  # The shoe's name, then its table's.
    number: int | str | None = None
    problem: str | None = None
    # The hands that the row's cards in shoe order would deal, if they differ from `hands`.
    dealt: Hands | None = None
    day: str | None = None
    multipliers: Drawn | None = None
    deal: Deal | None = None
    # The winner to show in the roads, taken from the cards, the totals or the recorded winner.
    winner: Side | None = None
    # The facts to settle bets on. It is None if the coup was dealt wrongly or has no sure result.
    known: CoupFacts | None = None
    position: int = 0  # The coup's position in the file, from 1.
    is_new: bool = True  # This is False for a further row about the coup above.


class UnknownWord(Exception):
    """A row has a word for a result or a pair that the layout's codes do not explain."""

    def __init__(self, use: ColumnUse, word: str, row: list[str]) -> None:
        self.use, self.word, self.row = use, word, row


def _label(text: str) -> int | str | None:
    """Parse a shoe's name or a coup's number, so that "7" and "7.0" are equal."""
    if (number := read_whole(text)) is not None:
        return number
    return None if is_blank(text) else text.strip()[:CELL_PREFIX]


class RecordReader:
    def __init__(self, layout: ColumnLayout, log: Log) -> None:
        self._layout, self._grid, self._log = layout, layout.grid, log
        # If the file has both hands and cards in shoe order, the hands are read, and the cards are
        # only compared with them.
        readers = [
            HandReader(layout.grid, uses, layout.codes, layout.table)
            for uses in layout.card_groups()
        ]
        self._hands, self._order_readers = next(iter(readers), None), readers[1:]
        self._result_reader, self._skipper = ResultReader(layout), RowSkipper(layout)
        self._labels = BoundedCache(_label).__getitem__
        self._last_is_used = any(
            len(layout.grid.names) - 1 in u.columns for u in layout.uses if u.role != "ignore"
        )

    def _irregular_row(self, record: Record, cells: list[str]) -> Iterator[Record | NewShoe]:
        """Handle a row that is void or does not obviously hold a coup.

        Yield the record if it is to be read after all, or `NewShoe` if it marks one. A row that is
        skipped gets a note, unless it is empty.
        """
        stated, row, layout = record.stated, record.row, self._layout
        flawed = bool(record.problem or stated.unknown)
        has_results_cell = any(row[column].strip() for column in layout.columns("results"))
        has_result = bool(stated.known or stated.totals != (None, None) or has_results_cell)
        reason = _("A coup marked as void.") if stated.void else None
        if not (record.hands[0] or reason):
            reason = self._skipper.reason(row, has_result=has_result, flawed=flawed)
        if (
            reason == OTHER_TEXT
            and isinstance(record.number, int)
            and not (flawed or layout.uses_of("results"))
        ):
            reason = _("A coup number with nothing recorded.")
            staked = any(row[c].strip() for c in layout.columns("stake_on"))
            if (staked or 1 < len(cells) < len(row)) and not self._grid.keyed:
                reason, record.problem = (
                    None,
                    _("The coup has a number, but no cards, totals or winner."),
                )
        if reason is None:
            yield record
        elif reason:
            if reason == NEW_SHOE_MARK or (reason == REPEATED_HEADER and layout.uses_of("shoe")):
                yield NewShoe()  # A repeated header may join two files, each with its own shoe 1.
            if (
                reason == OTHER_TEXT
                and not self._grid.keyed
                and (
                    sum(cell_type(c) == "hand" for c in cells) > 1 or tells_a_coup(" ".join(cells))
                )
            ):
                self._log.note(
                    "left_over", _("Cards outside their columns. Move them there."), record.place
                )
            else:
                self._log.note("skipped", _(reason), record.place)

    def _split_shoe(self, record: Record, use: ColumnUse) -> Iterator[Record | NewShoe]:
        """Yield a record for each result in a cell that holds a whole shoe."""
        yield NewShoe()
        for position, entry in enumerate(
            split_results(tidy(record.row[use.columns[0]]), self._layout.codes), 1
        ):
            one = replace(record, place=(RESULT, record.place, position), number=None)
            if (result := read_result(entry, self._layout.codes)) is None:
                raise UnknownWord(use, entry, record.row)
            if result == VOID:
                self._log.note("skipped", _("A coup marked as void."), one.place)
            elif result == FAULT:
                yield replace(one, problem=_("{text} is not a result.", text=quoted(entry)))
            else:
                claims: list[tuple[str, object]] = [("winner", result)]
                stated = RecordedResult(claims, winner=Side(result), pairs=pairs_of_entry(entry))
                yield replace(one, stated=stated)

    def _reconcile(self, record: Record) -> None:
        """Compare the hands with any cards in shoe order, and recognise totals given as hands."""
        (player, banker), chart = record.hands, self._layout.table.chart
        for order in self._order_readers:
            dealt = order.read(record.row)
            deal = deal_of(player, banker)
            # If a draw is wrong, compare only the first two cards. The wrong draw explains why the
            # third cards differ, and is the more useful fault to report.
            end = 2 if deal and facts_of_deal(deal, chart).wrong_decision else None
            alike = (same_cards(a[:end], b[:end]) for a, b in zip(dealt, record.hands, strict=True))
            if not player:
                record.hands = dealt
            elif dealt[0] and not all(alike):
                record.dealt = dealt
        # Some rows give totals in the columns where others give hands.
        if (
            len(player) == 1 == len(banker)
            and record.stated.totals == (None, None)
            and all(record.row[c].strip().isdigit() for c in self._layout.columns("player_cards"))
        ):
            totals = VALUES[player[0]], VALUES[banker[0]]
            record.hands, record.stated = NO_HANDS, replace(record.stated, totals=totals)

    def _read_multipliers(self, record: Record, column: int) -> None:
        text = record.row[column]
        record.multipliers = read_multipliers(text)
        if record.multipliers is None and not is_blank(text):
            message = _(
                "{text} in the column {name} cannot be read as multipliers. Name each card once, "
                "with its suit, like 5s=8 Kh=2."
            )
            record.problem = message.format(text=quoted(text), name=quoted(self._grid.name(column)))

    def _too_many_cells(self, place: Place, count: int) -> Record:
        message = _(
            "The row has {count} cells and the header has {width}. A cell that holds the "
            "separator must be in quotes."
        )
        problem = message.format(count=count, width=len(self._grid.names))
        return Record(self._layout, place, [], problem=problem)

    def records(self, rows: Iterable[GridRow]) -> Iterator[Record | NewShoe]:
        """Yield a record for each row about a coup, and `NewShoe` where a shoe is marked.

        This loop runs for every row, so it keeps what it needs in local variables.
        """
        layout, skipper, labels, hands = self._layout, self._skipper, self._labels, self._hands
        coup_at, new_shoe_at, results_at, day_at = map(
            layout.columns, ("coup", "new_shoe", "results", "date")
        )
        shoe_at, multipliers_at = layout.columns("shoe"), layout.columns("multipliers")
        shoe_cells = cells_at(shoe_at + layout.columns("table"))
        last_cells: tuple[str, ...] = ()
        shoe = ("",) * (1 + len(layout.columns("table")))
        width, result_cells, read = (
            len(self._grid.names),
            self._result_reader.cells,
            self._result_reader.read,
        )
        for place, cells in rows:
            if not isinstance(cells, list):
                yield (
                    cells
                    if isinstance(cells, NewShoe)
                    else Record(layout, place, [], problem=cells)
                )
                continue
            row = cells if len(cells) == width else self._grid.fit_to_width(cells)
            if (
                row is not cells
                and self._last_is_used
                and "".join(cells[width : width + 1]).strip()
            ):
                yield self._too_many_cells(place, len(cells))
                continue
            stated = read(result_cells(row))
            number = labels(row[coup_at[0]]) if coup_at else None
            record = Record(layout, place, row, NO_HANDS, stated, shoe, number, stated.problem)
            if hands:
                try:
                    record.hands = hands.read(row)
                    if self._order_readers or len(record.hands[0]) == 1:
                        self._reconcile(record)
                except Unreadable as reason:
                    record.problem = str(reason)
            is_regular = record.hands[0] or (
                stated.winner and not (hands or skipper.after_blank_row)
            )
            if not is_regular or stated.void:
                found = list(self._irregular_row(record, cells))
                if not found or found[0] is not record:
                    yield from found
                    continue
            if stated.unknown:
                raise UnknownWord(*stated.unknown, row)
            if skipper.after_blank_row:
                skipper.resume()
            if (now := shoe_cells(row)) != last_cells:
                # An empty cell, as under a merged one, continues the cell above.
                last_cells, names = now, [None] * (not shoe_at) + list(map(labels, now))
                record.shoe = shoe = tuple(
                    a if b is None else str(b) for a, b in zip(shoe, names, strict=False)
                )
            if day_at:
                record.day = read_day(row[day_at[0]])
            if multipliers_at:
                self._read_multipliers(record, multipliers_at[0])
            if new_shoe_at and read_flag(row[new_shoe_at[0]]):
                yield NewShoe()
            if results_at:
                yield from self._split_shoe(record, layout.uses_of("results")[0])
            else:
                yield record
