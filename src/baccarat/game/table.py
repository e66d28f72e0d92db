"""A table's fixed rules, and settling bets under them.

The *main bets* are Player, Banker and Tie, and all others are *side bets*. Together they are the
table's *layout*. A bet's name at a table may differ from its own: at the EZ table, "banker" is the
bet "banker-ez".
"""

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
LONGEST_VALUE_BURN = 11  # A shown ten burns ten more cards, which makes eleven.


def main_bet_words() -> dict[str, str]:
    """Map each word that people may type for a main bet, in any language, to its name."""
    names = (N_("player"), N_("banker"), N_("tie"))
    return {word: name for name in names for word in typed_words(name)}


class EndingRule(NamedTuple):
    """When a shoe ends, as numbers that the simulator can use without branching.

    The last coup is the first one at whose start, or end, `past` cards have been dealt from behind
    the cut card.
    """

    at_end: int  # 1 to count the cards when the coup ends, and 0 when it starts.
    past: int
    least_behind: int  # With fewer cards behind the cut card, the shoe could run out mid-coup.


ENDINGS = {
    "standard": EndingRule(0, 0, 11),
    "one-more": EndingRule(0, 1, 12),
    "last": EndingRule(1, 1, 6),
}


@dataclass(frozen=True, slots=True)
class Settlement:
    """The result of one stake on one coup. `line` is None if no payline applied."""

    name: str  # The bet's name at the table, which may differ from `bet.name`.
    bet: Bet
    stake: Decimal
    status: Literal["win", "push", "lose"]
    net: Decimal
    line: Payline | None
    # The coup is kept so that a loss can be explained.
    _coup: Coup | None = field(default=None, repr=False, compare=False)

    def to_dict(self) -> Json:
        """Return one entry of the `bets` that `baccarat deal --json` prints."""
        from baccarat.game.output import methods  # Its docstring says why this import is late.

        return methods.settlement_to_dict(self)

    def to_rows(self) -> Rows:
        return [{"bet": self.name, "stake": self.stake, "status": self.status, "net": self.net}]

    def __repr__(self) -> str:
        return f"<Settlement of {self.stake} on {self.name}: {self.status}, net {self.net}>"

    def _repr_html_(self) -> str:
        from baccarat.game.output.notebook import settlement_html

        return settlement_html(self)


@dataclass(frozen=True, slots=True)
class Table:
    """A table's shoe, limits, rounding and bets. Create one with `load_table`."""

    name: str
    decks: int
    burn: int | Literal["value"]
    cut_card: int  # The number of cards behind the cut card.
    ending: str
    minimum: Decimal
    maximum: Decimal
    rounding: Rounding
    _bets: tuple[tuple[str, Bet], ...]
    _limits: tuple[tuple[str, tuple[Decimal, Decimal]], ...] = ()

    @property
    def bets(self) -> Mapping[str, Bet]:
        """Return the bets on the layout: "player", "banker", "tie", then the side bets."""
        return dict(self._bets)

    @property
    def title(self) -> str:
        """Return the name that is shown to people, in the current language."""
        titles = {"standard": _("Standard"), "no-commission": _("No commission")}
        return (titles | {"ez": "EZ", "tiger": _("Tiger")}).get(self.name, self.name)

    def settle(self, coup: Coup, bet: BetSource, stake: Amount) -> Settlement:
        """Settle any bet, on the layout or not, with this table's limits and rounding."""
        name, found = named_bet(bet, self)
        return settle_unchecked(self, name, found, check_stake(self, stake, name), coup)

    def limits(self, bet: str) -> tuple[Decimal, Decimal]:
        """Return the minimum and maximum stake, given the bet's name at this table or its own."""
        own = (limits for name, limits in self._limits if bet in (name, self.bets[name].name))
        return next(own, (self.minimum, self.maximum))

    def to_dict(self) -> Json:
        """Return what `baccarat rules --json` prints."""
        from baccarat.game.output import methods  # Its docstring says why this import is late.

        return methods.table_to_dict(self)

    def to_rows(self) -> Rows:
        """Return one row for each payline of each bet."""
        return [
            {"bet": name, "when": line["description"], "pays": float(Fraction(line["pays"]))}
            for name, lines in self.to_dict()["pays"].items()
            for line in lines
        ]

    def __repr__(self) -> str:
        return f"<Table {self.name}>"

    def _repr_html_(self) -> str:
        from baccarat.game.output.notebook import table_html

        return table_html(self)


def check_stake(table: Table, stake: Amount, bet: str) -> Decimal:
    """Parse a stake, and raise an error if it is outside the table's limits for `bet`."""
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
    """Return the stake nearest to `stake` that the table's limits allow."""
    minimum, maximum = table.limits(bet)
    return min(max(stake, minimum), maximum)


def status_of(pays: Fraction) -> Literal["win", "push", "lose"]:
    return "win" if pays > 0 else "lose" if pays else "push"


def nets_in_cents(table: Table, bet: Bet, stake: int) -> list[int]:
    """Return the net result of `stake` cents, for each index that `deciding_line` can return."""
    terms = (payout_terms(line.pays, line.commission, table.rounding) for line in bet.lines)
    return [*(win_in_cents(stake, *term) for term in terms), -stake]


def settle_unchecked(table: Table, name: str, bet: Bet, stake: Decimal, coup: Coup) -> Settlement:
    """Settle a stake without checking it against the table's limits."""
    index, cents = deciding_line(bet, facts_of(coup)), to_cents(stake)
    if index == len(bet.lines):
        return Settlement(name, bet, stake, "lose", from_cents(-cents), None, coup)
    line = bet.lines[index]
    net = win_in_cents(cents, *payout_terms(line.pays, line.commission, table.rounding))
    return Settlement(name, bet, stake, status_of(line.pays), from_cents(net), line, coup)


def is_last_coup(ending: EndingRule, cut: int, start: int, length: int) -> bool:
    """Return whether the coup of `length` cards from position `start` ends the shoe.

    `cut` is the position of the first card behind the cut card. This has no branches, so that the
    simulator can compile this same function for many shoes at once.
    """
    return start + length * ending.at_end >= cut + ending.past


def cards_burned(table: Table, first_value: int) -> int:
    """Return how many cards leave the shoe before the first coup, including one that is shown."""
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
    """Return a bet's name at this table, and the bet.

    The table's own bets are looked up before the catalogue, so "banker" is this table's Banker bet.
    """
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
    """Return the limits of single bets as they are written in a table file."""
    return {
        name: {"minimum": str(low), "maximum": str(high)} for name, (low, high) in table._limits
    }
