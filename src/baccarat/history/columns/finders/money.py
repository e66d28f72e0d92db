"""Stakes and amounts. A winner and a stake give a payout, so each shows where the others are."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, permutations, product

from baccarat.game.bets import Bet
from baccarat.game.table import MAIN_BETS
from baccarat.history.cells.names import name_words, senses
from baccarat.history.cells.numbers import MICROS_A_CENT, decimal_mark, read_amount
from baccarat.history.cells.words import code_word, read_flag, read_status
from baccarat.history.columns.evidence import Fit, fit
from baccarat.history.columns.layout import BALANCES, PAYMENTS, Layout, Use
from baccarat.history.columns.readers.stakes import StakeReader
from baccarat.history.columns.readers.statements import StatementReader
from baccarat.history.columns.worksheet import MOST_TRIED, Worksheet
from baccarat.history.findings import Unreadable
from baccarat.history.rules.bet_names import STAKE_ON
from baccarat.history.rules.settling import Settled
from baccarat.i18n import _

_ABOUT_BETS = {"time", "timestamp", "date", "limit", "max", "min", "odds", "unit", "level", "next"}
_MONEY = ("stake", "net", "paid", *BALANCES)
_NEAR = 16  # An amount within this part of the stake of the right one differs by a commission.
_SEARCHED_ROWS = 80
_USUAL_PAYS = (-100, 95, 195, 200)  # Hundredths of a stake.


class _Money:
    def __init__(self, work: Worksheet) -> None:
        self.work, self.layout, read = work, work.layout, partial(read_amount, usual_mark=work.mark)
        # With no name to say otherwise, a column of ones and zeros holds marks.
        numeric = [
            c
            for c, name in enumerate(work.grid.names)
            if work.mostly(c, read, 0.7)
            and (senses(name) - {"?"} or not work.mostly(c, read_flag, 1))
        ]
        self.amounts = {c: list(map(read, work.cells[c])) for c in numeric}

    def free(self) -> list[int]:
        found = [c for c in self.work.free() if c in self.amounts]
        return sorted(found, key=lambda c: not set(_MONEY) & set(self.work.roles(c)))

    def settled(
        self, staking: Sequence[Use], rows: int | None = None
    ) -> list[list[Settled] | None]:
        """Each row's stakes and how they end, or None where that cannot be told."""
        work, found = self.work, []
        layout = Layout(work.grid, self.layout.codes, [*self.layout.uses, *staking], work.mark)
        reader = StakeReader(layout, work.bets)
        for row, hands, known in zip(work.grid.sample[:rows], work.hands, work.coups, strict=False):
            ends = None
            with suppress(Unreadable):
                stakes = reader.read(reader.cells(row))
                if known and not (known.wrong or stakes.unchecked):
                    ends = stakes.settled(stakes.lines(hands, known))
                    ends = ends if len(ends) == len(stakes.wagers) else None
            found.append(ends)
        return found

    def fit(
        self,
        use: Use,
        settled: Sequence[list[Settled] | None],
        sign: int = 1,
        *,
        exactly: bool = False,
    ) -> Fit:
        """Another commission or rounding still agrees: that is a fault, and no other reading."""
        values = self.amounts.get(use.columns[0], [None] * len(settled))[: len(settled)]
        if use.role in BALANCES:
            steps = [None if a is None or b is None else b - a for a, b in pairwise(values)]
            lags = (use.role == "balance_before") != self.layout.newest_first
            values, sign = (
                [*steps, None] if lags else [None, *steps],
                1 - 2 * self.layout.newest_first,
            )
        stated, right = [], []
        for value, ends in zip(values, settled, strict=False):
            own = [end for end in ends or () if use.bet in (None, end.bet)]
            if ends is not None and value is not None and (own or value):
                due = sum(end.paid(use.role) for end in own) * MICROS_A_CENT
                near = abs(sign * value - due) * _NEAR <= sum(e.stake for e in own) * MICROS_A_CENT
                stated.append(due if near and not exactly else sign * value)
                right.append(due)
        return fit(stated, right)

    def is_stake_on(self, column: int) -> bool:
        """An unknown bet counts too, or its wins would look like wrong payouts."""
        name = self.work.grid.names[column]
        meant, numeric = senses(name), column in self.amounts or not self.work.values[column]
        about = _ABOUT_BETS.intersection(name_words(name)) or meant & {
            "net",
            "paid",
            "win",
            "balance",
        }
        unknown = ("?" in meant or name.startswith(STAKE_ON)) and not (
            about or self.work.roles(column)
        )
        return "bet" in meant and numeric and bool(self.work.bets.find(name) or unknown)

    def stakings(self) -> Iterator[list[Use]]:
        """The ways that the stakes could be recorded, the best named first."""
        work, layout = self.work, self.layout
        codes = {
            w: side for use in layout.of("winner") for w, side in (use.codes or {}).items()
        } | {**layout.codes}
        sides = [
            c
            for c in work.free()
            if work.mostly(
                c,
                lambda t: work.bets.find(codes.get(code_word(t), t)),
                0.1 if "bet" in work.roles(c) else 0.5,
            )
        ]
        sides.sort(
            key=lambda c: ("bet" not in work.roles(c), "bet" not in senses(work.grid.names[c]))
        )
        stakes = [c for c in self.free() if all((a or 0) >= 0 for a in self.amounts[c])]
        stakes.sort(key=lambda c: ("stake" not in work.roles(c), not work.plain(c, "stake")))
        bets = (
            [[]]
            if layout.of("bet")
            else [[Use("bet", (c,), work.basis(c, "bet"))] for c in sides[:3]]
        )
        amounts = (
            [[]]
            if layout.of("stake")
            else [[Use("stake", (c,), work.basis(c, "stake"))] for c in stakes[:MOST_TRIED]]
        )
        yield from (
            bet + stake
            for bet, stake in product(bets, amounts)
            if not (bet and stake and bet[0].columns == stake[0].columns)
        )
        for column, name in product(stakes[:MOST_TRIED] if not sides else (), MAIN_BETS[:2]):
            yield [Use("stake_on", (column,), "inferred", work.bets.find(name))]

    def find_stakes(self) -> None:
        work, layout = self.work, self.layout
        for column in filter(self.is_stake_on, work.free()):
            work.take(Use("stake_on", (column,), bet=work.bets.find(work.grid.names[column])))
        if any(use.bet for use in layout.of("stake_on")) and not layout.of("bet", "stake"):
            return
        named, proven = [], []
        for staking in self.stakings():
            settled, used = self.settled(staking, _SEARCHED_ROWS), [u.columns[0] for u in staking]
            others = [
                c
                for c in self.free()[:MOST_TRIED] + layout.columns(*PAYMENTS, *BALANCES)
                if c not in used
            ]
            fits = [
                self.fit(Use(role, (c,)), settled)
                for c in others
                for role in (*PAYMENTS, *BALANCES[:2])
            ]
            if weight := max((found.weight for found in fits if found.proven), default=0):
                proven.append((weight, staking))
            if all(use.basis == "named" for use in staking):
                named.append(staking)
        # Among named columns the payouts may choose, but they never overrule the names.
        choices = [pair for pair in proven if pair[1] in named or not named]
        work.take(
            *(max(choices, key=lambda pair: pair[0])[1] if choices else next(iter(named), []))
        )

    def readings(self, column: int) -> Iterator[Use]:
        work, name = self.work, self.work.grid.names[column]
        meant, own = senses(name), work.bets.settled_in(name)
        named = {*work.roles(column), *(("net",) if "net" in meant else ("paid",) if own else ())}
        named |= {*PAYMENTS} if "paid" in named else {"running_net"} if "net" in named else set()
        named |= {"balance_before"} if "balance" in named else set()
        # A lone "Player profit" is the person's, on whatever bet.
        wholes: list[Bet | None] = [] if own and name.startswith("net_") else [None]
        staked = [use.bet for use in self.layout.of("stake_on") if use.bet]
        for bet in [own, *wholes] if own in staked else [*wholes, *([own] if own else staked)]:
            for role in (*PAYMENTS, *(() if bet else BALANCES)):
                yield Use(
                    role,
                    (column,),
                    "named" if role in named and bet in (None, own) else "inferred",
                    bet,
                )

    def find_amount(self, column: int, settled: Sequence[list[Settled] | None]) -> None:
        work, name = self.work, self.work.grid.names[column]
        fits = [(self.fit(use, settled), use) for use in self.readings(column)]
        named = [pair for pair in fits if pair[1].basis == "named"]
        # Beside a small side bet, one bet's net is near the row's. The cents tell them apart.
        likely = [pair for pair in fits if pair[0].likely]
        slips = [self.fit(use, settled, exactly=True).differ for _fit, use in likely]
        closest = [pair for pair, n in zip(likely, slips, strict=True) if n == min(slips)]
        best, use = max(
            closest or fits,
            key=lambda pair: (pair[0].weight + (pair[1].basis == "named")) * pair[0].likely,
        )
        plain = work.plain(column, "net") or ("net" in senses(name) and work.bets.settled_in(name))
        if best.proven and (use.basis == "named" or not plain):
            work.take(use)
        elif plain and (best.proven or self.fit(named[0][1], settled, -1).proven):
            doubt = work.whether(named[0][1])  # It is the stake and the win, or the house's net.
            doubt.answers[:0] = work.whether(use).answers[:1] if best.proven else ()
            raise doubt
        elif named and (plain or "paid" in work.roles(column) or work.bets.settled_in(name)):
            payments = [pair for pair in named if pair[1].role in PAYMENTS]
            best, use = min(payments, key=lambda pair: pair[0].differ)
            if plain or not best.refuted:
                work.take(use)
        elif best.likely and best.differ and best.weight > 0:
            raise work.whether(use)
        elif best.exact and use.basis == "named":
            work.take(use)

    def find_statuses(self, settled: Sequence[list[Settled] | None]) -> None:
        work = self.work
        for column in work.free():
            name = work.grid.names[column]
            own = work.bets.settled_in(name) if "status" in senses(name) else None
            ends = [
                next((end.status for end in row or () if own in (None, end.bet)), None)
                for row in settled
            ]
            said = list(map(read_status, work.cells[column]))
            if "status" in work.roles(column) and work.mostly(column, read_flag, 1):
                flags = zip(map(read_flag, work.cells[column]), ends, strict=True)
                said = [
                    "win" if won else end.replace("win", "lose") if end else None
                    for won, end in flags
                ]
            named, found = bool(own) or "status" in work.roles(column), fit(said, ends)
            if (
                found.proven
                or (named and found.exact)
                or (own and (any(said) or name.startswith("status_")))
            ):
                work.take(Use("status", (column,), "named" if named else "inferred", own))

    def read_as_ledger(self) -> None:
        """With no cards and no winner, the side that was backed and how it ended tell the coup."""
        work, layout = self.work, self.layout
        statuses = layout.columns("status") or work.holding(read_status)
        sides = layout.columns("bet") or [
            c for c in work.proposed("bet") if work.mostly(c, work.bets.find, 0.1)
        ]
        if len(statuses) == 1 == len(sides):
            uses = (
                Use("bet", (sides[0],)),
                Use("status", (statuses[0],), work.basis(statuses[0], "status")),
            )
            work.take(*(use for use in uses if not layout.of(use.role)))
            work.log.note(
                "reading",
                _("The winner follows from the side that was backed and how the bet ended."),
            )
            reader = StatementReader(layout)
            work.coups = [reader.read(reader.cells(row)).known for row in work.grid.sample]

    def unread(self) -> list[int]:
        """Those that are named as money, or often differ from another as a payout from a stake."""
        work, free = self.work, [c for c in self.free() if not self.work.is_tally(c)]
        paid = self.layout.of(*PAYMENTS, *BALANCES)
        wanted = {"net", "paid", *BALANCES} | (set() if paid else {"stake"})
        found = [
            c
            for c in free
            if wanted & set(work.roles(c)) or work.bets.settled_in(work.grid.names[c])
        ]
        among = free[:MOST_TRIED] + self.layout.columns("stake", "stake_on")
        for stake, amount in () if paid else permutations(among, 2):
            both = zip(self.amounts.get(stake, ()), self.amounts.get(amount, ()), strict=False)
            pays = [100 * a / s for s, a in both if s and a]
            if 3 * sum(ratio in _USUAL_PAYS for ratio in pays) > len(pays) > len(
                set(pays)
            ) > 1 and set(pays) - {200} & {*_USUAL_PAYS}:
                found += [column for column in (stake, amount) if column in free]
        return sorted(set(found))


def find_money(work: Worksheet) -> list[int]:
    """Gives the columns that look like money and found no role."""
    money, layout = _Money(work), work.layout
    if not any(work.coups) and not layout.of("winner", "results", "player_cards", "cards"):
        money.read_as_ledger()
    money.find_stakes()
    if StakeReader(layout, work.bets).present:
        settled = money.settled([])
        empty = [
            c
            for c in work.free()
            if c not in money.amounts
            and (work.plain(c, "net") or work.grid.names[c].startswith("net_"))
        ]
        for column in empty + money.free()[: 20 * MOST_TRIED]:
            if not (
                work.is_tally(column)
                and layout.of(*PAYMENTS)
                and not work.bets.settled_in(work.grid.names[column])
            ):
                money.find_amount(column, settled)
        money.find_statuses(settled)
        texts = (
            text for c in layout.columns("stake", "stake_on", *PAYMENTS) for text in work.values[c]
        )
        if not work.mark and "" in map(decimal_mark, texts):
            work.log.note("reading", _("Amounts like 1,000 and 1.000 are read as a thousand."))
    return money.unread()
