"""Playing at a table: placing stakes, dealing, and keeping the balance.

Each action is validated before anything changes, so an error leaves the game as it was.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from baccarat.errors import BaccaratError, unknown
from baccarat.game.bets import Bet
from baccarat.game.cards import Cards
from baccarat.game.coup import Coup
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import Amount, from_cents, parse_amount, to_cents
from baccarat.game.settlement import Settlement
from baccarat.game.shoe import ScriptedShoe, numbered_shoe
from baccarat.game.support import PLAYABLE, is_supported, require_support
from baccarat.game.table import Table, check_stake, nets_in_cents
from baccarat.i18n import _, money, quoted
from baccarat.presentation.data import Json, Rows


@dataclass(frozen=True, slots=True)
class SettledCoup:
    """A coup and the settlement of each stake on it. Shoes and coups are numbered from 1."""

    shoe: int
    number: int
    coup: Coup
    settlements: tuple[Settlement, ...]

    @property
    def net(self) -> Decimal:
        return from_cents(sum(to_cents(settled.net) for settled in self.settlements))

    def to_dict(self) -> Json:
        """Return what `baccarat deal --json` prints for this coup and these bets."""
        return self.coup.to_dict() | {"bets": [bet.to_dict() for bet in self.settlements]}

    def to_rows(self) -> Rows:
        """Return one row for each bet. A coup without bets has one row, with None for the bet."""
        coup = {"shoe": self.shoe, "coup": self.number} | self.coup.to_rows()[0]
        bets = [row for bet in self.settlements for row in bet.to_rows()]
        return [coup | bet for bet in bets or [dict.fromkeys(("bet", "stake", "status", "net"))]]

    def __repr__(self) -> str:
        return f"<SettledCoup {self.number} of shoe {self.shoe}: {self.coup!r}, net {self.net}>"

    def _repr_html_(self) -> str:
        from baccarat.game.output.notebook import settled_coup_html

        return settled_coup_html(self)


def settle_stakes(
    table: Table, coup: Coup, stakes: Mapping[str, Decimal], shoe: int, number: int
) -> SettledCoup:
    return SettledCoup(
        shoe, number, coup, tuple(table.settle(coup, *bet) for bet in stakes.items())
    )


def playable_bets(table: Table) -> dict[str, Bet]:
    """Return the table's bets without insurance, streaks and meters, which cannot be played."""
    return {name: bet for name, bet in table.bets.items() if is_supported(bet, PLAYABLE)}


def accept_stakes(
    table: Table, stakes: Mapping[str, Amount], balance: Decimal
) -> dict[str, Decimal]:
    """Parse the stakes, and check them against the table's bets, its limits and the balance."""
    accepted = {}
    for name, stake in stakes.items():
        if name not in table.bets:
            raise unknown(_("This table has no bet {name}.", name=quoted(name)), name, table.bets)
        require_support(table.printed, [table.bets[name]], PLAYABLE)
        accepted[name] = check_stake(table, stake, name)
    staked = from_cents(sum(map(to_cents, accepted.values())))
    if staked > balance:
        message = _(
            "The stakes come to {staked}, and the balance is only {balance}.",
            staked=money(staked),
            balance=money(balance),
        )
        raise BaccaratError(message, stakes)
    # Some bets cost a fee or can lose more than their stake, and the balance must cover that too.
    losses = (
        -min(nets_in_cents(table, table.bets[name], to_cents(stake)))
        for name, stake in accepted.items()
    )
    if (risked := from_cents(sum(losses))) > balance:
        message = (
            _("With the fee, these stakes can lose {risked}, and the balance is only {balance}.")
            if any(table.bets[name].fee for name in accepted)
            else _("These stakes can lose {risked}, and the balance is only {balance}.")
        )
        raise BaccaratError(message.format(risked=money(risked), balance=money(balance)), stakes)
    return accepted


class Game:
    """One player's bankroll at a table.

    For each coup, call `bet`, `deal` and `settle`, or call `play` to do all three. If `cards` is
    given, the game deals exactly those cards in order, and never shuffles.
    """

    def __init__(
        self,
        table: TableSource = "standard",
        *,
        bankroll: Amount = 1000,
        seed: int | None = None,
        cards: Cards | None = None,
    ) -> None:
        if seed is not None and cards is not None:
            raise BaccaratError(_("Give the cards or a seed, not both."), cards)
        self.table = load_table(table)
        self._cents = to_cents(parse_amount(bankroll))
        self._seed = seed
        self._stakes: dict[str, Decimal] = {}
        self._coup: Coup | None = None
        self._history: list[SettledCoup] = []
        self.shoe_number = 1
        self.shoe = (
            numbered_shoe(self.table, seed, 1) if cards is None else ScriptedShoe(self.table, cards)
        )

    @property
    def balance(self) -> Decimal:
        """Return the bankroll, including stakes that are not yet settled."""
        return from_cents(self._cents)

    @property
    def stakes(self) -> Mapping[str, Decimal]:
        """Return the stakes on the coming coup, by the name of the bet."""
        return dict(self._stakes)

    @property
    def history(self) -> tuple[SettledCoup, ...]:
        """Return the settled coups of the current shoe."""
        return tuple(self._history)

    def bet(self, stakes: Mapping[str, Amount]) -> None:
        """Replace the stakes for the coming coup. An empty mapping clears them."""
        if self._coup is not None:
            raise BaccaratError(_("No more bets: the cards are out. Settle this coup first."))
        self._stakes = accept_stakes(self.table, stakes, self.balance)

    def deal(self) -> Coup:
        """Close the bets and deal. Calling this again before `settle` returns the same coup."""
        if self._coup is None:
            self._coup = self.shoe.deal()
        return self._coup

    def settle(self) -> SettledCoup:
        """Pay the dealt coup. If it ended the shoe, shuffle the next before bets open."""
        if self._coup is None:
            raise BaccaratError(_("There is no coup to settle. Deal first."))
        number = len(self._history) + 1
        settled = settle_stakes(self.table, self._coup, self._stakes, self.shoe_number, number)
        self._cents += to_cents(settled.net)
        self._history.append(settled)
        self._stakes, self._coup = {}, None
        if self.shoe.finished:
            self.shoe_number += 1
            self.shoe = numbered_shoe(self.table, self._seed, self.shoe_number)
            self._history = []
        return settled

    def play(self, stakes: Mapping[str, Amount] | None = None) -> SettledCoup:
        """Bet `stakes`, if given, then deal and settle."""
        if stakes is not None:
            self.bet(stakes)
        self.deal()
        return self.settle()

    def top_up(self, amount: Amount) -> None:
        """Add `amount` to the balance."""
        self._cents += to_cents(parse_amount(amount))
