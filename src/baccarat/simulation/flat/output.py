"""Renders a `Simulation` as sentences and tables."""

from functools import partial

from baccarat.game.words.names import side_name
from baccarat.i18n import _, ngettext, number, percent
from baccarat.presentation.results import net_words
from baccarat.presentation.tables import FigureTable
from baccarat.simulation.engine.output import (
    estimate_row,
)
from baccarat.simulation.flat.run import Simulation


def simulation_summary(result: Simulation) -> str:
    message = _("For every 100 staked on {bet}, {found} in this run. By the exact odds {exact}.")
    return "\n".join(
        message.format(
            bet=name, found=net_words(100 * mean.value), exact=net_words(100 * result.exact[name])
        )
        for name, mean in result.bets.items()
    )


def simulation_grids(result: Simulation) -> list[FigureTable]:
    show = partial(percent, places=4, signed=True)
    outcomes = [
        [side_name(side), number(coups), percent(coups / result.coups, 4)]
        for side, coups in result.outcomes.items()
    ]
    bets = [
        [*estimate_row(name, e, show), show(result.exact[name])] for name, e in result.bets.items()
    ]
    return [
        FigureTable([_("Result"), _("Coups"), _("Share")], outcomes),
        FigureTable([_("Bet"), _("Average result"), _("95% interval"), _("Exact")], bets),
    ]


def simulation_heading(result: Simulation) -> str:
    return ngettext(
        "{count} shoe of {length} coups",
        "{count} shoes, with {length} coups on average",
        result.shoes,
        length=number(round(result.coups_per_shoe.value, 2)),
    )
