"""`risk`, which describes a trip: the same stakes placed on each of a number of coups."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any, TypeAlias

from baccarat.errors import BaccaratError, whole_number
from baccarat.game.bets import BetSource
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import Amount, from_cents, parse_net, parse_share, to_cents
from baccarat.game.table import check_stake, named_bet, nets_in_cents
from baccarat.game.table_bets import MOST_BETS
from baccarat.i18n import _
from baccarat.odds.joint_odds import joint_chances
from baccarat.odds.risks.distribution import NetDistribution, chance_of_at_least, net_distribution
from baccarat.odds.risks.histogram import histogram
from baccarat.presentation.data import Figure, Json, PlotTarget, Rows, plain

MOST_COUPS = 10**8
PERCENTS = (1, 5, 25, 50, 75, 95, 99)
Share: TypeAlias = Fraction | Decimal | float | str


@dataclass(frozen=True, slots=True)
class Risk:
    """The distribution of the bettor's net over `coups` coups, each dealt from a full shoe.

    `ahead` is the chance of a net above zero, and `at_least` the chance of a net of `win` or more.
    A figure that was not asked for is None. `step` is None if the figures are exact. Otherwise each
    coup's net was rounded to a multiple of it.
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
    _distribution: NetDistribution = field(repr=False, compare=False)

    def to_dict(self) -> Json:
        """Return the data that `baccarat risk --json` prints."""
        public = {f.name: getattr(self, f.name) for f in fields(self) if not f.name.startswith("_")}
        data = {key: str(x) if isinstance(x, Decimal) else x for key, x in public.items()}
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


def _money(cents: Fraction | float) -> Decimal:
    return from_cents(round(cents))


def risk(
    stakes: Mapping[str, Amount] | Iterable[tuple[BetSource, Amount]],
    coups: int,
    *,
    table: TableSource = "standard",
    win: Amount | None = None,
    loss_rebate: Share | None = None,
    rolling: Share | None = None,
) -> Risk:
    """Return the risk of placing `stakes`, like {"banker": 100}, on each of `coups` coups.

    `win` asks for the chance of ending with that net or more. `loss_rebate` is the share of a
    losing trip's loss that the house gives back. `rolling` is the share of all lost stakes that it
    pays as a commission.
    """
    rules, coups = load_table(table), whole_number(coups, "coups", 1, MOST_COUPS)
    given = stakes.items() if isinstance(stakes, Mapping) else stakes
    named = [(*named_bet(source, rules), stake) for source, stake in given]
    if not 0 < len(named) <= MOST_BETS:
        raise BaccaratError(_("Give 1 to {most} stakes, like banker=100.", most=MOST_BETS), stakes)
    cents = [to_cents(check_stake(rules, stake, name)) for name, _bet, stake in named]
    target = None if win is None else parse_net(win)
    rebate = None if loss_rebate is None else parse_share(loss_rebate, _("The loss rebate"))
    commission = None if rolling is None else parse_share(rolling, _("The rolling commission"))

    bets = [bet for _name, bet, _stake in named]
    nets = [nets_in_cents(rules, bet, stake) for bet, stake in zip(bets, cents, strict=True)]
    # Find the chance of each net on one coup, and the stakes that the whole trip expects to lose.
    chance_of_net, lost = defaultdict[int, Fraction](Fraction), Fraction(0)
    for lines, chance in joint_chances(bets, rules.decks).items():
        bet_nets = [own[line] for own, line in zip(nets, lines, strict=True)]
        chance_of_net[sum(bet_nets)] += chance
        lost -= coups * chance * sum(net for net in bet_nets if net < 0)
    mean, mean_square = (
        sum(net**power * chance for net, chance in chance_of_net.items()) for power in (1, 2)
    )
    one_coup = {net: float(chance) for net, chance in chance_of_net.items()}
    sums, chances, step = distribution = net_distribution(one_coup, coups)
    cumulative, mean_loss = chances.cumsum(), -float(sums.clip(max=0) @ chances)
    return Risk(
        coups=coups,
        wagered=from_cents(coups * sum(cents)),
        mean=_money(coups * mean),
        standard_deviation=_money(sqrt(coups * (mean_square - mean**2))),
        percentiles={p: _money(float(sums[cumulative.searchsorted(p / 100)])) for p in PERCENTS},
        ahead=min(1.0, float(chances[sums > 0].sum())),
        chips_lost=_money(lost),
        step=from_cents(step) if step else None,
        win=target,
        at_least=None if target is None else chance_of_at_least(one_coup, coups, to_cents(target)),
        mean_with_rebate=None
        if rebate is None
        else _money(coups * mean + rebate * Fraction(mean_loss)),
        mean_with_rolling=None if commission is None else _money(coups * mean + commission * lost),
        _distribution=distribution,
    )
