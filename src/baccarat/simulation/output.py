"""Simulation results as JSON data and as tables."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any, TypeAlias

from baccarat.game.words.names import side_name
from baccarat.i18n import _, money, number, percent
from baccarat.odds.output.tables import VALUE_LABELS
from baccarat.presentation.tables import Grid
from baccarat.simulation import CountResult, Depth, Estimate, Simulation, SystemResult

Estimates: TypeAlias = Mapping[str, Estimate[Any] | None]
_SYSTEM_FIGURES = (
    *("ruin_probability", "goal_probability", "ahead_probability"),
    *("mean_net", "mean_wagered", "loss_per_unit"),
)
_COUNT_FIGURES = ("frequency", "edge", "units_per_shoe")


def _plain(value: float | Decimal) -> float | str:
    return str(value) if isinstance(value, Decimal) else value


def _figures(result: object, names: tuple[str, ...]) -> dict[str, Any]:
    """Each estimate's value under its own name, and their intervals under "intervals"."""
    estimates: Estimates = {name: getattr(result, name) for name in names}
    return {
        **{name: e and _plain(e.value) for name, e in estimates.items()},
        "intervals": {
            name: e and e.interval and list(map(_plain, e.interval))
            for name, e in estimates.items()
        },
    }


def _run_data(result: Simulation | SystemResult | CountResult) -> dict[str, Any]:
    return {key: getattr(result, key) for key in ("seed", "coups", "seconds", "partial")}


def simulation_data(result: Simulation) -> dict[str, Any]:
    return {
        **_run_data(result),
        "shoes": result.shoes,
        **_figures(result, ("coups_per_shoe",)),
        "outcomes": dict(result.outcomes),
        "bets": {
            name: {"mean": e.value, "interval": e.interval, "exact": float(result.exact[name])}
            for name, e in result.bets.items()
        },
    }


def system_data(result: SystemResult) -> dict[str, Any]:
    return {
        **_run_data(result),
        "system": result.system,
        "trips": result.trips,
        **_figures(result, _SYSTEM_FIGURES),
        "house_edge": None if result.house_edge is None else float(result.house_edge),
        "percentiles": {
            str(percentile): str(net) for percentile, net in result.percentiles.items()
        },
    }


def count_data(result: CountResult) -> dict[str, Any]:
    return {
        **_run_data(result),
        "bet": result.bet.name,
        "shoes": result.shoes,
        "tags": result.tags,
        "trigger": None if result.trigger is None else float(result.trigger),
        "correlation": result.correlation,
        **_figures(result, _COUNT_FIGURES),
        "depths": [
            {"cut_card": cut_card, "coups": depth.coups, **_figures(depth, _COUNT_FIGURES)}
            for cut_card, depth in result.depths.items()
        ],
    }


def _row(label: str, estimate: Estimate[Any] | None, show: Callable[[Any], str]) -> list[str]:
    if estimate is None:
        return [label, "–", "–"]
    ends = estimate.interval
    return [label, show(estimate.value), f"{show(ends[0])} … {show(ends[1])}" if ends else "–"]


def _estimates_grid(rows: list[list[str]]) -> Grid:
    return Grid(["", _("Estimate"), _("95% interval")], rows)


def simulation_grids(result: Simulation) -> list[Grid]:
    show = partial(percent, places=4, signed=True)
    outcomes = [
        [side_name(side), number(coups), percent(coups / result.coups, 4)]
        for side, coups in result.outcomes.items()
    ]
    bets = [[*_row(name, e, show), show(result.exact[name])] for name, e in result.bets.items()]
    return [
        Grid([_("Result"), _("Coups"), _("Share")], outcomes),
        Grid([_("Bet"), _("Mean net"), _("95% interval"), _("Exact")], bets),
    ]


def system_grids(result: SystemResult, with_goal: bool) -> list[Grid]:
    signed, fine = partial(money, signed=True), partial(percent, places=3)
    rows = [
        _row(_("Risk of ruin"), result.ruin_probability, percent),
        *([_row(_("Goal reached"), result.goal_probability, percent)] if with_goal else []),
        _row(_("Ends ahead"), result.ahead_probability, percent),
        _row(_("Mean net"), result.mean_net, signed),
        _row(_("Mean wagered"), result.mean_wagered, money),
        _row(_("Loss per unit wagered"), result.loss_per_unit, fine),
        [_("House edge"), "–" if result.house_edge is None else fine(result.house_edge), ""],
    ]
    spread = [[percent(p / 100, 0), signed(net)] for p, net in result.percentiles.items()]
    return [_estimates_grid(rows), Grid([_("Percentile"), _("Net of a trip")], spread)]


def count_labels() -> dict[str, str]:
    labels = _("Coups bet"), _("Edge when betting"), _("Units won per shoe")
    return dict(zip(_COUNT_FIGURES, labels, strict=True))


def _count_rows(figures: CountResult | Depth) -> list[list[str]]:
    shows = partial(percent, places=3), partial(percent, signed=True), partial(number, places=4)
    labelled = zip(count_labels().items(), shows, strict=True)
    return [_row(label, getattr(figures, name), show) for (name, label), show in labelled]


def count_grids(result: CountResult) -> list[Grid]:
    depths = [
        [str(cut_card), *(row[1] for row in _count_rows(depth))]
        for cut_card, depth in result.depths.items()
    ]
    grids = [
        _estimates_grid(_count_rows(result)),
        Grid([_("Cards behind the cut"), *count_labels().values()], depths),
    ]
    if result.tags:
        tags = [_("Tag"), *(number(tag, signed=True) for tag in result.tags)]
        grids.insert(0, Grid([_("Card"), *VALUE_LABELS], [tags]))
    return grids
