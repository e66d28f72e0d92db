"""Checking what was paid against the stakes, in whole cents."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from baccarat.game.bets import Bet, returns
from baccarat.game.drawing import Side
from baccarat.game.files.bet_format import HIGHEST_PAY
from baccarat.game.files.bets import load_bet
from baccarat.game.money import LARGEST, Rounding, from_cents, payout_terms, win_in_cents
from baccarat.game.outcomes import Start
from baccarat.game.table import Table
from baccarat.history.cells import words as cells
from baccarat.history.cells.words import ANY_TEN, CARDS, MICROS, MICROS_A_CENT, Held
from baccarat.history.columns.hands import Unreadable
from baccarat.history.columns.layout import PAYMENTS, BetNames, Layout
from baccarat.history.findings import Fault
from baccarat.history.formats.grids import Grid, Reading
from baccarat.history.rows.records import Record
from baccarat.history.rules.paylines import line_of_starts, line_without_cards, start_seen_by
from baccarat.i18n import N_, _, money, number, quoted
from baccarat.odds.compiled_bet import compile_bet

# Other houses' versions of a main bet, which a payout that looks wrong may be following.
_VARIANTS = (("banker", "banker-ez", "banker-no-commission"), ("tie", "tie-9"))
_MOST_MICROS = int(LARGEST) * HIGHEST_PAY * MICROS
_NO_BET = ("no bet", "skip", "pass", "sit out", "ei panosta")


Hands: TypeAlias = tuple[Held, Held]


class Unchecked(Exception):
    """Why a row's payout cannot be checked, in words."""


class Known(NamedTuple):
    """What is certain of a coup. `code` is None without cards."""

    winner: Side
    player_total: int | None
    banker_total: int | None
    code: int | None


class _Decider:
    """One bet's payline for a coup."""

    def __init__(self, rounding: Rounding, bet: Bet) -> None:
        self.bet = bet
        self._terms = [payout_terms(line.pays, line.commission, rounding) for line in bet.lines]
        self.by_code = compile_bet(bet).by_code or None
        seen = start_seen_by(bet)
        self._start = cache(lambda first, second: seen(CARDS[first], CARDS[second]))
        self._line: Callable[[Start, Start], int | None]
        self._line = lru_cache(maxsize=4096)(partial(line_of_starts, bet))
        self._without_cards = cache(partial(line_without_cards, bet))

    def wager(self, stake: int) -> "_Wager":
        return _Wager(
            self, stake, (*[win_in_cents(stake, *terms) for terms in self._terms], -stake)
        )

    def line(self, hands: Hands, known: Known) -> int:
        line = None
        if known.code is None:
            line = self._without_cards(*known[:3])
        elif self.by_code:
            line = self.by_code[known.code]
        elif ANY_TEN not in hands[0][:2] + hands[1][:2]:
            line = self._line(self._start(*hands[0][:2]), self._start(*hands[1][:2]))
        if line is None:
            message = _("Payouts: too little of the cards is recorded to settle {bet}.")
            raise Unchecked(message.format(bet=self.bet.title))
        return line


class _Wager(NamedTuple):
    decider: _Decider
    stake: int  # In cents.
    nets: tuple[int, ...]  # In cents, by payline.


class PayoutCheck:
    """Checks one amount a row against the stakes on the bets that it `covers`."""

    def __init__(
        self,
        grid: Grid,
        layout: Layout,
        reading: Reading,
        table: Table,
        bets: BetNames,
        covers: Callable[[Bet | None], bool] = lambda _bet: True,
    ) -> None:
        self._covers = covers
        self._names, self._codes = grid.names, reading.codes
        self._bets = bets
        self._decider = cache(partial(_Decider, table.rounding))
        self._decider_named = lru_cache(maxsize=256)(self._find_decider)
        self._deciders = {
            c: self._decider(bet) if bet else None for c, bet in layout.stakes.items()
        }
        self._variant = cache(lambda name: self._decider(load_bet(name)))
        self._payment = next((role for role in PAYMENTS if role in layout.roles), "net")
        self._paid_at = layout.roles.get(self._payment, [])
        chosen = {"bet", "stake"} <= layout.roles.keys()
        self._staked_at = [*layout.stakes, *([layout.column("stake")] if chosen else [])]
        self._stake_cells = itemgetter(*self._staked_at, layout.column("bet") if chosen else -1, -1)
        self._paid_cells = itemgetter(*self._paid_at, -1, -1)
        self.money_cells = itemgetter(-1, *(self._staked_at + self._paid_at))
        self._wagers = lru_cache(maxsize=4096)(self._read_wagers)
        self._paid = lru_cache(maxsize=4096)(self._read_paid)
        texts = {text for c in self._paid_at + self._staked_at for text in grid.values(c)}
        marks = Counter(map(cells.decimal_mark, texts))
        self._mark = max(".,", key=marks.__getitem__) if marks["."] or marks[","] else ""
        if self._paid_at and marks[""] and not self._mark:
            reading.log.note("reading", _("Amounts like 1,000 and 1.000 are read as a thousand."))

    def _amount(self, text: str, column: int) -> int | None:
        amount = cells.read_amount(text, self._mark)
        if amount is None and cells.is_blank(text):
            return None
        if amount is None or abs(amount) > _MOST_MICROS:
            message = _(
                "{text} in the column {name} cannot be read as {kind}.",
                text=quoted(text),
                name=quoted(self._names[column]),
                kind=_("an amount"),
            )
            raise Unreadable(message)
        return amount

    def _find_decider(self, name: str) -> _Decider | None:
        bet = self._bets.find(self._codes.get(cells.tidy(name), name))
        return self._decider(bet) if bet else None

    def _read_wagers(self, texts: Sequence[str]) -> tuple[_Wager, ...]:
        wagers = []
        for column, text in zip(self._staked_at, texts, strict=False):
            if not text or not (micros := self._amount(text, column)):
                continue
            if column in self._deciders:
                name, decider = self._names[column], self._deciders[column]
            elif cells.is_blank(name := texts[-2]) or cells.tidy(name) in _NO_BET:
                continue
            else:
                decider = self._decider_named(name)
            if not self._covers(decider.bet if decider else None):
                continue
            if decider is None:
                message = _("Payouts: {name} is not a known bet. Give its file with --bet.")
                raise Unchecked(message.format(name=quoted(name)))
            if micros < 0 or micros % MICROS_A_CENT:
                raise Unchecked(_("Payouts: a stake is below zero or finer than a cent."))
            wagers.append(decider.wager(micros // MICROS_A_CENT))
        return tuple(wagers)

    def _read_paid(self, texts: Sequence[str]) -> int | None:
        amounts = [self._amount(text, c) for c, text in zip(self._paid_at, texts, strict=False)]
        stated = [amount for amount in amounts if amount is not None]
        return sum(stated) if stated else None

    def paylines(self, code: int) -> tuple[int, ...] | None:
        """What each stake column's bet does on this outcome, where the outcome alone decides."""
        if len(self._deciders) < len(self._staked_at):
            return None
        return tuple(d.by_code[code] if d and d.by_code else -1 for d in self._deciders.values())

    def on_totals_only(self, row: list[str]) -> bool:
        return all(wager.decider.by_code for wager in self._wagers(self._stake_cells(row)))

    def is_right(self, row: list[str], hands: Hands, known: Known | None) -> bool | None:
        """None if no money was at stake."""
        wagers, paid = self._wagers(self._stake_cells(row)), self._paid(self._paid_cells(row))
        if not wagers and not paid:
            return None
        if paid is None and self._payment == "net":
            raise Unchecked(_("Payouts: there is a stake but no net."))
        if known is None:
            raise Unchecked(_("Payouts: the coup has no right result to settle on."))
        return self._due(hands, known, wagers) * MICROS_A_CENT == (paid or 0)

    def status(self, row: list[str], hands: Hands, known: Known) -> str | None:
        """How the first bet that is staked on ends."""
        for decider, _stake, _nets in self._wagers(self._stake_cells(row)):
            pays = returns(decider.bet)[decider.line(hands, known)]
            return "win" if pays > 0 else "lose" if pays else "push"
        return None

    def fault(self, record: Record, known: Known) -> Fault:
        wagers = self._wagers(self._stake_cells(record.row))
        paid = self._paid(self._paid_cells(record.row)) or 0
        due = self._due((record.player, record.banker), known, wagers)
        cause = self._cause(record, known, wagers, paid, due)
        return Fault("payout", cause, partial(self._tell, record, known, wagers, paid, due))

    def _due(self, hands: Hands, known: Known, wagers: Sequence[_Wager]) -> int:
        due, code, payment = 0, known.code, self._payment
        for decider, stake, nets in wagers:
            by_code = decider.by_code
            net = nets[by_code[code] if by_code and code else decider.line(hands, known)]
            due += (
                net if payment == "net" else net + stake if payment == "returned" else max(net, 0)
            )
        return due

    def _slips(
        self, record: Record, known: Known, wagers: Sequence[_Wager], due: int
    ) -> Iterator[tuple[str, int]]:
        """Usual mistakes, each with the amount in cents that it would lead to."""
        hands = record.player, record.banker
        lines = [wager.decider.line(hands, known) for wager in wagers]
        settled = [
            (w, returns(w.decider.bet)[i], w.nets[i]) for w, i in zip(wagers, lines, strict=True)
        ]
        commission = sum(w.stake - net for w, pays, net in settled if 0.9 < pays < 1)
        yield N_("The commission is not taken."), due + commission
        pushed = sum(w.stake for w, pays, _net in settled if not pays)
        yield N_("A stake that should come back is lost."), due - pushed
        stakes = sum(w.stake for w, pays, _net in settled if pays > 0)
        yield N_("The stake is counted in the win."), due + stakes
        yield N_("The stake is counted in the win."), due + sum(w.stake for w in wagers)
        for index, wager in enumerate(wagers):
            family = next((names for names in _VARIANTS if wager.decider.bet.name in names), ())
            for name in family:
                variant = self._variant(name).wager(wager.stake)
                others = [*wagers[:index], variant, *wagers[index + 1 :]]
                cause = N_("A bet is paid as at another kind of table. Try --table.")
                yield cause, self._due(hands, known, others)
        if record.winner and record.winner is not known.winner:
            cause = N_("The payout follows a wrongly recorded winner.")
            yield cause, self._due(hands, Known(record.winner, None, None, None), wagers)

    def _cause(
        self, record: Record, known: Known, wagers: Sequence[_Wager], paid: int, due: int
    ) -> str:
        if not wagers:
            return N_("Money changes hands without a stake.")
        try:
            for cause, cents in self._slips(record, known, wagers, due):
                if cents * MICROS_A_CENT == paid:
                    return cause
        except Unchecked:
            pass  # A slip that needs more of the cards than the file gives.
        if abs(paid - due * MICROS_A_CENT) < min(MICROS, wagers[0].stake * MICROS_A_CENT // 20):
            return N_("A win is rounded in another way than at this table. Try --table.")
        return N_("A payout does not match the stakes.")

    def _tell(
        self, record: Record, known: Known, wagers: Sequence[_Wager], paid: int, due: int
    ) -> str:
        exact, hands = Decimal(f"{paid}e-6"), (record.player, record.banker)
        sentences = [
            _(
                "The column {name} has {paid}, and it should be {due}.",
                name=quoted(" + ".join(self._names[column] for column in self._paid_at)),
                paid=number(exact) if paid % MICROS_A_CENT else money(exact),
                due=money(from_cents(due)),
            )
        ]
        for decider, stake, nets in wagers:
            line = decider.line(hands, known)
            pays = returns(decider.bet)[line]
            values = {"stake": money(from_cents(stake)), "bet": decider.bet.title}
            if pays > 0:
                message = _("{stake} on {bet} wins {net}, at {pays} to 1.")
                values |= {"net": money(from_cents(nets[line])), "pays": number(pays)}
            elif pays:
                message = _("{stake} on {bet} loses.")
            else:
                message = _("{stake} on {bet} is a push, and the stake comes back.")
            sentences.append(message.format(**values))
        return " ".join(sentences if wagers else [*sentences, _("Nothing was staked.")])


class RunningCheck(PayoutCheck):
    """For a net that is summed from row to row. It must see every row, in order."""

    _before: int | None = None  # In cents; None where the row above does not show it.
    _start = 0

    def _due(self, hands: Hands, known: Known, wagers: Sequence[_Wager]) -> int:
        return self._start + super()._due(hands, known, wagers)

    def check(self, record: Record, known: Known | None, may_restart: bool) -> bool | None:
        row, hands, before = record.row, (record.player, record.banker), self._before
        self._before = None
        paid, staked = self._paid(self._paid_cells(row)), any(self._stake_cells(row))
        if paid is None and not staked:
            self._before = before
            return None
        self._before = None if paid is None else paid // MICROS_A_CENT
        self._start = 0
        if (may_restart or before is None) and self.is_right(row, hands, known):
            return True
        if before is None:
            raise Unchecked(_("Payouts: the running total before this coup is not known."))
        self._start = before
        # A total of 0 is as much a claim as any other, even with nothing staked.
        right = self.is_right(row, hands, known)
        return before == 0 if right is None and known else right
