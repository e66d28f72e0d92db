"""Which money columns of a row answer for which of its bets."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from operator import eq

from baccarat.game.bets import Bet
from baccarat.game.table import Table
from baccarat.history.cells import words as cells
from baccarat.history.checks.payouts import Known, PayoutCheck, RunningCheck, Unchecked
from baccarat.history.columns.hands import Unreadable
from baccarat.history.columns.layout import PAYMENTS, STATUS, BetNames, Layout
from baccarat.history.findings import Fault
from baccarat.history.formats.grids import Grid, Reading
from baccarat.history.rows.records import Record
from baccarat.i18n import N_, _, quoted


class Accounts:
    """A check for each bet's own amount and status, and one for the row's whole amount."""

    def __init__(
        self, grid: Grid, layout: Layout, reading: Reading, table: Table, bets: BetNames
    ) -> None:
        self._names, self._log = grid.names, reading.log
        payment = next((role for role in PAYMENTS if role in layout.roles), "net")
        staking = {role: layout.roles[role] for role in ("bet", "stake") if role in layout.roles}

        def paid_in(columns: list[int]) -> Layout:
            return Layout(staking | ({payment: columns} if columns else {}), layout.stakes)

        def check(columns: list[int], covers: Callable[[Bet | None], bool]) -> PayoutCheck:
            return PayoutCheck(grid, paid_in(columns), reading, table, bets, covers)

        paid_at: dict[Bet | None, list[int]] = {}
        for column in layout.roles.get(payment, []):
            paid_at.setdefault(layout.of_one.get(column), []).append(column)
        self._whole_at = whole = paid_at.pop(None, [])
        self._each: list[PayoutCheck] = []
        self.whole: PayoutCheck | None = None
        self._statuses: list[tuple[int, PayoutCheck]] = []
        self._running = partial(RunningCheck, grid, paid_in(whole), reading, table, bets)
        self._may_run = payment == "net" and len(whole) == 1 and "net" not in reading.columns
        self._period: object = None
        if not (layout.stakes or len(staking) == 2):
            if whole or layout.of_one:
                message = _(
                    "Payouts: no column says what was staked on which bet. Name it, like "
                    "--column bet_banker=NAME."
                )
                self._log.note("unchecked", message)
            return
        self._each = [check(columns, partial(eq, bet)) for bet, columns in paid_at.items()]
        for column in layout.roles.get(STATUS, []):
            self._statuses.append((column, check([], partial(eq, layout.of_one[column]))))
        if whole:
            self.whole = check(whole, lambda _bet: True)
        elif paid_at:  # Says so when a bet that has no amount of its own is staked on.
            self._each.append(check([], lambda bet: bet not in paid_at))
        else:
            message = _("Payouts: no column says what was won. Name it with --column net=NAME.")
            self._log.note("unchecked", message)

    @property
    def simple(self) -> bool:
        """Whether `whole`, a row at a time, is all that there is to check."""
        return not (self._each or self._statuses or isinstance(self.whole, RunningCheck))

    def look_for_running_total(self, sample: Iterable[tuple[Record, Known | None]]) -> None:
        """The net is one if its steps are the right amounts, and it seldom is itself."""
        if not (self.whole and self._may_run):
            return
        running, as_steps, as_it_is, neither = self._running(), 0, 0, 0
        for record, known in sample:
            with suppress(Unchecked, Unreadable):
                step = running.check(record, known, may_restart=False)
                own = self.whole.is_right(record.row, (record.player, record.banker), known)
                as_steps += bool(step and not own)
                as_it_is += bool(own and not step)
                neither += step is own is False
        if as_steps >= max(2, 2 * (as_it_is + neither)):
            self.whole = self._running()
            message = _(
                "The column {name} is read as a running total. If it should hold each coup's own "
                "net, give --column net={number}.",
                name=quoted(self._names[self._whole_at[0]]),
                number=self._whole_at[0] + 1,
            )
            self._log.note("reading", message)

    def _amount(self, check: PayoutCheck, record: Record, known: Known | None) -> Fault | bool:
        if isinstance(check, RunningCheck):
            period, self._period = self._period, (record.shoe, record.day)
            right = check.check(record, known, period != self._period or record.number == 1)
        else:
            right = check.is_right(record.row, (record.player, record.banker), known)
        return check.fault(record, known) if right is False and known else bool(right)

    def _status(
        self, column: int, check: PayoutCheck, record: Record, known: Known | None
    ) -> Fault | bool:
        text, name = record.row[column], quoted(self._names[column])
        if cells.is_blank(text) or not known:
            return False
        if not (right := check.status(record.row, (record.player, record.banker), known)):
            return False
        if cells.read_status(text) == right:
            return True
        message = _("The column {name} has {paid}, and it should be {due}.")
        told = message.format(name=name, paid=quoted(text), due=quoted(right))
        return Fault("payout", N_("A bet's status is not what the coup gives it."), told.__str__)

    def check(self, record: Record, known: Known | None) -> tuple[bool, list[Fault]]:
        """Whether any of the row's money could be checked, and its faults."""
        if not (record.row and (self.whole or self._each or self._statuses)):
            return False, []
        reasons: dict[str, None] = {}

        def answer(ask: Callable[..., Fault | bool], *what: object) -> Fault | bool:
            """A fault, or else whether there was anything to check."""
            try:
                return ask(*what, record, known)
            except Unchecked as reason:
                reasons[str(reason)] = None
            except Unreadable as reason:
                record.problem = record.problem or str(reason)
            return False

        answers = [answer(self._amount, check) for check in self._each]
        if self.whole:
            whole = answer(self._amount, self.whole)
            # A sum that is wrong because one of its parts is makes no second fault.
            if not any(isinstance(part, Fault) for part in answers):
                answers.append(whole)
        answers += [answer(self._status, *status) for status in self._statuses]
        for message in reasons:
            self._log.note("unchecked", message, record.place)
        return any(answers), [fault for fault in answers if isinstance(fault, Fault)]
