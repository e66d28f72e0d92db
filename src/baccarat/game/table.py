"""A table's fixed rules, and settling bets under them.

The *main bets* are Player, Banker and Tie, and all others are *side bets*. Together they are the
table's *layout*. A bet's name at a table may differ from its own: at the EZ table, "banker" is the
bet "banker-ez".
"""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from baccarat.errors import BaccaratError
from baccarat.game.bets import (
    Bet,
    BetSource,
    Payline,
    deciding_line,
    detail_of,
    is_multiplied,
    multiplied_pays,
)
from baccarat.game.cards import Cards
from baccarat.game.coup import Coup, coup_under, facts_of, printed_in
from baccarat.game.drawing import STANDARD_CHART, Chart
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in, locate
from baccarat.game.groups import most_cards_in
from baccarat.game.money import (
    Amount,
    Rounding,
    from_cents,
    parse_amount,
    to_cents,
)
from baccarat.game.multipliers import Drawn, Multipliers
from baccarat.game.printed import NOTHING_PRINTED, Printed
from baccarat.game.settlement import (
    Settlement,
    check_offered,
    multiplier_of,
    net_in_cents,
    status_of,
)
from baccarat.game.support import PLAYABLE, Feature, require_support
from baccarat.i18n import N_, _, money, quoted, typed_words
from baccarat.presentation.data import Json, Rows

MAIN_BETS = ("player", "banker", "tie")
LONGEST_VALUE_BURN = 11  # A shown ten burns ten more cards, which makes eleven.
LARGEST_MULTIPLIED_PAY = 10**9  # Real games reach about a thousandth of this.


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
class Table:
    """A table's chart, shoe, limits, rounding and bets. Create one with `load_table`."""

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
    chart: Chart = STANDARD_CHART
    printed: Printed = NOTHING_PRINTED
    multipliers: Multipliers | None = None

    @property
    def bets(self) -> Mapping[str, Bet]:
        """Return the bets on the layout: "player", "banker", "tie", then the side bets."""
        return dict(self._bets)

    @property
    def title(self) -> str:
        """Return the name that is shown to people, in the current language."""
        titles = {
            "standard": _("Standard"),
            "no-commission": _("No commission"),
            "ez": "EZ",
            "tiger": _("Tiger"),
            "gold": "Gold",
            "7-up": "7 Up",
            "multiplier": _("Multiplier"),
        }
        return titles.get(self.name, self.name)

    def settle(self, coup: Coup, bet: BetSource, stake: Amount) -> Settlement:
        """Settle any bet, on the layout or not, with this table's limits and rounding."""
        name, found = named_bet(bet, self)
        require_support(self.printed, [found], PLAYABLE | {Feature.INSURANCE})
        amount = check_stake(self, stake, name)
        return settle_unchecked(self, name, found, amount, coup_at(self, coup))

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


def coup_at(table: Table, coup: Coup | Cards, drawn: Drawn | None = None) -> Coup:
    """Return a coup under the table's chart and printed cards, with the multipliers `drawn`.

    A `Coup` keeps its own multipliers unless others are given. If it was made under other rules,
    its cards are dealt again, which is an error if the table would not have dealt them all.
    """
    if drawn is not None and table.multipliers is None:
        message = _("The table {table} has no multipliers.", table=quoted(table.name))
        raise BaccaratError(message, drawn)
    if not isinstance(coup, Coup):
        return coup_under(table.chart, coup, table.printed, drawn)
    if drawn is None and coup.chart == table.chart and printed_in(coup) == table.printed:
        return coup
    drawn = coup.multipliers if drawn is None else drawn
    return coup_under(table.chart, coup.cards, table.printed, drawn)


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


def nets_in_cents(table: Table, bet: Bet, stake: int) -> list[int]:
    """Return the unmultiplied net of `stake` cents, for each index that `deciding_line` returns."""
    return [net_in_cents(table.rounding, bet, line, stake) for line in (*bet.lines, None)]


def settle_unchecked(table: Table, name: str, bet: Bet, stake: Decimal, coup: Coup) -> Settlement:
    """Settle a stake without checking it against the table's limits."""
    line = (*bet.lines, None)[deciding_line(bet, facts_of(coup))]
    check_offered(bet, coup)
    net = net_in_cents(table.rounding, bet, line, to_cents(stake), multiplier_of(line, coup))
    status = status_of(line.pays) if line else "lose"
    return Settlement(name, bet, stake, status, from_cents(net), line, coup)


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
        if folded not in built_in("bets"):  # Loading every language is slow, so do it only now.
            folded = main_bet_words().get(folded, folded)
        for name in (source, folded):
            if name in bets:
                return name, bets[name]
        source = locate(source, "bets", table_bets=bets)
    bet = load_bet(source)
    check_bet_fits(table, bet)
    return bet.name, bet


def check_bet_fits(table: Table, bet: Bet) -> None:
    if reason := why_bet_does_not_fit(table, bet):
        raise BaccaratError(reason, bet)


def why_bet_does_not_fit(table: Table, bet: Bet) -> str | None:
    """Return why the bet could not be settled at this table, or None if it could."""
    if is_multiplied(bet) and table.multipliers is None:
        message = _("The bet {bet} has multiplied_by, but the table {table} has no multipliers.")
        return message.format(bet=quoted(bet.name), table=quoted(table.name))
    lacks_suit = any(card and card.suit is None for card in table.printed)
    if lacks_suit and (is_multiplied(bet) or detail_of(bet) == "suits"):
        message = _("The bet {bet} depends on suits, so the card in printed needs one, like 7h.")
        return message.format(bet=quoted(bet.name))
    if any(_highest_pay(table, line) > LARGEST_MULTIPLIED_PAY for line in bet.lines):
        message = _("With these multipliers.values, the bet {bet} could win over {most} stakes.")
        return message.format(bet=quoted(bet.name), most=LARGEST_MULTIPLIED_PAY)
    return None


def _highest_pay(table: Table, line: Payline) -> Fraction:
    """Return a payline's pay if every card that can multiply it has the highest multiplier."""
    if line.multiplied_by is None or table.multipliers is None:
        return line.pays
    highest, _weight = table.multipliers.values[-1]
    return multiplied_pays(line, highest ** most_cards_in(line.multiplied_by))


def limits_document(table: Table) -> dict[str, dict[str, str]]:
    """Return the limits of single bets as they are written in a table file."""
    return {
        name: {"minimum": str(low), "maximum": str(high)} for name, (low, high) in table._limits
    }
