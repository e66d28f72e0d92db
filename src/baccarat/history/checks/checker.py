"""Check the coups of a history as they are read, and each shoe once it is over.

The checks of rows are chained generators, so a file of any length is read once and is never held in
memory.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from baccarat.game.printed import NOTHING_PRINTED
from baccarat.history.cells.cache import CACHE_SIZE, BoundedCache
from baccarat.history.checks import draws
from baccarat.history.checks.multipliers import check_multipliers
from baccarat.history.checks.other_tables import table_that_explains, table_that_prints
from baccarat.history.checks.patterns import draw_patterns
from baccarat.history.checks.payouts import Payouts, not_offered_fault
from baccarat.history.checks.shoes import check_copies, check_repeats
from baccarat.history.checks.theoretical_win import GROUP_ROLES, LuckTally, StakedRow
from baccarat.history.columns.layout import (
    BALANCES,
    CARD_ROLES,
    FLAGS,
    PAIRS,
    PAYMENTS,
    TOTALS,
    ColumnLayout,
)
from baccarat.history.columns.readers.results import RecordedResult
from baccarat.history.findings import Fault, FaultKind, Log, Pattern, pattern_of, with_option
from baccarat.history.limits import LONGEST_SHOE
from baccarat.history.rows.balances import Balance, PatronBalances
from baccarat.history.rows.money import MoneyReader, RowMoney
from baccarat.history.rows.records import Record
from baccarat.history.rows.repeats import SameCoupDetector
from baccarat.history.rows.shoes import RecordedShoe
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.rules.coup_facts import Deal, deal_of
from baccarat.history.rules.printed_cards import printed_cards
from baccarat.i18n import N_, _, quoted

# The roles on which each kind of fault depends.
CHECKS: dict[FaultKind, tuple[str, ...]] = {
    "draw": CARD_ROLES,
    "total": (*CARD_ROLES, *TOTALS),
    "winner": (*CARD_ROLES, *TOTALS, "winner", "pairs", *FLAGS),
    "multiplier": ("multipliers",),
    "payout": (
        *CARD_ROLES,
        "multipliers",
        "bet",
        "stake",
        "stake_on",
        "status",
        *PAYMENTS,
        *BALANCES,
    ),
    "shoe": (*CARD_ROLES, "table", "coup"),
    "duplicate": ("table", "coup"),
}
# With this many faults of one kind, a wrong option is a likely cause, and a note says so.
_MANY_FAULTS = 3
# Fewer coups than this could have the same rank in one place by chance.
_FEWEST_TO_SHOW_PRINTED = 5


class Checker:
    """Runs the checks for one file, and reports to its log."""

    def __init__(self, bets: BetNames, log: Log) -> None:
        self._bets, self._log = bets, log
        # How often each deal came, in rows that give two hands and in rows that give shoe order.
        self._deals_as_hands: dict[Deal, int] = defaultdict(int)
        self._deals_in_order: dict[Deal, int] = defaultdict(int)
        # Coups of six cards in shoe order where the chart has Player stand, so that Banker is left
        # with four. They make no deal here, but may under another chart.
        self._too_long_in_order: Counter[Deal] = Counter()
        self.luck_tally = LuckTally(bets.table, log)

    def check_shoe(self, shoe: RecordedShoe) -> None:
        check_repeats(shoe, self._log)
        table = self._bets.table
        if check_copies(shoe, table, self._log) and not any(table.printed):
            coups = [entry.hands for entry in shoe.entries if entry.cards]
            if len(coups) >= _FEWEST_TO_SHOW_PRINTED and (other := table_that_prints(coups)):
                message = _(
                    "Every coup of a shoe has what is printed on the felt at the table {name}. The "
                    "file may be from that table.",
                    name=quoted(other.title),
                )
                self._log.note("mention", with_option(message, f"--table {other.name}"))

    def check_rows(self, layout: ColumnLayout, records: Iterable[Record]) -> None:
        """Check all the records of one grid."""
        log = self._log
        for kind, roles in CHECKS.items():
            inferred = [
                c for u in layout.uses_of(*roles) if u.basis == "inferred" for c in u.columns
            ]
            if inferred:
                message = _("This rests on what was inferred of {names}.")
                log.caveats[kind] = message.format(names=layout.grid.quoted_names(inferred))
        records = self._check_coups(layout, records)
        if layout.uses_of("multipliers"):
            records = check_multipliers(layout, records, log)
        money = MoneyReader(layout, self._bets)
        if money.stakes.has_columns:
            records = self._check_money(layout, money, records)
        elif layout.uses_of(*PAYMENTS, *BALANCES):
            records = self._report_amounts(layout.columns(*PAYMENTS, *BALANCES), records)
        cause = N_("A row, or part of one, cannot be read.")
        for record in records:
            if problem := record.problem:
                fault = Fault("unreadable", cause, problem.__str__)
                log.fault(record.position, record.place, fault)

    def _report_amounts(self, columns: list[int], records: Iterator[Record]) -> Iterator[Record]:
        """Pass the records on, and warn if they have payouts although no column has stakes."""
        for record in records:
            yield record
            if record.row and any(record.row[column].strip() for column in columns):
                message = _("Payouts: no column says what was staked on which bet.")
                self._log.note(
                    "left_over", with_option(message, "--column bet_banker=" + _("NAME"))
                )
                break
        yield from records

    def _check_coups(self, layout: ColumnLayout, records: Iterable[Record]) -> Iterator[Record]:
        """Check draws, totals and winners. The result is cached, as deals and results repeat."""
        in_order, printed = not layout.uses_of("player_cards"), printed_cards(layout.table.printed)
        cache = BoundedCache[tuple[Deal | None, RecordedResult], draws.CoupCheck](
            lambda key: draws.check_coup(*key, layout.table.chart, in_order), CACHE_SIZE
        )
        needs_cards = bool(printed or layout.uses_of(*PAIRS, "pairs") or layout.card_groups()[1:])
        check_of = cache.__getitem__
        deals = self._deals_in_order if in_order else self._deals_as_hands
        checked = defaultdict[tuple[FaultKind, ...], int](int)
        for record in records:
            if record.is_new and ((deal := record.deal) or not record.hands[0]):
                if deal:
                    deals[deal] += 1
                found = check_of(
                    (record.known.typical_deal if record.known else deal, record.stated)
                )
                checked[found.checked] += 1
                if found.faults or needs_cards:
                    for fault in draws.faults_of(record, found, printed):
                        self._log.fault(record.position, record.place, fault)
            elif record.is_new:
                self._log.checked["draw"] += 1
                self._log.fault(record.position, record.place, draws.size_fault(record))
                player, banker = record.hands
                if (
                    in_order
                    and len(banker) == 4
                    and (six := deal_of(player + banker[2:3], banker[:2] + banker[3:]))
                ):
                    self._too_long_in_order[six] += 1
            yield record
        for kinds, coups in checked.items():
            self._log.checked.update(dict.fromkeys(kinds, coups))

    def _count_luck(self, counted: list[RowMoney]) -> None:
        """Add the counted rows to the luck tally, and reset their counts.

        This is the fast path for files that have one row for each coup and name no people or
        tables.
        """
        for row_money in counted:
            self.luck_tally.add((((), row_money),), row_money.row_count)
            row_money.row_count = 0
        counted.clear()

    def _group_for_luck(
        self, layout: ColumnLayout, money: MoneyReader, records: Iterable[Record]
    ) -> Iterator[Record]:
        """Pass the records on, and add each coup's rows to the luck tally together.

        This is for files that name people or tables, or in which a coup can take several rows.
        """
        people, rows = [layout.columns(kind)[:1] for kind in GROUP_ROLES], tuple[StakedRow, ...]()
        for record in records:
            if record.is_new and rows:
                self.luck_tally.add(rows)
                rows = ()
            if record.row and len(rows) < LONGEST_SHOE:
                names = tuple([record.row[at[0]] if at else "" for at in people])
                rows += ((names, money.read(record)),)
            yield record
        self.luck_tally.add(rows)

    def _check_money(
        self, layout: ColumnLayout, money: MoneyReader, records: Iterable[Record]
    ) -> Iterator[Record]:
        """Check payouts and balances. Each distinct `RowMoney` is compared with the rules once."""
        log, payouts = self._log, Payouts(layout)
        start = partial(Balance, stakes=money.stakes, newest_first=layout.newest_first, log=log)
        balances: list[Balance | PatronBalances] = [
            start(use) if use.per_patron is None else PatronBalances(use, use.per_patron, start)
            for use in layout.uses_of(*BALANCES)
        ]
        if grouped := bool(layout.columns(*GROUP_ROLES) or SameCoupDetector(layout).may_repeat):
            records = self._group_for_luck(layout, money, records)
        # A coup may take several rows, and `last_checked` keeps it from being counted twice.
        counted, last_checked, coups_checked = list[RowMoney](), 0, 0
        for record in records:
            if record.row:
                row_money = money.read(record)
                if not row_money.cached_result:
                    row_money.cached_result = payouts.compare(row_money)
                checked, wrong, notes = row_money.cached_result
                if not grouped:
                    row_money.row_count += 1
                    if row_money.row_count == 1:
                        counted.append(row_money)
                        if len(counted) > CACHE_SIZE:
                            self._count_luck(counted)
                if wrong or notes or row_money.not_offered:
                    for bet in row_money.not_offered:
                        log.fault(record.position, record.place, not_offered_fault(record, bet))
                    for use, paid in wrong:
                        fault = payouts.fault(record, row_money, use, paid)
                        log.fault(record.position, record.place, fault)
                    for topic, message in notes:
                        log.note(topic, message, record.place)
                for balance in balances:
                    if step := balance.step(record, row_money):
                        coup, coup_money, net, before = step
                        is_wrong = net != coup_money.due
                        checked = checked or is_wrong or bool(coup_money.lines)
                        # If the row's own amount is wrong, that is already a fault, so the wrong
                        # balance that results is not reported too.
                        if is_wrong and not coup_money.cached_result.wrong:
                            fault = payouts.fault(coup, coup_money, balance.use, net, before)
                            log.fault(coup.position, coup.place, fault)
                if checked and record.position != last_checked:
                    last_checked, coups_checked = record.position, coups_checked + 1
                if row_money.problem:
                    record.problem = record.problem or row_money.problem
            yield record
        self._count_luck(counted)
        log.checked["payout"] += coups_checked

    def _suggest_chart(self, draw_faults: int, wrong_decisions: int) -> None:
        """Name a built-in table at which the file would have none of its faults in the draws."""
        log, printed = self._log, self._bets.table.printed
        explained = wrong_decisions + self._too_long_in_order.total()
        lacking = log.causes.get(("draw", draws.WRONG_PRINTED_CARD))
        # A printed card that most coups lack was not on the felt. One that a few lack is a mistake.
        if lacking and 2 * lacking.count > log.checked["draw"]:
            explained, printed = explained + lacking.count, NOTHING_PRINTED
        if not draw_faults or explained < draw_faults:
            return
        in_order = [*self._deals_in_order, *self._too_long_in_order]
        if table := table_that_explains(self._deals_as_hands, in_order, printed):
            message = _(
                "Every draw in the file follows the rules of the table {name}. The file may be "
                "from that table.",
                name=quoted(table.title),
            )
            log.note("mention", with_option(message, f"--table {table.name}"))

    def patterns(self) -> list[Pattern]:
        """Return the faults grouped by cause, commonest first, and note any options to try."""
        log, faults = self._log, Counter[str]()
        deals = Counter(self._deals_as_hands) + Counter(self._deals_in_order)
        wrong = {deal: log.causes["draw", deal] for deal in deals if ("draw", deal) in log.causes}
        patterns = list(draw_patterns(wrong, deals, self._bets.table.chart))
        for (kind, cause), occurrences in log.causes.items():
            faults[kind] += occurrences.count
            patterns += [pattern_of(kind, _(cause), occurrences)] if isinstance(cause, str) else []
        self._suggest_chart(faults["draw"], sum(one.count for one in wrong.values()))
        # Many faults of one kind more often mean a wrong option than mistakes in the play.
        if max(faults["payout"], faults["multiplier"], faults["shoe"]) >= _MANY_FAULTS:
            message = _(
                "The decks, pays and rounding are those of the table {name}. The file may be "
                "from another."
            )
            log.note(
                "mention",
                with_option(
                    message.format(name=quoted(self._bets.table.title)), "--table " + _("NAME")
                ),
            )
        if max(faults["duplicate"], faults["shoe"]) >= _MANY_FAULTS:
            message = _("Several shoes may have been read as one. A column may tell them apart.")
            log.note("mention", with_option(message, "--column table=" + _("NAME")))
        return sorted(patterns, key=lambda pattern: -pattern.count)
