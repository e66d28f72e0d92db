"""A balance or a running total, which is checked by its steps."""

from dataclasses import dataclass

from baccarat.history.checks.payouts import Account, Payouts
from baccarat.history.columns.layout import Use
from baccarat.history.findings import Log, Unreadable
from baccarat.history.rows.records import Record
from baccarat.history.rules.rulings import Known
from baccarat.i18n import _


@dataclass(slots=True)
class Step:
    position: int
    record: Record
    known: Known | None
    account: Account


class Balance:
    """It must see every row, in order."""

    def __init__(self, use: Use, payouts: Payouts, newest_first: bool, log: Log) -> None:
        self._use, self._payouts, self._log = use, payouts, log
        self._column, self._read = use.columns[0], payouts.reader.amount
        # Where it lags, a coup's effect shows in the next row.
        self.lags = (use.role == "balance_before") != newest_first
        self._sign = -1 if newest_first else 1
        self._above: Step | None = None
        self._last: int | None = None
        self._should: int | None = None  # What the last one should have been, if it was wrong.
        self._opening: int | None = None
        self.step: int | None = None  # The net that the latest row shows.

    def check(self, now: Step) -> bool:
        """Whether a coup's money could be checked."""
        above, self._above, self.step = self._above, now, None
        try:
            amount = self._read(now.record.row[self._column], self._column)
        except Unreadable as reason:
            amount, now.record.problem = None, str(reason)
        coup = above if self.lags else now
        due = coup.account.due if coup else None
        last, should, self._should = self._last, self._should, None
        if coup is None or due is None or last is None or amount is None:
            self._last = last if amount is None and due == 0 else amount
            if above is None and amount is not None:
                self._opening = amount - (due or 0)
            return False
        before, self._last = amount - self._sign * due, amount
        if before in (last, should):
            self.step = due
            return bool(coup.account.settled)
        if (
            above and (above.record.shoe, above.record.day) != (now.record.shoe, now.record.day)
        ) or now.record.number == 1:
            if (amount if self.lags else before) in (0, self._opening):
                return False  # Each shoe or sitting may start afresh.
            if above and (above.record.shoe or ())[1:] != (now.record.shoe or ())[1:]:
                self._log.note(
                    "unchecked",
                    _("Payouts: the balance before this coup is not known."),
                    now.record.place,
                )
                return False
        self.step, self._should = self._sign * (amount - last), last + self._sign * due
        if not coup.account.wrong:  # A wrong amount in the row is the same fault.
            start = last if self._sign > 0 else amount
            fault = self._payouts.fault(
                coup.record, coup.known, coup.account, self._use, self.step, start
            )
            self._log.fault(coup.position, coup.record.place, fault)
        return True
