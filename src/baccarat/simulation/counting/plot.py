"""Plots what a count gains against the depth of the cut card."""

from collections.abc import Mapping

from baccarat.i18n import _, number
from baccarat.presentation.data import Figure, PlotTarget
from baccarat.presentation.plots import Canvas, tidy_axes
from baccarat.presentation.svg import BLUE, INK
from baccarat.simulation.counting.figures import count_labels
from baccarat.simulation.engine.estimates import Estimate


def plot_depths(
    title: str,
    figures: Mapping[str, Mapping[int, Estimate[float] | None]],
    target: PlotTarget,
    ax: object,
) -> Figure | None:
    """Draw one panel for each main figure. `figures` is indexed by its name and by the cut card."""
    panels = list(count_labels().items())
    canvas = Canvas(target, ax, size=(10, 3.6), panels=len(panels))
    # A single Axes gets the last figure, the units won per shoe, which combines the other two.
    for axes, (name, label) in zip(canvas.axes, panels[-len(canvas.axes) :], strict=True):
        found = {cut: e for cut, e in figures[name].items() if e}
        values = [estimate.value for estimate in found.values()]
        halves = [e.interval[1] - e.value if e.interval else 0 for e in found.values()]
        axes.errorbar(list(found), values, halves, color=BLUE, marker="o", markersize=4, capsize=3)
        axes.axhline(0, color=INK, linewidth=0.8)
        axes.set(title=label, xlabel=_("Cards behind the cut"))
        as_percent = name != "units_per_shoe"
        tidy_axes(
            axes, (lambda x: _("{number}%", number=number(x * 100))) if as_percent else number
        )
    return canvas.finish(title)
