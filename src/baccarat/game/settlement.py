"""The result of one stake on one coup, and the arithmetic of its payout and its fee."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import ceil, prod
from typing import Literal

from baccarat.errors import BaccaratError
from baccarat.game.bets import (
    Bet,
    Payline,
    is_offered,
    multiplied_pays,
)
from baccarat.game.coup import Coup, facts_of
from baccarat.game.groups import positions_of
from baccarat.game.money import (
    Rounding,
    from_cents,
    payout_terms,
    to_cents,
    win_in_cents,
)
from baccarat.game.multipliers import Drawn, matching_multipliers
from baccarat.i18n import _, quoted
from baccarat.presentation.data import Json, Rows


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

    @property
    def fee(self) -> Decimal:
        """Return the fee that was paid on top of the stake. It is already taken off `net`."""
        return from_cents(fee_in_cents(self.bet, to_cents(self.stake)))

    @property
    def multiplier(self) -> int:
        """Return what the win was multiplied by, or 1 if it was not."""
        return multiplier_of(self.line, self._coup) if self._coup else 1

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


def status_of(pays: Fraction) -> Literal["win", "push", "lose"]:
    return "win" if pays > 0 else "lose" if pays else "push"


def fee_in_cents(bet: Bet, stake: int) -> int:
    """Return the fee on `stake` cents. Like a loss, it is rounded up to the cent."""
    return ceil(stake * bet.fee) if bet.fee else 0


def net_in_cents(
    rounding: Rounding, bet: Bet, line: Payline | None, stake: int, multiplier: int = 1
) -> int:
    """Return the net result of `stake` cents on a payline of `bet`, after rounding and the fee."""
    if line is None:
        result = -stake
    elif line.commission and rounding.of == "commission":
        # Only the commission is rounded, and it is the same whatever the multiplier is.
        result = win_in_cents(stake, *payout_terms(line.pays, True, rounding))
        result += stake * (multiplier - 1)
    else:
        terms = payout_terms(multiplied_pays(line, multiplier), line.commission, rounding)
        result = win_in_cents(stake, *terms)
    return result - fee_in_cents(bet, stake)


def multipliers_applied(line: Payline | None, coup: Coup) -> Drawn:
    """Return the coup's cards that multiply the win of `line`, each with its multiplier."""
    if line is None or line.multiplied_by is None:
        return ()
    if coup.multipliers is None:
        message = _("This win depends on the coup's multipliers. Give them, like 5s=8,Kh=2.")
        raise BaccaratError(message, coup)
    (positions,) = positions_of(line.multiplied_by, facts_of(coup).outcome)
    return matching_multipliers(coup.multipliers, [coup.cards[i] for i in positions])


def multiplier_of(line: Payline | None, coup: Coup) -> int:
    return prod(value for _card, value in multipliers_applied(line, coup))


def check_offered(bet: Bet, coup: Coup) -> None:
    """Refuse insurance on a coup whose first four cards do not offer it."""
    player, banker = coup.player.start, coup.banker.start
    if not is_offered(bet, player, banker):
        message = _("The bet {bet} is not offered when Player has {player} and Banker {banker}.")
        raise BaccaratError(message.format(bet=quoted(bet.name), player=player, banker=banker), bet)
