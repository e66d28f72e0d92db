"""Plots of simulation results, with Matplotlib."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

import numpy as np

from baccarat.errors import BaccaratError, needing_extra, using_file
from baccarat.i18n import _, number, percent, quoted
from baccarat.presentation.svg import BLUE, INK, RED
from baccarat.simulation import CountResult, SystemResult
from baccarat.simulation.output import count_labels

with needing_extra("sim"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def check_plot_path(path: str | PathLike[str]) -> None:
    """Refuse a bad name before the run, not after it."""
    if Path(path).suffix.lower() not in (".png", ".svg", ".pdf"):
        message = _("A plot's name must end in .png, .svg or .pdf, not {path}.", path=quoted(path))
        raise BaccaratError(message, path)
    with using_file(path):
        Path(path).parent.stat()


def _tidy(axes: Axes, show: Callable[[float], str]) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e3e6e8")
    axes.set_axisbelow(True)
    axes.xaxis.set_major_formatter(lambda value, _place: number(round(value, 6)))
    axes.yaxis.set_major_formatter(lambda value, _place: show(round(value, 9)))


def _save(figure: Figure, title: str, path: str | PathLike[str]) -> None:
    check_plot_path(path)
    figure.suptitle(title, fontweight="bold", parse_math=False)
    with using_file(path):
        figure.savefig(Path(path), dpi=130)


def plot_bankrolls(result: SystemResult, path: str | PathLike[str]) -> None:
    coups, balances = result._checkpoints, result._paths / 100
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for tail, alpha in ((1, 0.12), (5, 0.2), (25, 0.35)):
        low, high = np.percentile(balances, [tail, 100 - tail], axis=0)
        label = _("Middle {share} of trips", share=percent(1 - tail / 50, 0))
        axes.fill_between(coups, low, high, color=BLUE, alpha=alpha, linewidth=0, label=label)
    axes.plot(coups, np.median(balances, axis=0), color=INK, label=_("Median"))
    axes.plot(coups, balances.mean(axis=0), color=RED, linestyle="--", label=_("Mean"))
    axes.set(xlabel=_("Coups"), ylabel=_("Balance"), xlim=(0, coups[-1]))
    _tidy(axes, number)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    title = _(
        "{system}: {trips} trips", system=Path(result.system).name, trips=number(len(balances))
    )
    _save(figure, title, path)


def plot_depths(result: CountResult, path: str | PathLike[str]) -> None:
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    for axes, (name, label) in zip(figure.subplots(1, 3), count_labels().items(), strict=True):
        found = {cut: e for cut, depth in result.depths.items() if (e := getattr(depth, name))}
        values = [estimate.value for estimate in found.values()]
        halves = [e.interval[1] - e.value if e.interval else 0 for e in found.values()]
        axes.errorbar(list(found), values, halves, color=BLUE, marker="o", markersize=4, capsize=3)
        axes.axhline(0, color=INK, linewidth=0.8)
        axes.set(title=label, xlabel=_("Cards behind the cut"))
        as_percent = name != "units_per_shoe"
        _tidy(axes, (lambda x: _("{number}%", number=number(x * 100))) if as_percent else number)
    _save(figure, result.bet.title, path)
