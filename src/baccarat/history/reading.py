"""A history from its bytes to its checked records, or else to a question that can be answered."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from os import PathLike, fspath

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import BetSource
from baccarat.game.files.bets import named_bets
from baccarat.game.table import Table
from baccarat.history.columns.layout import Column, Layout
from baccarat.history.columns.understanding import understand
from baccarat.history.columns.worksheet import Worksheet
from baccarat.history.doubts import ROWS_SHOWN, Ambiguity, Doubt, Preview
from baccarat.history.findings import Log, advice
from baccarat.history.formats.grids import Grid, Inspection
from baccarat.history.formats.headers import shape
from baccarat.history.formats.sources import (
    Progress,
    Source,
    Stream,
    grids_in,
    opened,
    wrong_encoding,
)
from baccarat.history.rows.coups import in_shoes
from baccarat.history.rows.records import Record, RecordReader
from baccarat.history.rows.shoes import Shoe, Shoes
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.settings import Settings
from baccarat.i18n import _, quoted

_MOST_ANSWERS = 8


def name_of(source: Source) -> str:
    given = fspath(source) if isinstance(source, str | PathLike) else getattr(source, "name", None)
    return given if isinstance(given, str) else _("the history")


def _preview(layout: Layout) -> Preview:
    grid, roles = (
        layout.grid,
        {c: use.full_role for use in reversed(layout.uses) for c in use.columns},
    )
    return Preview(grid.sheet, grid.names, roles, grid.sample[:ROWS_SHOWN])


def _holds_coups(grid: Grid) -> bool:
    shapes = [shape(cell[:200]) for row in grid.sample[:ROWS_SHOWN] for cell in row]
    return shapes.count("hand") + shapes.count("result") >= ROWS_SHOWN // 2


class Reading:
    def __init__(
        self,
        table: Table,
        settings: Settings,
        bets: Iterable[BetSource] = (),
        finished: Callable[[Shoe], object] = id,
    ) -> None:
        self.inspection, self.bets = Inspection(settings), BetNames(table, named_bets(bets, table))
        self.log = self.inspection.log
        self.shoes = Shoes(table.decks, self.log, finished)
        self.columns: dict[tuple[str | None, str, int], Column] = {}
        self.mapping = Settings()  # What was understood, to be saved.
        self.preview: Preview | None = None
        self.unreadable = 0  # Rows of which a part could not be read.

    def _works(self, grid: Grid, answer: Settings, depth: int = 2) -> list[Settings]:
        """The answer if the first rows can be read with it, or else those that complete it."""
        settings = self.inspection.settings | answer
        work = Worksheet(grid, settings, self.bets, Log())
        try:
            understand(work, settings)
            records = RecordReader(work.layout, Log()).records(grid.first)
            return [answer] if list(records) else []
        except Doubt as doubt:
            further = (answer | more for more in doubt.answers[:3] if depth)
            return [found for more in further for found in self._works(grid, more, depth - 1)]
        except BaccaratError:
            return []

    def _ask(self, doubt: Doubt, layout: Layout) -> Ambiguity:
        answers = [a for answer in doubt.answers for a in self._works(layout.grid, answer)]
        return Ambiguity(doubt, answers[:_MOST_ANSWERS], _preview(layout))

    def _grid(self, grid: Grid) -> Iterator[Record]:
        settings = self.inspection.settings
        work = Worksheet(grid, settings, self.bets, self.log)
        try:
            understand(work, settings)
            for index, column in work.layout.described():
                key = grid.sheet, column.name, index
                if column.role != "ignore" or key not in self.columns:
                    self.columns[key] = column
            self.preview = self.preview or _preview(work.layout)
            if self.inspection.format != "list" and grid.names != ["winner"]:
                self.mapping |= work.layout.settings()
            records = RecordReader(work.layout, self.log).records(grid.rows)
            for record in in_shoes(work.layout, records, self.shoes, self.log):
                yield record
                if record.problem:
                    self.unreadable += 1
        except Doubt as doubt:
            raise self._ask(doubt, work.layout) from None

    def _grids(self, stream: Stream) -> Iterator[Record]:
        shoes, refusals = self.shoes, list[BaccaratError]()
        for grid in grids_in(stream, self.inspection):
            before = shoes.coups
            try:
                yield from self._grid(grid) if any(cells for _place, cells in grid.first) else ()
            except BaccaratError as refusal:
                if grid.sheet is None or shoes.coups > before:
                    raise
                # A sheet of notes is passed over. One that could be read is owned up to.
                could = (
                    bool(refusal.answers) if isinstance(refusal, Ambiguity) else _holds_coups(grid)
                )
                refusals.insert(0 if could else len(refusals), refusal)
                message = _(
                    "The sheet {name}: {reason}",
                    name=quoted(grid.sheet),
                    reason=str(refusal).partition("\n")[0],
                )
                option = Settings(sheet=grid.sheet).options()
                self.log.note(
                    "left_over" if could else "skipped",
                    advice(message, option) if could else message,
                )
            if grid.sheet is not None:
                shoes.close_all()
        if refusals and not shoes.coups:
            raise refusals[0]

    def _lists_that_work(self, stream: Stream, doubt: Doubt) -> Iterator[Settings]:
        for answer in doubt.answers:
            with closing(
                grids_in(stream, Inspection(self.inspection.settings | answer), again=True)
            ) as grids:
                for grid in islice(grids, 1):
                    yield from self._works(grid, answer)

    def records(
        self, source: Source, name: str, progress: Progress | None = None
    ) -> Iterator[Record]:
        with opened(source, name, progress) as stream, within(name):
            try:
                yield from self._grids(stream)
            except Doubt as doubt:
                raise Ambiguity(doubt, list(self._lists_that_work(stream, doubt))) from None
            except UnicodeError:
                raise wrong_encoding(self.inspection.encoding) from None
            self.shoes.close_all()
            given = self.inspection.settings
            self.mapping |= Settings({}, given.codes, given.encoding, given.sheet)
            if not self.shoes.coups:
                raise BaccaratError(_("The file holds no coups, so nothing could be checked."))
