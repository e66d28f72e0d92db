"""Check what was paid against what the stakes should win, to the cent."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet
from baccarat.game.files.bets import load_bet
from baccarat.game.money import from_cents
from baccarat.history.cells.numbers import MICROS, MICROS_A_CENT
from baccarat.history.cells.words import is_blank, read_flag, read_status
from baccarat.history.checks.draws import hands_words
from baccarat.history.columns.layout import (
    BALANCES,
    CARD_ROLES,
    PAYMENTS,
    TOTALS,
    WINS,
    ColumnLayout,
    ColumnUse,
)
from baccarat.history.findings import Fault, LoggedTopic, with_option
from baccarat.history.rows.money import RowMoney
from baccarat.history.rows.records import Record
from baccarat.history.rules.coup_facts import CoupFacts
from baccarat.history.rules.settling import SettledStake, Settler, settler_of
from baccarat.history.settings import Settings
from baccarat.i18n import N_, _, money, number, prose, quoted

# Versions of the same main bet. A payout that looks wrong may follow another version.
_VARIANTS = (("banker", "banker-ez", "banker-no-commission"), ("tie", "tie-9"))
# A win that pays between this and even money is taken to be even money less a commission.
_LEAST_PAY_AFTER_COMMISSION = 0.9


class Comparison(NamedTuple):
    """How a row's payments compare with what the rules pay."""

    checked: bool
    wrong: tuple[tuple[ColumnUse, int | str], ...]  # Each wrong column, with its value.
    notes: tuple[tuple[LoggedTopic, str], ...]  # Notes on what could not be compared.


# Nearly every row shares one of these objects, which keeps a long audit's data in the processor's
# cache.
_NO_FAULTS = {checked: Comparison(checked, (), ()) for checked in (False, True)}


def format_micros(micros: int) -> str:
    """Format an amount as money, or with all its decimals if it has a fraction of a cent."""
    exact = Decimal(f"{micros}e-6")
    return number(exact) if micros % MICROS_A_CENT else money(exact)


class Payouts:
    def __init__(self, layout: ColumnLayout) -> None:
        self._grid, self._table = layout.grid, layout.table
        self._has_multipliers = bool(layout.uses_of("multipliers"))
        self._sums = [
            c for use in layout.uses_of(*PAYMENTS, *BALANCES) if not use.bet for c in use.columns
        ]
        self._paid_bets = [use.bet for use in layout.uses_of(*PAYMENTS, *BALANCES)]
        # Where the winner follows from a bet's status, the status cannot be wrong.
        self._checks_status = bool(layout.uses_of("winner", *CARD_ROLES, *TOTALS, *WINS))

    def compare(self, row_money: RowMoney) -> Comparison:
        checked, wrong = bool(row_money.not_offered), list[tuple[ColumnUse, int | str]]()
        for use, stated, settlements in row_money.payments:
            if use.bet and use.bet.streak:
                continue  # A streak is paid in a later row than the one with its stake.
            if isinstance(stated, int) and settlements is not None and (settlements or stated):
                agrees = (
                    stated
                    == sum(settlement.paid(use.role) for settlement in settlements) * MICROS_A_CENT
                )
            elif (
                isinstance(stated, str)
                and settlements
                and len(settlements) == 1
                and not is_blank(stated)
            ):
                right = settlements[0].status
                agrees = read_status(stated) == right or read_flag(stated) is (right == "win")
            else:
                continue
            checked |= isinstance(stated, int) or self._checks_status
            if not agrees and (use.bet or not wrong):
                wrong.append((use, stated))
        notes = tuple(self._not_compared(row_money))
        return Comparison(checked, tuple(wrong), notes) if wrong or notes else _NO_FAULTS[checked]

    def _refuse_streak(self, settler: Settler) -> None:
        """Refuse a streak whose win could be part of any later sum, and make that look wrong."""
        if settler.bet.streak and self._sums:
            names = [self._grid.name(column) for column in self._sums]
            advice = _("The rest of the file can be checked if its payouts are ignored.")
            option = Settings({"ignore": names}).options()
            raise BaccaratError(prose([settler.refusal() or "", with_option(advice, option)]))

    def _why_unsettled(self, row_money: RowMoney) -> Iterator[tuple[LoggedTopic, str]]:
        """Yield a note for each stake that is not settled, unless that is reported as a fault."""
        wagers = row_money.stakes.wagers if row_money.stakes and row_money.unsettled else ()
        # A stake that cannot be settled leaves something unchecked only if payouts are recorded.
        topic: LoggedTopic = "incomplete" if self._paid_bets else "unchecked"
        for position, (settler, _stake) in enumerate(wagers):
            bet = settler.bet
            if bet not in row_money.unsettled or bet in row_money.not_offered:
                continue
            if not settler.supported:
                self._refuse_streak(settler)
                yield "incomplete", _("Payouts: {reason}", reason=settler.refusal())
            elif row_money.lines is None:
                yield "unchecked", _("Payouts: the coup has no right result to settle on.")
            elif row_money.lines[position] is None:
                message = _("Payouts: too little of the cards is recorded to settle {bet}.")
                yield "incomplete" if bet.offered else topic, message.format(bet=bet.title)
            elif self._has_multipliers:
                message = _("Payouts: a win on {bet} needs the coup's multipliers and its suits.")
                yield topic, message.format(bet=bet.title)
            else:
                message = _(
                    "Payouts: a win on {bet} needs the multipliers, and no column has them."
                )
                option = "--column multipliers=" + _("NAME")
                yield topic, with_option(message.format(bet=bet.title), option)

    def _not_compared(self, row_money: RowMoney) -> Iterator[tuple[LoggedTopic, str]]:
        yield from dict.fromkeys(self._why_unsettled(row_money))
        if row_money.stakes and row_money.stakes.unchecked:
            yield "left_over", row_money.stakes.unchecked
        if any(stated is None and settlements for _use, stated, settlements in row_money.payments):
            yield "unchecked", _("Payouts: there is a stake but no net.")
        paid = self._paid_bets
        if None not in paid and any(settlement.bet not in paid for settlement in row_money.settled):
            message = _("Payouts: no column says what was won.")
            yield "unchecked", with_option(message, "--column net=" + _("NAME"))

    def _usual_mistakes(
        self, record: Record, known: CoupFacts, settlements: Sequence[SettledStake], role: str
    ) -> Iterator[tuple[str, int]]:
        """Yield common mistakes, each with the cents that it would add to the payout."""
        pays = [(settlement, settlement.pays) for settlement in settlements]
        fees = sum(settlement.fee for settlement in settlements)
        yield (
            (N_("The fee is not taken."), fees)
            if role not in ("returned", "won")
            else (N_("The fee is taken off the payout."), -fees)
        )
        yield (
            N_("The commission is not taken."),
            sum(
                e.stake * e.multiplier - e.fee - e.net
                for e, p in pays
                if _LEAST_PAY_AFTER_COMMISSION < p - (e.multiplier - 1) < 1
            ),
        )
        yield N_("A stake that should come back is lost."), -sum(e.stake for e, p in pays if not p)
        yield N_("The stake is counted in the win."), sum(e.stake for e, p in pays if p > 0)
        yield (
            N_("The stake is counted in the win."),
            sum(settlement.stake for settlement in settlements),
        )

        def change(settlement: SettledStake, name: str | None, coup: CoupFacts) -> int:
            """Return what it would add to settle as this bet on this coup, with no multiplier."""
            settler = settler_of(load_bet(name) if name else settlement.bet, self._table)
            line = settler.line(record.hands, coup)
            other = settlement if line is None else settler.settle(settlement.stake, line)
            return other.paid(role) - settlement.paid(role)

        yield (
            N_("A multiplier is not applied."),
            sum(change(one, None, known) for one in settlements if one.multiplier > 1),
        )
        for settlement in settlements:
            for name in next((names for names in _VARIANTS if settlement.bet.name in names), ()):
                yield (
                    N_("A bet is paid as at another kind of table."),
                    change(settlement, name, known),
                )
        if record.stated.winner:
            cause = N_("The payout follows a wrongly recorded winner.")
            yield (
                cause,
                sum(
                    change(settlement, None, CoupFacts(record.stated.winner))
                    for settlement in settlements
                ),
            )

    def fault(
        self, record: Record, row_money: RowMoney, use: ColumnUse, paid: int | str, before: int = 0
    ) -> Fault:
        """Return the fault for a wrong payment, with the mistake that explains it as its cause.

        For a balance, `paid` is its change and `before` is its earlier value.
        """
        settlements = [
            settlement for settlement in row_money.settled if use.bet in (None, settlement.bet)
        ]
        name = quoted(" + ".join(map(self._grid.name, use.columns)))
        summary = partial(
            _("The column {name} has {paid}, and it should be {due}.").format, name=name
        )
        if isinstance(paid, str):
            cause = N_("A bet's status is not what the coup gives it.")
            return Fault(
                "payout",
                cause,
                partial(summary, paid=quoted(paid), due=quoted(settlements[0].status)),
            )
        expected = sum(settlement.paid(use.role) for settlement in settlements) * MICROS_A_CENT
        if not (settlements and (known := record.known)):
            cause = N_("Money changes hands without a stake.")
        elif causes := [
            c
            for c, cents in self._usual_mistakes(record, known, settlements, use.role)
            if cents * MICROS_A_CENT == paid - expected
        ]:
            cause = causes[0]
        # The difference is less than one unit of money, and less than 5% of the stake.
        elif abs(paid - expected) < min(MICROS, settlements[0].stake * MICROS_A_CENT // 20):
            cause = N_("A win is rounded in another way than at this table.")
        else:
            cause = N_("A payout does not match the stakes.")

        def describe() -> str:
            opening = summary(
                paid=format_micros(before + paid), due=format_micros(before + expected)
            )
            return prose(
                [
                    opening,
                    *(list(map(_describe_settlement, settlements)) or [_("Nothing was staked.")]),
                ]
            )

        return Fault("payout", cause, describe)


def not_offered_fault(record: Record, bet: Bet) -> Fault:
    """Return the fault of a stake on insurance that the first four cards do not offer."""
    assert record.deal
    player, banker = record.deal[:2]

    def describe() -> str:
        message = _("The bet {bet} is not offered when Player has {player} and Banker {banker}.")
        reason = message.format(bet=quoted(bet.name), player=player, banker=banker)
        return prose([hands_words(record), reason])

    return Fault("payout", N_("There is a stake on a bet that the coup does not offer."), describe)


def _describe_settlement(settlement: SettledStake) -> str:
    before_fee = settlement.net + settlement.fee
    message = {
        "win": _("{stake} on {bet} wins {net}, at {pays} to 1."),
        "lose": _("{stake} on {bet} loses.")
        if before_fee == -settlement.stake
        else _("{stake} on {bet} nets {net}."),
        "push": _("{stake} on {bet} is a push, and the stake comes back."),
    }[settlement.status]
    stake, net = money(from_cents(settlement.stake)), money(from_cents(before_fee))
    pays = number(settlement.pays)
    sentences = [message.format(stake=stake, bet=settlement.bet.title, net=net, pays=pays)]
    if settlement.multiplier > 1:
        multiplier = number(settlement.multiplier)
        sentences.append(_("That includes a multiplier of {multiplier}.", multiplier=multiplier))
    if settlement.fee:
        sentences.append(_("The fee is {fee}.", fee=money(from_cents(settlement.fee))))
    return prose(sentences)
