"""The money of a row: its stakes, how they end, and what the file says was paid."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from baccarat.game.bets import Bet
from baccarat.game.drawing import Side
from baccarat.history.cells.memo import MOST_REMEMBERED, Memo
from baccarat.history.cells.numbers import MICROS_A_CENT
from baccarat.history.columns.layout import PAYMENTS, Layout, Use
from baccarat.history.columns.readers.stakes import StakeReader, Stakes
from baccarat.history.columns.readers.statements import cells_at
from baccarat.history.findings import Unreadable
from baccarat.history.rows.records import Record
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.rules.settling import Lines, Paylines, Settled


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
    due: int | None = None  # The right net, if every stake can be settled.
    net: int | None = None  # The net that the row's amounts come to.
    payments: list[Payment] = field(default_factory=list)
    problem: str | None = None
    lines: Paylines | None = None  # How the stakes ended. None if there is no coup to settle on.
    decide: Lines | None = None  # The same as `stakes.lines`, one step nearer.
    # For whoever reads the rows: what it has worked out from this account, and how often it met it.
    derived: Any = None
    times: int = 0


class MoneyReader:
    def __init__(self, layout: Layout, bets: BetNames) -> None:
        self.stakes = StakeReader(layout, bets)
        # A bet's own amount comes before the row's sum, which is wrong whenever that is.
        self._uses = sorted(
            layout.of(*PAYMENTS, "status"), key=lambda use: (use.role == "status", not use.bet)
        )
        self._columns = [column for use in self._uses for column in use.columns]
        self._cells, self._accounts = cells_at(self._columns), Memo(self._account, MOST_REMEMBERED)
        self._money_cells = cells_at(self.stakes.columns + self._columns)
        self._latest: dict[Side | None, dict[str, Account]] = {key: {} for key in (*Side, None)}

    def account(self, record: Record) -> Account:
        """The same as `look_up`, which is slow in a long file because it reaches so many objects.

        A row nearly always has the account of the latest row with the same cells and winner.
        """
        latest, text = self._latest[record.winner], "\0".join(self._money_cells(record.row))
        account, known = latest.get(text), record.known
        decide = account and account.decide
        if account and known and decide and decide(record.hands, known) == account.lines:
            return account
        account = self.look_up(record)
        if len(latest) >= MOST_REMEMBERED // len(self._latest):
            latest.clear()
        # If a cell held the separator, other cells could give the same text.
        if account.stakes and "\0" not in "".join(self._money_cells(record.row)):
            latest[text] = account
        return account

    def look_up(self, record: Record) -> Account:
        try:
            stakes = self.stakes.read(self.stakes.cells(record.row))
        except Unreadable as reason:
            return Account(problem=str(reason))
        lines = record.known and stakes.lines(record.hands, record.known)
        return self._accounts[stakes, lines, self._cells(record.row)]

    def _account(self, key: tuple[Stakes, Paylines | None, tuple[str, ...]]) -> Account:
        stakes, lines, cells = key
        texts, settled = dict(zip(self._columns, cells, strict=False)), stakes.settled(lines or ())
        decided = [end.bet for end in settled]
        unsettled = [settler.bet for settler, _stake in stakes.wagers if settler.bet not in decided]
        account = Account(stakes, settled, unsettled, lines=lines, decide=stakes.lines)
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
