"""Read a row's money: its stakes, how the rules settle them, and what the file says was paid."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from baccarat.game.bets import Bet
from baccarat.game.drawing import Side
from baccarat.history.cells.cache import CACHE_SIZE, BoundedCache
from baccarat.history.cells.numbers import MICROS_A_CENT
from baccarat.history.columns.layout import PAYMENTS, ColumnLayout, ColumnUse
from baccarat.history.columns.readers.results import cells_at
from baccarat.history.columns.readers.stakes import StakeReader, Stakes
from baccarat.history.findings import Unreadable
from baccarat.history.rows.records import Record
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.rules.settling import (
    NOT_OFFERED,
    AppliedMultipliers,
    PaylineFinder,
    Paylines,
    SettledStake,
)


class Payment(NamedTuple):
    """What one column says was paid, and the settled stakes that it refers to."""

    use: ColumnUse
    stated: int | str | None  # An amount, a bet's status, or None for an empty cell.
    settlements: Sequence[SettledStake] | None  # None if the stakes cannot be settled.


@dataclass(slots=True, eq=False)
class RowMoney:
    """The money of a row, with its sums in millionths.

    Rows with the same stakes, paylines and payouts share one instance, so that each is checked
    once.
    """

    stakes: Stakes | None = None
    settled: Sequence[SettledStake] = ()
    unsettled: Sequence[Bet] = ()
    # Those of the unsettled bets that are insurance which the coup did not offer.
    not_offered: Sequence[Bet] = ()
    due: int | None = None  # The net by the rules, if every stake can be settled.
    net: int | None = None  # The net according to the file's amounts.
    payments: list[Payment] = field(default_factory=list)
    problem: str | None = None
    # The payline of each stake. It is None if the row has no result to settle on.
    lines: Paylines | None = None
    # A copy of `stakes.lines`, which saves the loop over rows one memory access. It is None if
    # a row with the same paylines may still have other money, because of its multipliers.
    find_lines: PaylineFinder | None = None
    # The caller may cache its own results in `cached_result`, and count rows in `row_count`.
    cached_result: Any = None
    row_count: int = 0


class MoneyReader:
    def __init__(self, layout: ColumnLayout, bets: BetNames) -> None:
        self.stakes = StakeReader(layout, bets)
        # Columns for one bet come before the row's sum. The sum is wrong whenever one of them is,
        # and the more specific fault is the one to report.
        self._uses = sorted(
            layout.uses_of(*PAYMENTS, "status"), key=lambda use: (use.role == "status", not use.bet)
        )
        self._columns = [column for use in self._uses for column in use.columns]
        self._cells, self._cache = (
            cells_at(self._columns),
            BoundedCache(self._work_out, CACHE_SIZE),
        )
        self._money_cells = cells_at(self.stakes.columns + self._columns)
        self._latest: dict[Side | None, dict[str, RowMoney]] = {key: {} for key in (*Side, None)}

    def read(self, record: Record) -> RowMoney:
        """Return the same as `look_up`, but faster.

        `look_up` is slow in a long file because it touches many objects in memory. A row nearly
        always has the same money as the latest row with the same cells and winner, so that is tried
        first, and is confirmed by comparing the paylines.
        """
        latest, text = self._latest[record.winner], "\0".join(self._money_cells(record.row))
        row_money, known = latest.get(text), record.known
        find_lines = row_money and row_money.find_lines
        if (
            row_money
            and known
            and find_lines
            and find_lines(record.hands, known) == row_money.lines
        ):
            return row_money
        row_money = self.look_up(record)
        if len(latest) >= CACHE_SIZE // len(self._latest):
            latest.clear()
        # Do not cache cells that hold the separator, as other cells could join to the same key.
        if row_money.stakes and "\0" not in "".join(self._money_cells(record.row)):
            latest[text] = row_money
        return row_money

    def look_up(self, record: Record) -> RowMoney:
        try:
            stakes = self.stakes.read(self.stakes.cells(record.row))
        except Unreadable as reason:
            return RowMoney(problem=str(reason))
        if not (known := record.known):
            return self._cache[stakes, None, (), self._cells(record.row)]
        lines = stakes.lines(record.hands, known)
        multipliers = (
            stakes.multipliers(lines, record.hands, known, record.multipliers)
            if stakes.is_multiplied
            else ()
        )
        return self._cache[stakes, lines, multipliers, self._cells(record.row)]

    def _work_out(
        self, key: tuple[Stakes, Paylines | None, AppliedMultipliers, tuple[str, ...]]
    ) -> RowMoney:
        stakes, lines, multipliers, cells = key
        texts = dict(zip(self._columns, cells, strict=False))
        settled = stakes.settled(lines or (), multipliers)
        decided = [settlement.bet for settlement in settled]
        unsettled = [settler.bet for settler, _stake in stakes.wagers if settler.bet not in decided]
        row_money = RowMoney(stakes, settled, unsettled, lines=lines)
        row_money.find_lines = None if stakes.is_multiplied else stakes.lines
        if lines and NOT_OFFERED in lines:
            each = zip(stakes.wagers, lines, strict=True)
            row_money.not_offered = [one.bet for (one, _stake), line in each if line == NOT_OFFERED]
        if not (unsettled or stakes.unchecked):
            row_money.due = sum(settlement.net for settlement in settled) * MICROS_A_CENT
        for use in self._uses:
            can_settle = use.bet not in unsettled if use.bet else row_money.due is not None
            settlements = (
                [settlement for settlement in settled if use.bet in (None, settlement.bet)]
                if can_settle
                else None
            )
            try:
                row_money.payments.append(Payment(use, self._read_payment(use, texts), settlements))
            except Unreadable as reason:
                row_money.problem = str(reason)
        nets = [(p.use.bet, net) for p in row_money.payments if (net := _net(p)) is not None]
        if nets:
            row_money.net = next((net for bet, net in nets if not bet), sum(dict(nets).values()))
        return row_money

    def _read_payment(self, use: ColumnUse, texts: dict[int, str]) -> int | str | None:
        if use.role == "status":
            return texts[use.columns[0]]
        amounts = [a for c in use.columns if (a := self.stakes.amount(texts[c], c)) is not None]
        return sum(amounts) if amounts or use.role != "net" else None


def _net(payment: Payment) -> int | None:
    """Convert a payment to a net, or return None if that is not possible.

    A column of winnings or returns does not show the stakes that were lost, so the rules supply
    those.
    """
    use, paid, settlements = payment
    if not isinstance(paid, int):
        return None
    if use.role == "net":
        return paid
    if settlements is None or not (settlements or paid):
        return None
    return (
        paid
        + sum(settlement.net - settlement.paid(use.role) for settlement in settlements)
        * MICROS_A_CENT
    )
