"""Derive each coup's net (its win or loss) from the changes in a balance or a running total."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from baccarat.history.columns.layout import ColumnUse
from baccarat.history.columns.readers.stakes import StakeReader
from baccarat.history.findings import Log, Unreadable
from baccarat.history.rows.money import RowMoney
from baccarat.history.rows.records import Record
from baccarat.i18n import _

# One change in a balance: the coup that caused it, that coup's stakes and payouts, the amount of
# the change, and the balance before the coup.
BalanceStep: TypeAlias = tuple[Record, RowMoney, int, int]


class Balance:
    """Follows one column of balances. `step` must be called for every row, in order."""

    def __init__(self, use: ColumnUse, stakes: StakeReader, newest_first: bool, log: Log) -> None:
        self.use, self._log = use, log
        self._column, self._read = use.columns[0], stakes.amount
        # Whether a coup's win or loss shows only in the balance of the row below it.
        self.lags_a_row = (use.role == "balance_before") != newest_first
        self._newest_first = newest_first
        self._row_above: tuple[Record, RowMoney] | None = None
        self._last_balance: int | None = None
        # If the balance in the row above was wrong, this is what it should have been.
        self._corrected_balance: int | None = None
        self._opening_balance: int | None = None

    def step(self, record: Record, row_money: RowMoney) -> BalanceStep | None:
        """Return the change that this row's balance shows, or None if it cannot be told."""
        above = self._row_above
        this_row = self._row_above = record, row_money
        try:
            amount = self._read(record.row[self._column], self._column)
        except Unreadable as reason:
            amount, record.problem = None, str(reason)
        coup = above if self.lags_a_row else this_row
        expected = coup[1].due if coup else None
        last, corrected = self._last_balance, self._corrected_balance
        self._corrected_balance = None
        if coup is None or expected is None or last is None or amount is None:
            # An empty cell keeps the last balance only if the coup should not have changed it.
            self._last_balance = last if amount is None and expected == 0 else amount
            if above is None and amount is not None:
                self._opening_balance = amount - (expected or 0)
            return None
        self._last_balance = amount
        coup_record, coup_money = coup
        # If the coup was paid correctly, the row above must have this balance.
        before = amount + expected if self._newest_first else amount - expected
        # Accept a match with the corrected balance too. Otherwise one mistyped balance would be
        # reported twice, in its own row and in the next.
        if before in (last, corrected):
            return coup_record, coup_money, expected, before
        earlier = above[0] if above else record
        if (earlier.shoe, earlier.day) != (record.shoe, record.day) or record.number == 1:
            if (amount if self.lags_a_row else before) in (0, self._opening_balance):
                return None  # A new shoe or day may start again from zero or the opening balance.
            # `shoe[1:]` names the table. If the rows are from different tables, the balance may
            # have changed between them.
            if (earlier.shoe or ())[1:] != (record.shoe or ())[1:]:
                message = _("Payouts: the balance before this coup is not known.")
                self._log.note("unchecked", message, record.place)
                return None
        sign = -1 if self._newest_first else 1
        self._corrected_balance = last + sign * expected
        return (
            coup_record,
            coup_money,
            sign * (amount - last),
            amount if self._newest_first else last,
        )


class PatronBalances:
    """A column in which each patron has a balance of their own."""

    def __init__(
        self, use: ColumnUse, patron_column: int, new_balance: Callable[[ColumnUse], Balance]
    ) -> None:
        self.use, self._patron_column = use, patron_column
        self._balances: dict[str, Balance] = defaultdict(partial(new_balance, use))

    def step(self, record: Record, row_money: RowMoney) -> BalanceStep | None:
        return self._balances[record.row[self._patron_column]].step(record, row_money)
