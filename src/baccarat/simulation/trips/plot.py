"""Plots how the balances of simulated trips spread out over time."""

from pathlib import Path

import numpy as np

from baccarat.compiled import Array
from baccarat.i18n import _, number, percent
from baccarat.presentation.data import Figure, PlotTarget
from baccarat.presentation.plots import Canvas, tidy_axes
from baccarat.presentation.svg import BLUE, INK, RED


def plot_bankrolls(
    system: str,
    coups: Array,
    cents: Array,
    target: PlotTarget,
    ax: object,
    replayed: Array | None = None,
) -> Figure | None:
    """Draw bands of the balances `cents[trip, checkpoint]`, taken after `coups[checkpoint]`.

    `replayed` is a recorded trip's balance after each coup. It is drawn in place of the median.
    """
    balances = cents / 100
    canvas = Canvas(target, ax)
    [axes] = canvas.axes
    for tail, alpha in ((1, 0.12), (5, 0.2), (25, 0.35)):
        low, high = np.percentile(balances, [tail, 100 - tail], axis=0)
        label = _("Middle {share} of trips", share=percent(1 - tail / 50, 0))
        axes.fill_between(coups, low, high, color=BLUE, alpha=alpha, linewidth=0, label=label)
    if replayed is None:
        axes.plot(coups, np.median(balances, axis=0), color=INK, label=_("Median"))
    else:
        axes.plot(replayed / 100, color=INK, linewidth=1, label=_("The recorded coups"))
    axes.plot(coups, balances.mean(axis=0), color=RED, linestyle="--", label=_("Mean"))
    axes.set(xlabel=_("Coups"), ylabel=_("Balance"), xlim=(0, coups[-1]))
    tidy_axes(axes, number)
    canvas.add_legend(columns=3)
    title = _("{system}: {trips} trips", system=Path(system).name, trips=number(len(balances)))
    return canvas.finish(title)
