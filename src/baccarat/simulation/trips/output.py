"""A system's result as JSON data and as tables."""

from functools import partial
from typing import Any

from baccarat.i18n import _, money, number, percent
from baccarat.presentation.data import Rows
from baccarat.presentation.tables import FigureTable
from baccarat.simulation.engine.output import (
    columns_of,
    estimate_row,
    estimates_data,
    estimates_grid,
    run_data,
)
from baccarat.simulation.trips.replay import Replay
from baccarat.simulation.trips.run import SystemResult

_SYSTEM_FIGURES = (
    "ruin_probability",
    "goal_probability",
    "ahead_probability",
    "mean_net",
    "mean_wagered",
    "loss_per_unit",
    "stop_loss_probability",
)


def system_data(result: SystemResult) -> dict[str, Any]:
    return {
        **run_data(result),
        "system": result.system,
        "bets": list(result.bets),
        "trips": result.trips,
        **estimates_data(result, _SYSTEM_FIGURES),
        "house_edge": None if result.house_edge is None else float(result.house_edge),
        "percentiles": {
            str(percentile): str(net) for percentile, net in result.percentiles.items()
        },
    }


def system_grids(result: SystemResult, with_goal: bool, with_stop_loss: bool) -> list[FigureTable]:
    signed, fine = partial(money, signed=True), partial(percent, places=3)
    stopped = estimate_row(_("Stop-loss reached"), result.stop_loss_probability, percent)
    rows = [
        estimate_row(_("Risk of ruin"), result.ruin_probability, percent),
        *([estimate_row(_("Goal reached"), result.goal_probability, percent)] if with_goal else []),
        *([stopped] if with_stop_loss else []),
        estimate_row(_("Ends ahead"), result.ahead_probability, percent),
        estimate_row(_("Mean net"), result.mean_net, signed),
        estimate_row(_("Mean wagered"), result.mean_wagered, money),
        estimate_row(_("Loss per unit wagered"), result.loss_per_unit, fine),
        [_("House edge"), "–" if result.house_edge is None else fine(result.house_edge), ""],
    ]
    spread = [[percent(p / 100, 0), signed(net)] for p, net in result.percentiles.items()]
    return [estimates_grid(rows), FigureTable([_("Percentile"), _("Net of a trip")], spread)]


def replay_grid(result: Replay) -> FigureTable:
    endings = {
        "end": _("The coups ran out"),
        "ruin": _("Ruin"),
        "goal": _("Goal reached"),
        "stop_loss": _("Stop-loss reached"),
    }
    rows = [
        [_("Coups played"), number(result.coups)],
        [_("Wagered"), money(result.wagered)],
        [_("Net"), money(result.net, signed=True)],
        [_("How it ended"), endings[result.ending]],
        [_("Percentile among simulated trips"), number(result.percentile, 1)],
    ]
    return FigureTable(["", _("The recorded coups")], rows)


def system_rows(result: SystemResult) -> Rows:
    row = {key: getattr(result, key) for key in ("system", "seed", "trips", "coups")}
    row |= columns_of(result, _SYSTEM_FIGURES)
    row["house_edge"] = None if result.house_edge is None else float(result.house_edge)
    return [row | {f"percentile_{p}": net for p, net in result.percentiles.items()}]
