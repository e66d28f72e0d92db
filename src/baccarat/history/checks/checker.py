"""One pass over a history: every record is checked and sorted into its shoe."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from baccarat.history.cells.memo import MOST_REMEMBERED, Memo
from baccarat.history.checks import draws
from baccarat.history.checks.balances import Balance, Step
from baccarat.history.checks.luck import KINDS, Fortunes, Row
from baccarat.history.checks.patterns import draw_patterns
from baccarat.history.checks.payouts import Account, Payouts
from baccarat.history.checks.shoes import Shoe, Shoes
from baccarat.history.columns.layout import BALANCES, PAIRS, PAYMENTS, Layout
from baccarat.history.columns.readers.statements import Stated
from baccarat.history.findings import Fault, Kind, Log, Pattern, advice, pattern_of
from baccarat.history.formats.grids import NewShoe
from baccarat.history.limits import LONGEST_SHOE
from baccarat.history.rows.records import Record
from baccarat.history.rows.repeats import Repeats, last_states
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.rules.rulings import Deal, deal_of
from baccarat.i18n import N_, _, quoted

CHECKS: tuple[Kind, ...] = ("draw", "total", "winner", "payout", "shoe", "duplicate")
_MANY = 3
_UNSTATED = (None, None)
_NO_MONEY = Account()
# A record, how its coup went, its money, its net in millionths, and whether it is a new coup.
Checked = tuple[Record, draws.Judgement, Account, int | None, bool]


class Checker:
    def __init__(self, bets: BetNames, log: Log, finished: Callable[[Shoe], object]) -> None:
        self._bets, self._log = bets, log
        self.shoes = Shoes(bets.table.decks, log, finished)
        self._cases: Counter[tuple[Deal | None, tuple[Kind, ...]]] = Counter()
        self.fortunes = Fortunes(bets.table.decks, log)
        self._paid = 0  # Coups whose money was checked.

    def _count(self, deal: Deal | None, found: draws.Judgement) -> None:
        self._cases[deal, found.checked] += found.met

    def _look_closer(
        self, record: Record, deal: Deal | None, found: draws.Judgement
    ) -> draws.Judgement:
        """For a coup with a fault, or with more to it than its deal and what it says."""
        shared, faults = found, [fault(record) for fault in found.faults]
        if record.hands[0] and not deal:
            found = draws.Judgement(record.stated.winner, None, ("draw",), met=1)
            faults, shared.met = [draws.size_fault(record)], shared.met - 1
            self._count(deal, found)
        elif not (faults or deal or found.known or record.problem):
            record.problem = (
                _("There is only one total, and no winner.")
                if record.stated.totals != _UNSTATED
                else _("The coup has no result.")
            )
        if deal and record.dealt and (misdealt := draws.order_fault(record, not found.known)):
            faults = [misdealt, *(fault for fault in faults if fault.kind != "draw")]
            found = draws.Judgement(found.winner, None, found.checked)
        if deal and record.stated.pairs != _UNSTATED:
            faults += draws.pair_faults(record)
        for fault in faults:
            self._log.fault(self.shoes.coups, record.place, fault)
        return found

    def check(
        self, layout: Layout, mark: str, records: Iterable[Record | NewShoe]
    ) -> Iterator[Checked]:
        log, shoes, repeats = self._log, self.shoes, Repeats(layout)
        shoes.newest_first, in_order = layout.newest_first, not layout.of("player_cards")
        judgements = Memo[tuple[Deal | None, Stated], draws.Judgement](
            lambda key: draws.judge(*key, in_order),
            MOST_REMEMBERED,
            lambda key, found: self._count(key[0], found),
        )
        is_rich = bool(layout.of(*PAIRS) or layout.card_groups()[1:])
        payouts = Payouts(layout, self._bets, mark)
        balances = [Balance(use, payouts, layout.newest_first, log) for use in layout.of(*BALANCES)]
        if not payouts.reader.present and layout.of(*PAYMENTS, *BALANCES):
            message = _("Payouts: no column says what was staked on which bet.")
            log.note("left_over", advice(message, "--column bet_banker=" + _("NAME")))
        found, counted = draws.Judgement(), False
        people, rows = [layout.columns(kind)[:1] for kind in KINDS], tuple[Row, ...]()
        is_named = any(people)
        for record in last_states(records, log) if layout.repeats else records:
            if isinstance(record, NewShoe):
                shoes.shuffle(record.name)
                repeats.forget()
                continue
            if is_new := not (repeats.possible and repeats.continues(record)):
                shoes.coups += 1
                if rows:
                    self.fortunes.add(rows)
                    rows = ()
                deal = deal_of(*record.hands)
                found, counted = judgements[deal, record.stated], False
                found.met += 1
                if is_rich or found.faults or not deal:
                    found = self._look_closer(record, deal, found)
                shoes.add(record, found.winner)
            else:
                log.note("reading", _("Another row about the coup above."), record.place)
            account, net = _NO_MONEY, None
            if payouts.reader.present and record.row:
                # Beside a cell that could not be read, a winner as stated is too weak to settle on.
                known = None if record.problem and not record.hands[0] else found.known
                account = payouts.account(record, known)
                checked, net = account.checked, account.net
                names = (
                    tuple([record.row[at[0]] if at else "" for at in people]) if is_named else ()
                )
                rows += ((names, account),) if len(rows) < LONGEST_SHOE else ()
                for use, paid in account.wrong:
                    log.fault(
                        shoes.coups, record.place, payouts.fault(record, known, account, use, paid)
                    )
                for reason in account.unchecked:
                    log.note("unchecked", reason, record.place)
                for balance in balances:
                    checked |= balance.check(Step(shoes.coups, record, known, account))
                    net = balance.step if net is None and not balance.lags else net
                if checked and not counted:
                    counted = True
                    self._paid += 1
            if problem := record.problem or account.problem:
                cause = N_("A row, or part of one, cannot be read.")
                log.fault(shoes.coups, record.place, Fault("unreadable", cause, problem.__str__))
            yield record, found, account, net, is_new
        judgements.clear()
        self.fortunes.add(rows)

    def finish(self) -> list[Pattern]:
        """Count what was checked, and group the faults by cause."""
        self.shoes.close_all()
        log, deals, faults = self._log, Counter[Deal](), Counter[str]()
        log.checked.update(payout=self._paid, duplicate=self.shoes.numbered)
        for (deal, kinds), count in self._cases.items():
            log.checked.update(dict.fromkeys(kinds, count))
            deals.update({deal: count} if deal else {})
        wrong = {deal: log.causes["draw", deal] for deal in deals if ("draw", deal) in log.causes}
        patterns = list(draw_patterns(wrong, deals))
        for (kind, cause), met in log.causes.items():
            faults[kind] += met.count
            patterns += [pattern_of(kind, _(cause), met)] if isinstance(cause, str) else []
        # Many faults of one kind more often come from the options than from the table.
        if max(faults["payout"], faults["shoe"]) >= _MANY:
            message = _(
                "The decks, pays and rounding are those of the table {name}. The file may be "
                "from another."
            )
            log.note(
                "mention",
                advice(message.format(name=quoted(self._bets.table.title)), "--table " + _("NAME")),
            )
        if max(faults["duplicate"], faults["shoe"]) >= _MANY:
            message = _("Several shoes may have been read as one. A column may tell them apart.")
            log.note("mention", advice(message, "--column table=" + _("NAME")))
        return sorted(patterns, key=lambda pattern: -pattern.count)
