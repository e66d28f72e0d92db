"""Plots how the balances of simulated trips spread out over time."""

from os import PathLike
from pathlib import Path

import numpy as np

from baccarat.compiled import Array
from baccarat.i18n import _, number, percent
from baccarat.presentation.plots import new_figure, save_plot, tidy_axes
from baccarat.presentation.svg import BLUE, INK, RED


def plot_bankrolls(
    system: str,
    coups: Array,
    cents: Array,
    path: str | PathLike[str],
    replayed: Array | None = None,
) -> None:
    """Draw bands of the balances `cents[trip, checkpoint]`, taken after `coups[checkpoint]`.

    `replayed` is a recorded trip's balance after each coup. It is drawn in place of the median.
    """
    balances = cents / 100
    figure = new_figure(8, 4.5)
    axes = figure.subplots()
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
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    title = _("{system}: {trips} trips", system=Path(system).name, trips=number(len(balances)))
    save_plot(figure, title, path)
