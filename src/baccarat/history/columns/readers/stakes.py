"""Read the stakes and other amounts of a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import repeat

from baccarat.game.money import LARGEST_AMOUNT
from baccarat.game.multipliers import Drawn
from baccarat.game.table import LARGEST_MULTIPLIED_PAY
from baccarat.history.cells.cache import CACHE_SIZE, BoundedCache
from baccarat.history.cells.numbers import MICROS, MICROS_A_CENT, read_amount
from baccarat.history.cells.words import NO_BET, code_word, is_blank, tidy
from baccarat.history.columns.layout import ColumnLayout
from baccarat.history.columns.readers.results import cells_at
from baccarat.history.findings import unreadable, with_option
from baccarat.history.rules.bet_names import BetNames
from baccarat.history.rules.coup_facts import CoupFacts, Hands
from baccarat.history.rules.settling import (
    NOT_OFFERED,
    AppliedMultipliers,
    PaylineFinder,
    Paylines,
    SettledStake,
    Settler,
    payline_finder,
    settler_of,
)
from baccarat.i18n import _, quoted

_MOST_MICROS = int(LARGEST_AMOUNT) * LARGEST_MULTIPLIED_PAY * MICROS


@dataclass(frozen=True, slots=True, eq=False)
class Stakes:
    """The stakes of a row. Rows with the same cells share one instance."""

    wagers: tuple[tuple[Settler, int], ...]  # Each bet's settler, with the stake in cents.
    # A message for the user, if the row also has a stake that cannot be settled.
    unchecked: str | None
    lines: PaylineFinder
    is_multiplied: bool  # Whether the paylines alone are not enough to settle the stakes.

    def multipliers(
        self, lines: Paylines, hands: Hands, known: CoupFacts, drawn: Drawn | None
    ) -> AppliedMultipliers:
        """Return the multiplier of each wager."""
        wagers = zip(self.wagers, lines, strict=True)
        return tuple([one.multiplier(line, hands, known, drawn) for (one, _stake), line in wagers])

    def settled(self, lines: Paylines, multipliers: AppliedMultipliers) -> list[SettledStake]:
        """Settle each wager whose payline and multiplier are known.

        `multipliers` may be empty if no wager is multiplied.
        """
        each = zip(self.wagers, lines, multipliers or repeat(1), strict=False)
        return [
            settler.settle(stake, line, multiplier)
            for (settler, stake), line, multiplier in each
            if line is not None and line != NOT_OFFERED and multiplier is not None
        ]


class StakeReader:
    """Reads stakes. `read(cells(row))` returns a row's `Stakes`, and is cached."""

    def __init__(self, layout: ColumnLayout, bets: BetNames) -> None:
        self._grid, self._bets, self._decimal_mark = layout.grid, bets, layout.decimal_mark
        self._codes, chosen = layout.codes, layout.columns("bet")[:1]
        self._uses = layout.uses_of("stake_on") + layout.uses_of("stake")[: len(chosen)]
        self._settler_of = cache(partial(settler_of, table=bets.table))
        self.has_columns = bool(self._uses)
        self.columns = [use.columns[0] for use in self._uses] + chosen
        self.cells = cells_at(self.columns)
        self.read = BoundedCache(self._read, CACHE_SIZE // 4).__getitem__

    def amount(self, text: str, column: int) -> int | None:
        """Parse an amount into millionths. Return None for an empty cell, or raise `Unreadable`."""
        amount = read_amount(text, self._decimal_mark)
        if amount is None and is_blank(text):
            return None
        if amount is None or abs(amount) > _MOST_MICROS:
            raise unreadable(text, self._grid.name(column), _("an amount"))
        return amount

    def _read(self, texts: Sequence[str]) -> Stakes:
        wagers, unchecked = [], None
        for use, text in zip(self._uses, texts, strict=False):
            name, bet = self._grid.name(use.columns[0]), use.bet
            if use.role == "stake":
                name = texts[len(self._uses)]
                bet = self._bets.find(self._codes.get(code_word(name), name))
            if (not bet and tidy(name) in NO_BET) or not (
                micros := self.amount(text, use.columns[0])
            ):
                continue
            if bet is None:
                message = _("Payouts: {name} is not a known bet. Give its file.", name=quoted(name))
                unchecked = with_option(message, "--bet " + _("FILE"))
            elif micros < 0 or micros % MICROS_A_CENT:
                unchecked = _("Payouts: a stake is below zero or finer than a cent.")
            else:
                wagers.append((self._settler_of(bet), micros // MICROS_A_CENT))
        settlers = tuple(settler for settler, _stake in wagers)
        is_multiplied = any(settler.is_multiplied for settler in settlers)
        return Stakes(tuple(wagers), unchecked, payline_finder(settlers), is_multiplied)
