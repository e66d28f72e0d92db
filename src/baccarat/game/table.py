"""A table's fixed rules, and settling bets under them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, BetSource, Payline, deciding_line
from baccarat.game.coup import Coup, facts_of
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import locate
from baccarat.game.money import (
    Amount,
    Rounding,
    from_cents,
    parse_amount,
    payout_terms,
    to_cents,
    win_in_cents,
)
from baccarat.i18n import N_, _, money, quoted, typed_words
from baccarat.presentation.data import Json, Rows

MAIN_BETS = ("player", "banker", "tie")
LONGEST_VALUE_BURN = 11


def main_bet_words() -> dict[str, str]:
    """What the main bets may be called, in any language."""
    names = (N_("player"), N_("banker"), N_("tie"))
    return {word: name for name in names for word in typed_words(name)}


class EndingRule(NamedTuple):
    """The last coup is the first to start, or end, with `past` cards from behind the cut dealt."""

    at_end: int  # 1 to look when the coup ends, 0 when it starts.
    past: int
    least_behind: int  # The fewest cards behind the cut card that can never run out mid-coup.


ENDINGS = {
    "standard": EndingRule(0, 0, 11),
    "one-more": EndingRule(0, 1, 12),
    "last": EndingRule(1, 1, 6),
}


@dataclass(frozen=True, slots=True)
class Settlement:
    name: str  # As the bet was placed: "banker" also where the table's Banker bet is another.
    bet: Bet
    stake: Decimal
    status: Literal["win", "push", "lose"]
    net: Decimal
    line: Payline | None
    _coup: Coup | None = field(default=None, repr=False, compare=False)  # To say why it lost.

    def to_dict(self) -> Json:
        from baccarat.game.output import methods  # Its docstring says why this import is late.

        return methods.settlement_to_dict(self)

    def to_rows(self) -> Rows:
        return [{"bet": self.name, "stake": self.stake, "status": self.status, "net": self.net}]


@dataclass(frozen=True, slots=True)
class Table:
    """Made by `load_table`."""

    name: str
    decks: int
    burn: int | Literal["value"]
    cut_card: int  # How many cards lie behind it.
    ending: str
    minimum: Decimal
    maximum: Decimal
    rounding: Rounding
    _bets: tuple[tuple[str, Bet], ...]
    _limits: tuple[tuple[str, tuple[Decimal, Decimal]], ...] = ()

    @property
    def bets(self) -> Mapping[str, Bet]:
        """The bets on the layout: "player", "banker", "tie", then the side bets."""
        return dict(self._bets)

    @property
    def title(self) -> str:
        """The name for people, in the current language."""
        titles = {"standard": _("Standard"), "no-commission": _("No commission")}
        return (titles | {"ez": "EZ", "tiger": _("Tiger")}).get(self.name, self.name)

    def settle(self, coup: Coup, bet: BetSource, stake: Amount) -> Settlement:
        """Settle any bet, on the layout or not, with this table's limits and rounding."""
        name, found = named_bet(bet, self)
        return settle_unchecked(self, name, found, check_stake(self, stake, name), coup)

    def limits(self, bet: str) -> tuple[Decimal, Decimal]:
        """The least and the most stake on a bet, by its name on the layout or its own."""
        own = (ends for name, ends in self._limits if bet in (name, self.bets[name].name))
        return next(own, (self.minimum, self.maximum))

    def to_dict(self) -> Json:
        """What `baccarat rules --json` prints."""
        from baccarat.game.output import methods  # Its docstring says why this import is late.

        return methods.table_to_dict(self)

    def to_rows(self) -> Rows:
        """A row a payline."""
        return [
            {"bet": name, "when": line["description"], "pays": float(Fraction(line["pays"]))}
            for name, lines in self.to_dict()["pays"].items()
            for line in lines
        ]

    def __repr__(self) -> str:
        return f"<Table {self.name}>"


def check_stake(table: Table, stake: Amount, bet: str) -> Decimal:
    amount, (minimum, maximum) = parse_amount(stake), table.limits(bet)
    if not minimum <= amount <= maximum:
        message = _(
            "A stake of {stake} is outside the table's limits, {minimum} to {maximum}.",
            stake=money(amount),
            minimum=money(minimum),
            maximum=money(maximum),
        )
        raise BaccaratError(message, stake)
    return amount


def clamp_stake(table: Table, stake: Decimal, bet: str) -> Decimal:
    """The nearest that the limits allow."""
    minimum, maximum = table.limits(bet)
    return min(max(stake, minimum), maximum)


def status_of(pays: Fraction) -> Literal["win", "push", "lose"]:
    return "win" if pays > 0 else "lose" if pays else "push"


def nets_in_cents(table: Table, bet: Bet, stake: int) -> list[int]:
    """At each index that `deciding_line` can give."""
    terms = (payout_terms(line.pays, line.commission, table.rounding) for line in bet.lines)
    return [*(win_in_cents(stake, *term) for term in terms), -stake]


def settle_unchecked(table: Table, name: str, bet: Bet, stake: Decimal, coup: Coup) -> Settlement:
    """Settle a stake without asking whether the table would have taken it."""
    index, cents = deciding_line(bet, facts_of(coup)), to_cents(stake)
    if index == len(bet.lines):
        return Settlement(name, bet, stake, "lose", from_cents(-cents), None, coup)
    line = bet.lines[index]
    net = win_in_cents(cents, *payout_terms(line.pays, line.commission, table.rounding))
    return Settlement(name, bet, stake, status_of(line.pays), from_cents(net), line, coup)


def is_last_coup(ending: EndingRule, cut: int, start: int, length: int) -> bool:
    """Whether the coup of `length` cards from position `start` ends the shoe.

    `cut` is the position of the first card behind the cut card. There is no branch here, so the
    simulator compiles this same function for many shoes at once.
    """
    return start + length * ending.at_end >= cut + ending.past


def cards_burned(table: Table, first_value: int) -> int:
    """How many cards leave the shoe before the first coup, a shown one included."""
    return 1 + (first_value or 10) if table.burn == "value" else table.burn


def check_shoe(table: Table) -> None:
    """Refuse a table whose shoe could run out mid-coup."""
    least = ENDINGS[table.ending].least_behind
    most = 52 * table.decks - (LONGEST_VALUE_BURN if table.burn == "value" else table.burn)
    if not least <= table.cut_card <= most:
        message = _(
            "With cut_card = {cut} the shoe could run out. With this burn and the ending "
            "{ending}, {least} to {most} cards may lie behind the cut card.",
            cut=table.cut_card,
            ending=quoted(table.ending),
            least=least,
            most=most,
        )
        raise BaccaratError(message, table.cut_card)


def named_bet(source: BetSource, table: Table) -> tuple[str, Bet]:
    """A bet and the name it goes by. The table's own bets come first, so "banker" is its Banker."""
    if isinstance(source, str):
        bets = table.bets
        folded = source.strip().lower()
        for name in (source, main_bet_words().get(folded, folded)):
            if name in bets:
                return name, bets[name]
        source = locate(source, "bets", table_bets=bets)
    bet = load_bet(source)
    return bet.name, bet


def limits_document(table: Table) -> dict[str, dict[str, str]]:
    return {
        name: {"minimum": str(low), "maximum": str(high)} for name, (low, high) in table._limits
    }
