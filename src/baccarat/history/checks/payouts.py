"""Checking what was paid against the stakes, in whole cents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial

from baccarat.game.files.bets import load_bet
from baccarat.game.money import from_cents
from baccarat.history.cells.memo import MOST_REMEMBERED, Memo
from baccarat.history.cells.numbers import MICROS, MICROS_A_CENT
from baccarat.history.cells.words import is_blank, read_flag, read_status
from baccarat.history.columns.layout import BALANCES, PAYMENTS, Layout, Use
from baccarat.history.columns.readers.stakes import StakeReader, Stakes
from baccarat.history.columns.readers.statements import cells_at
from baccarat.history.findings import Fault, Unreadable, advice
from baccarat.history.rows.records import Record
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.rules.rulings import Known
from baccarat.history.rules.settling import Settled, settler_of
from baccarat.i18n import N_, _, money, number, prose, quoted
from baccarat.odds.compiled_bet import compile_bet

# Other houses' versions of a main bet, which a payout that looks wrong may be following.
_VARIANTS = (("banker", "banker-ez", "banker-no-commission"), ("tie", "tie-9"))


@dataclass(slots=True, eq=False)
class Account:
    """Rows whose stakes end alike and are paid alike share one of these. Sums are in millionths."""

    stakes: Stakes | None = None
    settled: Sequence[Settled] = ()
    due: int | None = None  # The right net.
    net: int | None = None  # The net that the row's amounts come to.
    checked: bool = False
    wrong: list[tuple[Use, int | str]] = field(default_factory=list)  # With what each has.
    unchecked: list[str] = field(default_factory=list)
    problem: str | None = None


def shown(micros: int) -> str:
    exact = Decimal(f"{micros}e-6")
    return number(exact) if micros % MICROS_A_CENT else money(exact)


class Payouts:
    def __init__(self, layout: Layout, bets: BetNames, mark: str) -> None:
        self._grid, self._table = layout.grid, bets.table
        self.reader = StakeReader(layout, bets, mark)
        # A bet's own amount comes before the row's sum, which is wrong whenever that is.
        self._uses = sorted(
            layout.of(*PAYMENTS, "status"), key=lambda u: (u.role == "status", not u.bet)
        )
        self._has_sum = any(not use.bet for use in layout.of(*PAYMENTS, *BALANCES))
        self._columns = [column for use in self._uses for column in use.columns]
        self._cells, self._accounts = cells_at(self._columns), Memo(self._account, MOST_REMEMBERED)

    def account(self, record: Record, known: Known | None) -> Account:
        try:
            stakes = self.reader.read(self.reader.cells(record.row))
        except Unreadable as reason:
            return Account(problem=str(reason))
        return self._accounts[
            stakes, known and stakes.lines(record.hands, known), self._cells(record.row)
        ]

    def _account(
        self, key: tuple[Stakes, tuple[int | None, ...] | None, tuple[str, ...]]
    ) -> Account:
        stakes, lines, cells = key
        texts, found = dict(zip(self._columns, cells, strict=False)), Account(stakes)
        found.settled = stakes.settled(lines or ())
        unsettled = [
            s.bet for s, _stake in stakes.wagers if s.bet not in (e.bet for e in found.settled)
        ]
        if lines is None and stakes.wagers:
            found.unchecked.append(_("Payouts: the coup has no right result to settle on."))
        elif unsettled:
            message = _("Payouts: too little of the cards is recorded to settle {bet}.")
            found.unchecked.append(message.format(bet=unsettled[0].title))
        found.unchecked += filter(None, [stakes.unchecked])
        if not found.unchecked:
            found.due = sum(end.net for end in found.settled) * MICROS_A_CENT
        parts = []
        for use in self._uses:
            ends = [end for end in found.settled if use.bet in (None, end.bet)]
            can_check = use.bet not in unsettled if use.bet else found.due is not None
            try:
                if use.role == "status":
                    self._check_status(found, use, texts[use.columns[0]], ends)
                elif (net := self._check_amount(found, use, texts, ends, can_check)) is not None:
                    parts.append((use.bet, net))
            except Unreadable as reason:
                found.problem = str(reason)
        if parts:
            found.net = next((net for bet, net in parts if not bet), sum(dict(parts).values()))
        covered = [use.bet for use in self._uses if use.role != "status"]
        if not self._has_sum and any(end.bet not in covered for end in found.settled):
            found.unchecked.append(
                advice(_("Payouts: no column says what was won."), "--column net=" + _("NAME"))
            )
        return found

    def _check_amount(
        self, found: Account, use: Use, texts: dict[int, str], ends: list[Settled], can_check: bool
    ) -> int | None:
        """Gives the net that the amount comes to, if that can be told."""
        amounts = [a for c in use.columns if (a := self.reader.amount(texts[c], c)) is not None]
        paid, due = sum(amounts), sum(end.paid(use.role) for end in ends) * MICROS_A_CENT
        if use.role == "net" and not amounts:
            found.unchecked += [_("Payouts: there is a stake but no net.")] * bool(ends)
            return None
        if not can_check or not (ends or paid):
            return paid if use.role == "net" else None
        found.checked = True
        if paid != due and (use.bet or not found.wrong):
            found.wrong.append((use, paid))
        return paid - due + sum(end.net for end in ends) * MICROS_A_CENT

    def _check_status(self, found: Account, use: Use, text: str, ends: list[Settled]) -> None:
        if is_blank(text) or len(ends) != 1:
            return
        found.checked, right = True, ends[0].status
        agrees = read_status(text) == right or read_flag(text) is (right == "win")
        if not agrees and (use.bet or not found.wrong):
            found.wrong.append((use, text))

    def _slips(
        self, record: Record, known: Known, ends: Sequence[Settled], role: str
    ) -> Iterator[tuple[str, int]]:
        """Usual mistakes, each with the cents that it would add."""
        pays = [(end, compile_bet(end.bet).returns[end.line]) for end in ends]
        yield (
            N_("The commission is not taken."),
            sum(e.stake - e.net for e, p in pays if 0.9 < p < 1),
        )
        yield N_("A stake that should come back is lost."), -sum(e.stake for e, p in pays if not p)
        yield N_("The stake is counted in the win."), sum(e.stake for e, p in pays if p > 0)
        yield N_("The stake is counted in the win."), sum(end.stake for end in ends)

        def change(end: Settled, name: str | None, coup: Known) -> int:
            settler = settler_of(load_bet(name) if name else end.bet, self._table.rounding)
            line = settler.line(record.hands, coup)
            other = end if line is None else end._replace(net=settler.net(end.stake, line))
            return other.paid(role) - end.paid(role)

        for end in ends:
            for name in next((names for names in _VARIANTS if end.bet.name in names), ()):
                yield N_("A bet is paid as at another kind of table."), change(end, name, known)
        if record.stated.winner:
            cause = N_("The payout follows a wrongly recorded winner.")
            yield cause, sum(change(end, None, Known(record.stated.winner)) for end in ends)

    def fault(
        self,
        record: Record,
        known: Known | None,
        account: Account,
        use: Use,
        paid: int | str,
        before: int = 0,
    ) -> Fault:
        """`before` is the balance that the amount was added to."""
        ends = [end for end in account.settled if use.bet in (None, end.bet)]
        name = quoted(" + ".join(map(self._grid.name, use.columns)))
        told = partial(_("The column {name} has {paid}, and it should be {due}.").format, name=name)
        if isinstance(paid, str):
            cause = N_("A bet's status is not what the coup gives it.")
            return Fault(
                "payout", cause, partial(told, paid=quoted(paid), due=quoted(ends[0].status))
            )
        due = sum(end.paid(use.role) for end in ends) * MICROS_A_CENT
        if not (ends and known):
            cause = N_("Money changes hands without a stake.")
        elif causes := [
            c
            for c, cents in self._slips(record, known, ends, use.role)
            if cents * MICROS_A_CENT == paid - due
        ]:
            cause = causes[0]
        elif abs(paid - due) < min(MICROS, ends[0].stake * MICROS_A_CENT // 20):
            cause = N_("A win is rounded in another way than at this table.")
        else:
            cause = N_("A payout does not match the stakes.")

        def tell() -> str:
            opening = told(paid=shown(before + paid), due=shown(before + due))
            return prose([opening, *(list(map(_tell_end, ends)) or [_("Nothing was staked.")])])

        return Fault("payout", cause, tell)


def _tell_end(end: Settled) -> str:
    message = {
        "win": _("{stake} on {bet} wins {net}, at {pays} to 1."),
        "lose": _("{stake} on {bet} loses.")
        if end.net == -end.stake
        else _("{stake} on {bet} nets {net}."),
        "push": _("{stake} on {bet} is a push, and the stake comes back."),
    }[end.status]
    stake, net = money(from_cents(end.stake)), money(from_cents(end.net))
    pays = number(compile_bet(end.bet).returns[end.line])
    return message.format(stake=stake, bet=end.bet.title, net=net, pays=pays)
