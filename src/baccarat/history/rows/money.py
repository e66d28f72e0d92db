"""The money of a row: its stakes, how they end, and what the file says was paid."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from baccarat.game.bets import Bet
from baccarat.history.cells.memo import MOST_REMEMBERED, Memo
from baccarat.history.cells.numbers import MICROS_A_CENT
from baccarat.history.columns.layout import PAYMENTS, Layout, Use
from baccarat.history.columns.readers.stakes import StakeReader, Stakes
from baccarat.history.columns.readers.statements import cells_at
from baccarat.history.findings import Unreadable
from baccarat.history.rows.records import Record
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.rules.settling import Settled


class Payment(NamedTuple):
    """What one column says of the stakes that it is about, which are `ends`."""

    use: Use
    stated: int | str | None  # An amount, a bet's status, or None for an empty cell.
    ends: Sequence[Settled] | None  # None if the stakes cannot be settled.


@dataclass(slots=True, eq=False)
class Account:
    """Rows whose stakes end alike and are paid alike share one of these. Sums are in millionths."""

    stakes: Stakes | None = None
    settled: Sequence[Settled] = ()
    unsettled: Sequence[Bet] = ()
    has_result: bool = False  # Whether there is a coup to settle on.
    due: int | None = None  # The right net, if every stake can be settled.
    net: int | None = None  # The net that the row's amounts come to.
    payments: list[Payment] = field(default_factory=list)
    problem: str | None = None


class MoneyReader:
    def __init__(self, layout: Layout, bets: BetNames) -> None:
        self.stakes = StakeReader(layout, bets)
        # A bet's own amount comes before the row's sum, which is wrong whenever that is.
        self._uses = sorted(
            layout.of(*PAYMENTS, "status"), key=lambda use: (use.role == "status", not use.bet)
        )
        self._columns = [column for use in self._uses for column in use.columns]
        self._cells, self._accounts = cells_at(self._columns), Memo(self._account, MOST_REMEMBERED)

    def account(self, record: Record) -> Account:
        try:
            stakes = self.stakes.read(self.stakes.cells(record.row))
        except Unreadable as reason:
            return Account(problem=str(reason))
        lines = record.known and stakes.lines(record.hands, record.known)
        return self._accounts[stakes, lines, self._cells(record.row)]

    def _account(
        self, key: tuple[Stakes, tuple[int | None, ...] | None, tuple[str, ...]]
    ) -> Account:
        stakes, lines, cells = key
        texts, settled = dict(zip(self._columns, cells, strict=False)), stakes.settled(lines or ())
        decided = [end.bet for end in settled]
        unsettled = [settler.bet for settler, _stake in stakes.wagers if settler.bet not in decided]
        account = Account(stakes, settled, unsettled, lines is not None)
        if not (unsettled or stakes.unchecked):
            account.due = sum(end.net for end in settled) * MICROS_A_CENT
        for use in self._uses:
            can_settle = use.bet not in unsettled if use.bet else account.due is not None
            ends = [end for end in settled if use.bet in (None, end.bet)] if can_settle else None
            try:
                account.payments.append(Payment(use, self._stated(use, texts), ends))
            except Unreadable as reason:
                account.problem = str(reason)
        nets = [(p.use.bet, net) for p in account.payments if (net := _net(p)) is not None]
        if nets:
            account.net = next((net for bet, net in nets if not bet), sum(dict(nets).values()))
        return account

    def _stated(self, use: Use, texts: dict[int, str]) -> int | str | None:
        if use.role == "status":
            return texts[use.columns[0]]
        amounts = [a for c in use.columns if (a := self.stakes.amount(texts[c], c)) is not None]
        return sum(amounts) if amounts or use.role != "net" else None


def _net(payment: Payment) -> int | None:
    """A column of winnings leaves out the stakes that were lost, so those come from the rules."""
    use, paid, ends = payment
    if not isinstance(paid, int):
        return None
    if use.role == "net":
        return paid
    if ends is None or not (ends or paid):
        return None
    return paid + sum(end.net - end.paid(use.role) for end in ends) * MICROS_A_CENT
