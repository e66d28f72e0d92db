"""One pass over a history: every row is read, checked and sorted into its shoe."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from baccarat.errors import BaccaratError
from baccarat.game.drawing import Side, winner_of
from baccarat.game.table import Table
from baccarat.history.accounts import Accounts
from baccarat.history.checks import draws
from baccarat.history.checks.payouts import Known
from baccarat.history.checks.shoes import Shoe, Shoes, is_pair
from baccarat.history.columns.layout import BetNames, Column, Layout, describe
from baccarat.history.columns.understanding import understand
from baccarat.history.findings import LINE, Fault, Kind, Log, Pattern, pattern_of
from baccarat.history.formats.grids import Grid, Reading, with_totals_apart
from baccarat.history.formats.sources import Stream, text_grids
from baccarat.history.quick_lane import leftovers, suits_quick_lane
from baccarat.history.rows.records import BetRows, Record, RecordReader
from baccarat.history.workbook import SIGNATURES, sheet_grid, sheets
from baccarat.i18n import N_, _, quoted

CHECKS: tuple[Kind, ...] = ("draw", "total", "winner", "payout", "shoe", "duplicate")
_MANY = 3


class Pass:
    def __init__(
        self, table: Table, bets: BetNames, reading: Reading, finished: Callable[[Shoe], object]
    ) -> None:
        self.table, self.reading, self._bets, self._log = table, reading, bets, reading.log
        self.shoes = Shoes(table.decks, reading.log, finished)
        self.columns: dict[tuple[str | None, str, int], Column] = {}
        self._deals: Counter[draws.Deal] = Counter()

    def read(self, stream: Stream) -> None:
        if stream.start.startswith(SIGNATURES):
            self.reading.format, self.reading.encoding = "workbook", None
            self._read_sheets(stream)
        else:
            for grid in text_grids(stream, self.reading):
                self._check(grid)
        self.shoes.close_all()
        self._log.checked["draw"] += self._deals.total()
        self._suggest_options()
        if not self.shoes.coups:
            raise BaccaratError(_("The file holds no coups, so nothing could be checked."))

    def _read_sheets(self, stream: Stream) -> None:
        refusals = []
        for name, rows in sheets(stream, self.reading):
            before = self.shoes.coups
            try:
                grid = sheet_grid(rows, self.reading)
                grid.sheet = name
                self._check(grid)
            except BaccaratError as refusal:
                if self.shoes.coups > before:
                    raise
                refusals.append(refusal)
                message = _("The sheet {name}: {reason}", name=quoted(name), reason=refusal)
                self._log.note("skipped", message)
            self.shoes.close_all()
        if refusals and not self.shoes.coups:
            raise refusals[0]

    def _check(self, grid: Grid) -> None:
        grid = with_totals_apart(grid)
        layout = understand(grid, self.reading, self._bets)
        for index, column in enumerate(describe(grid, layout)):
            key = grid.sheet, column.name, index
            if column.role != "ignore" or key not in self.columns:
                self.columns[key] = column
        reader = RecordReader(grid, layout, self.reading)
        accounts = Accounts(grid, layout, self.reading, self.table, self._bets)
        accounts.look_for_running_total(self._trial(grid, layout))
        self.shoes.newest_first = reader.newest_first
        if reader.newest_first:
            self._log.note("reading", _("The newest coup comes first."))
        rows = grid.rows
        if suits_quick_lane(layout) and accounts.simple:
            money = accounts.whole
            rows = leftovers(rows, reader, money, self.shoes, self._deals, self._log.checked)
        bet_rows = BetRows(layout)
        known, counted = None, False
        for record in reader.records(rows):
            if record is None:
                self.shoes.shuffle()
                bet_rows.forget()
            elif bet_rows.adds_a_bet(record):
                self._log.note("reading", _("Another bet on the coup above."), record.place)
                counted = self._check_money(record, known, accounts, counted)
            else:
                self.shoes.coups += 1
                winner, known = self._judge(record)
                counted = self._check_money(record, known, accounts, False)
                self.shoes.add(record, winner)

    def _trial(self, grid: Grid, layout: Layout) -> Iterator[tuple[Record, Known | None]]:
        """The first rows and how their coups went, with nothing reported."""
        reading = replace(self.reading, log=Log())
        quiet = Pass(self.table, self._bets, reading, lambda _shoe: None)
        rows = (((LINE, 0), list(row)) for row in grid.sample)
        for record in RecordReader(grid, layout, reading).records(rows):
            if record:
                yield record, quiet._judge(record)[1]

    def _judge(self, record: Record) -> tuple[Side | None, Known | None]:
        return self._by_cards(record) if record.player else self._by_totals(record)

    def _check_money(
        self, record: Record, known: Known | None, accounts: Accounts, counted: bool
    ) -> bool:
        """Whether the coup is now `counted` among those whose payouts were checked."""
        checked, faults = accounts.check(record, known)
        self._log.checked["payout"] += checked and not counted
        if record.problem:
            cause = N_("A row, or part of one, cannot be read.")
            faults.append(Fault("unreadable", cause, record.problem.__str__))
        for fault in faults:
            self._fault(record, fault)
        return checked or counted

    def _suggest_options(self) -> None:
        """Many faults of one kind more often come from a misreading than from the table."""
        faults: Counter[str] = Counter()
        for (kind, _cause), tally in self._log.causes.items():
            faults[kind] += tally.count
        if max(faults["payout"], faults["shoe"]) >= _MANY:
            message = _(
                "The decks, pays and rounding are those of the table {name}. If the file is from "
                "another, give its name or file with --table.",
                name=quoted(self.table.name),
            )
            self._log.note("mention", message)
        if max(faults["duplicate"], faults["shoe"]) >= _MANY:
            message = _(
                "Several shoes may have been read as one. If a column such as a date tells them "
                "apart, name it with --column table=NAME."
            )
            self._log.note("mention", message)
        if faults["total"] >= _MANY and not self._deals:
            message = _(
                "If these totals are hands with a digit for each card, name them with "
                "--column player_cards=NAME --column banker_cards=NAME."
            )
            self._log.note("mention", message)

    def _fault(self, record: Record, fault: Fault) -> None:
        self._log.fault(self.shoes.coups, record.place, fault)

    def _by_cards(self, record: Record) -> tuple[Side | None, Known | None]:
        """The winner for the roads, and what bets may be settled on."""
        player, banker = record.player, record.banker
        if not (2 <= len(player) <= 3 and 2 <= len(banker) <= 3):
            self._log.checked["draw"] += 1
            self._fault(record, draws.size_fault(record))
            return record.winner, None
        deal = draws.deal_of(player, banker)
        right = draws.ruling(deal)
        self._deals[deal] += 1
        player_total, banker_total, winner, wrong, code = right
        if misdealt := draws.order_fault(record, bool(wrong)):
            self._fault(record, misdealt)
        elif wrong:
            self._fault(record, draws.draw_fault(record, deal, wrong))
            if record.in_shoe_order:  # Whose the odd card was is not known.
                return record.winner or winner, None
        if record.player_total is not None or record.banker_total is not None:
            self._log.checked["total"] += 1
            if record.player_total not in (player_total, None) or (
                record.banker_total not in (banker_total, None)
            ):
                self._fault(record, draws.total_fault(record, right))
        if record.winner:
            self._log.checked["winner"] += 1
            if record.winner is not winner:
                self._fault(record, draws.winner_fault(record, player_total, banker_total))
        if record.pairs != (None, None):
            self._check_pairs(record)
        if record.natural is not None and (fault := draws.natural_fault(record, deal)):
            self._fault(record, fault)
        return winner, None if wrong or misdealt else Known(
            winner, player_total, banker_total, code
        )

    def _check_pairs(self, record: Record) -> None:
        for side, cards, stated in zip(
            Side, (record.player, record.banker), record.pairs, strict=False
        ):
            if stated is not None and is_pair(cards) is (not stated):
                self._fault(record, draws.pair_fault(side, cards, not stated))

    def _by_totals(self, record: Record) -> tuple[Side | None, Known | None]:
        player, banker = record.player_total, record.banker_total
        if (highest := max(player or 0, banker or 0)) > 9:
            self._fault(record, draws.impossible_total(highest))
            player = banker = None
        winner = record.winner
        if player is not None and banker is not None:
            winner = winner_of(player, banker)
            self._log.checked["winner"] += record.winner is not None
            if record.winner not in (winner, None):
                self._fault(record, draws.winner_fault(record, player, banker))
        if winner is None:
            if highest <= 9 and not record.problem:
                record.problem = _("There is only one total, and no winner.")
            return None, None
        # Beside a cell that could not be read, the winner as stated is too weak to settle on.
        return winner, None if record.problem else Known(winner, player, banker, None)

    def patterns(self) -> Iterator[Pattern]:
        causes = self._log.causes
        wrong_draws = {
            deal: causes["draw", deal] for deal in self._deals if ("draw", deal) in causes
        }
        yield from draws.draw_patterns(wrong_draws, self._deals)
        for (kind, cause), tally in causes.items():
            if isinstance(cause, str):
                yield pattern_of(kind, _(cause), tally)
