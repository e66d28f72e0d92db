"""`risk`, which describes a trip: the same stakes placed on each of a number of coups."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from fractions import Fraction
from math import ceil, sqrt
from typing import Any, TypeAlias

from baccarat.errors import BaccaratError, whole_number
from baccarat.game.bets import BetSource
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import Amount, from_cents, parse_amount, parse_net, parse_share, to_cents
from baccarat.game.support import PLAYABLE, require_support
from baccarat.game.table import check_stake, named_bet
from baccarat.game.table_bets import MOST_BETS
from baccarat.i18n import _
from baccarat.odds.risks.at_least import chance_of_at_least
from baccarat.odds.risks.distribution import NetDistribution, Trip, most_precise
from baccarat.odds.risks.histogram import histogram
from baccarat.odds.risks.methods import net_distributions
from baccarat.odds.risks.moments import trip_moments
from baccarat.odds.risks.one_coup import price_coup
from baccarat.presentation.data import Figure, Json, PlotTarget, Rows, plain

MOST_COUPS = 10**8
PERCENTS = (1, 5, 25, 50, 75, 95, 99)
Share: TypeAlias = Fraction | Decimal | float | str


@dataclass(frozen=True, slots=True)
class Risk:
    """The distribution of the bettor's net over `coups` coups, each dealt from a full shoe.

    `ahead` is the chance of a net above zero, and `at_least` the chance of a net of `win` or more.
    `ruin` is the chance that the `bankroll` cannot cover the stakes at some time, up to and
    including the last coup. The trip ends there, and the other figures allow for that. A figure
    that was not asked for is None.

    `errors` is empty if every figure is exact. Otherwise it names each approximate figure, like
    "ahead" or "percentile_99", with the most by which it can be wrong. `step` is the largest step
    to which nets were rounded. With a bankroll, a percentile or `at_least` is left out if it
    depends on a prize that is too large to work out.
    """

    coups: int
    wagered: Decimal
    mean: Decimal
    standard_deviation: Decimal
    percentiles: Mapping[int, Decimal]
    ahead: float
    chips_lost: Decimal  # The expected sum of lost stakes, on which a rolling commission is paid.
    step: Decimal | None
    win: Decimal | None
    at_least: float | None
    mean_with_rebate: Decimal | None
    mean_with_rolling: Decimal | None
    bankroll: Decimal | None
    ruin: float | None
    errors: Mapping[str, float | Decimal]
    _needed: Decimal = field(repr=False, compare=False)  # The balance that covers the stakes.
    _fees: Decimal = field(repr=False, compare=False)  # The fees of one coup.
    _distribution: NetDistribution = field(repr=False, compare=False)

    def to_dict(self) -> Json:
        """Return the data that `baccarat risk --json` prints."""
        public = {f.name: getattr(self, f.name) for f in fields(self) if not f.name.startswith("_")}
        data = _with_money_as_text(public) | {"errors": _with_money_as_text(self.errors)}
        data["percentiles"] = {str(p): str(net) for p, net in self.percentiles.items()}
        return plain(data)

    def to_rows(self) -> Rows:
        """Return one row for each bar of the histogram: a range of nets and its probability."""
        bars = histogram(self._distribution)
        return [{"low": low, "high": high, "probability": chance} for low, high, chance in bars]

    def plot(self, path: PlotTarget = None, *, ax: Any = None) -> Figure | None:
        """Draw the distribution. This needs the `sim` extra.

        Save it to `path`, which may be an open file. Without one, return the Matplotlib figure.
        `ax` is the Axes to draw on, in place of a new figure.
        """
        from baccarat.odds.risks.plot import plot_risk

        return plot_risk(self._distribution, float(self.mean), self.coups, path, ax)

    def __repr__(self) -> str:
        return f"<Risk of {self.coups} coups: mean {self.mean}, ahead {self.ahead:.2%}>"

    def _repr_html_(self) -> str:
        from baccarat.odds.risks.notebook import risk_html

        return risk_html(self)


def _with_money_as_text(data: Mapping[str, object]) -> Json:
    return {key: str(value) if isinstance(value, Decimal) else value for key, value in data.items()}


def _money(cents: Fraction | float) -> Decimal:
    return from_cents(round(cents))


def risk(
    stakes: Mapping[str, Amount] | Iterable[tuple[BetSource, Amount]],
    coups: int,
    *,
    table: TableSource = "standard",
    bankroll: Amount | None = None,
    win: Amount | None = None,
    loss_rebate: Share | None = None,
    rolling: Share | None = None,
) -> Risk:
    """Return the risk of placing `stakes`, like {"banker": 100}, on each of `coups` coups.

    With a `bankroll`, the trip ends as soon as the money cannot cover the stakes. `win` asks for
    the chance of ending with that net or more. `loss_rebate` is the share of a losing trip's loss
    that the house gives back. `rolling` is the share of all lost stakes that it pays as a
    commission.
    """
    rules, coups = load_table(table), whole_number(coups, "coups", 1, MOST_COUPS)
    given = stakes.items() if isinstance(stakes, Mapping) else stakes
    named = [(*named_bet(source, rules), stake) for source, stake in given]
    if not 0 < len(named) <= MOST_BETS:
        raise BaccaratError(_("Give 1 to {most} stakes, like banker=100.", most=MOST_BETS), stakes)
    require_support(rules.printed, [bet for _name, bet, _stake in named], PLAYABLE)
    placed = [(bet, to_cents(check_stake(rules, stake, name))) for name, bet, stake in named]
    funds = None if bankroll is None else parse_amount(bankroll)
    target = None if win is None else parse_net(win)
    rebate = None if loss_rebate is None else parse_share(loss_rebate, _("The loss rebate"))
    commission = None if rolling is None else parse_share(rolling, _("The rolling commission"))

    coup = price_coup(rules, placed)
    trip = Trip(
        {net: float(chance) for net, chance in coup.chances.items()},
        coups,
        None if funds is None else coup.needed - to_cents(funds),
    )
    distributions = net_distributions(trip, [p / 100 for p in PERCENTS])
    widest = distributions[0]
    mean_coups, mean, variance = trip_moments(coup.chances, coups, widest.ruin)
    lost = mean_coups * coup.chips_lost
    percentiles = {
        p: most_precise(found)
        for p in PERCENTS
        if (found := list(filter(None, (one.percentile(p / 100) for one in distributions))))
    }
    ahead = most_precise(one.chance_of_at_least(1) for one in distributions)
    loss = most_precise(one.mean_loss() for one in distributions)
    at_least = None if target is None else chance_of_at_least(trip, to_cents(target), distributions)

    chance_errors = {"ahead": ahead.error, "at_least": at_least.error if at_least else 0}
    cent_errors = {f"percentile_{p}": percentile.error for p, percentile in percentiles.items()}
    cent_errors |= {"mean_with_rebate": (rebate or 0) * loss.error, "histogram": widest.net_error}
    return Risk(
        coups=coups,
        wagered=_money(mean_coups * sum(stake for _bet, stake in placed)),
        mean=_money(mean),
        standard_deviation=_money(sqrt(variance)),
        percentiles={p: _money(percentile.value) for p, percentile in percentiles.items()},
        ahead=ahead.value,
        chips_lost=_money(lost),
        step=from_cents(widest.step) if widest.step else None,
        win=target,
        at_least=at_least.value if at_least else None,
        mean_with_rebate=None if rebate is None else _money(mean + rebate * Fraction(loss.value)),
        mean_with_rolling=None if commission is None else _money(mean + commission * lost),
        bankroll=funds,
        ruin=None if funds is None else widest.chance_of_ruin(),
        errors={
            **{name: error for name, error in chance_errors.items() if error},
            **{name: from_cents(ceil(error)) for name, error in cent_errors.items() if error},
        },
        _needed=from_cents(coup.needed),
        _fees=from_cents(coup.fees),
        _distribution=widest,
    )
