"""Plots the distribution of a trip's net as a histogram."""

from baccarat.i18n import _, ngettext, percent
from baccarat.odds.risks.distribution import NetDistribution
from baccarat.odds.risks.histogram import bar_places, histogram
from baccarat.presentation.data import Figure, PlotTarget
from baccarat.presentation.plots import Canvas, tidy_axes


def plot_risk(
    distribution: NetDistribution, mean: float, coups: int, target: PlotTarget, ax: object
) -> Figure | None:
    bars = histogram(distribution)
    places, width = bar_places(bars)
    canvas = Canvas(target, ax)
    [axes] = canvas.axes
    colours = ["#17703d" if place > 0 else "#b9261f" for place in places]
    axes.bar(places, [p for *_ends, p in bars], width, color=colours)
    axes.axvline(mean, color="#1d2327", linestyle="--", label=_("Mean net"))
    axes.set(xlabel=_("Net"), ylabel=_("Probability"))
    axes.legend(frameon=False)
    tidy_axes(axes, lambda share: percent(share, 1))
    return canvas.finish(ngettext("The net of {count} coup", "The net of {count} coups", coups))
