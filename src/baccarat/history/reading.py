"""Read a history from bytes to records of coups, sorted into shoes. Nothing is checked here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from os import PathLike, fspath

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import BetSource
from baccarat.game.table import Table
from baccarat.game.table_bets import named_bets
from baccarat.history.ambiguity import ROWS_SHOWN, Ambiguity, Offer, Preview, preview_of
from baccarat.history.columns.layout import Column
from baccarat.history.findings import Log, with_option
from baccarat.history.formats.grids import FileContext, Grid
from baccarat.history.formats.headers import cell_type
from baccarat.history.formats.json_lists import SeveralLists
from baccarat.history.formats.sources import (
    Progress,
    Source,
    Stream,
    grids_in,
    open_source,
    wrong_encoding,
)
from baccarat.history.proposer.questions import question_about_word
from baccarat.history.proposer.search import choose_grid, propose
from baccarat.history.rows.assembly import assemble_coups
from baccarat.history.rows.records import Record, RecordReader, UnknownWord
from baccarat.history.rows.shoes import RecordedShoe, ShoeSorter
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.settings import Settings
from baccarat.i18n import _, labelled, quoted


def name_of(source: Source) -> str:
    given = fspath(source) if isinstance(source, str | PathLike) else getattr(source, "name", None)
    return given if isinstance(given, str) else _("the history")


def _holds_coups(grid: Grid) -> bool:
    """Return whether the first rows have enough hands or results to look like game data."""
    types = [cell_type(cell) for row in grid.sample[:ROWS_SHOWN] for cell in row]
    return types.count("hand") + types.count("result") >= ROWS_SHOWN // 2


class HistoryReader:
    """Reads one file. Iterate over `records`, and the attributes then describe what was read.

    `finished` is called with each shoe once all its coups have been read.
    """

    def __init__(
        self,
        table: Table,
        settings: Settings,
        bets: Iterable[BetSource] = (),
        finished: Callable[[RecordedShoe], object] = id,
    ) -> None:
        self.bets = BetNames(table, named_bets(bets, table))
        self.context = FileContext(
            settings, partial(choose_grid, settings=settings, bets=self.bets)
        )
        self.log = self.context.log
        self.shoes = ShoeSorter(table, self.log, finished)
        self.columns: dict[tuple[str | None, str, int], Column] = {}
        self.mapping = Settings()  # How the file was read, which the user can save as a mapping.
        self.preview: Preview | None = None
        self.unreadable = 0  # How many rows had a part that could not be read.

    def _read_grid(self, grid: Grid) -> Iterator[Record]:
        layout = propose(grid, self.context.settings, self.bets, self.log)
        for index, column in layout.describe_columns():
            key = grid.sheet, column.name, index
            if column.role != "ignore" or key not in self.columns:
                self.columns[key] = column
        self.preview = self.preview or preview_of(layout)
        self.mapping |= layout.settings()
        records = RecordReader(layout, self.log).records(layout.grid.rows)
        try:
            for record in assemble_coups(layout, records, self.shoes, self.log):
                yield record
                if record.problem:
                    self.unreadable += 1
        except UnknownWord as error:
            raise question_about_word(layout, error.use, error.word, error.row) from None

    def _read_grids(self, stream: Stream) -> Iterator[Record]:
        """Yield the records of every grid. A workbook is refused only if no sheet has coups."""
        shoes, refusals = self.shoes, list[BaccaratError]()
        for grid in grids_in(stream, self.context):
            before = shoes.coups
            try:
                yield from (
                    self._read_grid(grid) if any(cells for _place, cells in grid.first) else ()
                )
            except BaccaratError as refusal:
                if grid.sheet is None or shoes.coups > before:
                    raise
                # Skip a sheet that cannot be read, and warn if it looks like game data. Such a
                # sheet's error goes first, as it is the one to raise if no sheet has coups.
                may_hold_coups = (
                    bool(refusal.answers) if isinstance(refusal, Ambiguity) else _holds_coups(grid)
                )
                refusals.insert(0 if may_hold_coups else len(refusals), refusal)
                message = _(
                    "The sheet {name}: {reason}",
                    name=quoted(grid.sheet),
                    reason=str(refusal).partition("\n")[0],
                )
                option = Settings(sheet=grid.sheet).options()
                self.log.note(
                    "left_over" if may_hold_coups else "skipped",
                    with_option(message, option) if may_hold_coups else message,
                )
            if grid.sheet is not None:
                shoes.close_all()
        if refusals and not shoes.coups:
            raise refusals[0]

    def _offers_for_list(self, stream: Stream, sheet: str) -> Iterator[Offer]:
        """Yield the offers for reading one JSON list: one, or two if its columns are in doubt."""
        chosen = Settings(sheet=sheet)
        context = FileContext(self.context.settings | chosen, self.context.choose)
        description = quoted(sheet)
        with closing(grids_in(stream, context, again=True)) as grids, suppress(BaccaratError):
            try:
                for grid in islice(grids, 1):
                    propose(grid, context.settings, self.bets, Log())
                    yield Offer(chosen, description)
            except Ambiguity as question:
                for offer in question._offers[:2]:
                    yield Offer(chosen | offer.settings, labelled(description, offer.description))

    def records(
        self, source: Source, name: str, progress: Progress | None = None
    ) -> Iterator[Record]:
        """Yield a record for each row that is about a coup. This may raise `Ambiguity`."""
        with open_source(source, name, progress) as stream, within(name):
            try:
                yield from self._read_grids(stream)
            except SeveralLists as lists:
                offers = [o for name in lists.sheets for o in self._offers_for_list(stream, name)]
                raise Ambiguity(str(lists), offers) from None
            except UnicodeError:
                raise wrong_encoding(self.context.encoding) from None
            self.shoes.close_all()
            self.mapping |= replace(self.context.settings, columns={})
            if not self.shoes.coups:
                raise BaccaratError(_("The file holds no coups, so nothing could be checked."))
