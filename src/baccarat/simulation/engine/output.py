"""Helpers that render estimates as JSON data, as rows and as tables."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from math import ceil, floor
from typing import Any, TypeAlias

from baccarat.i18n import _, ngettext, number, percent, prose
from baccarat.presentation.tables import FigureTable
from baccarat.simulation.engine.estimates import Estimate

Estimates: TypeAlias = Mapping[str, Estimate[Any] | None]


def _json_number(value: float | Decimal) -> float | str:
    return str(value) if isinstance(value, Decimal) else value


def estimates_data(result: object, names: tuple[str, ...]) -> dict[str, Any]:
    """Return the named estimates of `result` as JSON data."""
    return values_and_intervals({name: getattr(result, name) for name in names})


def values_and_intervals(estimates: Estimates) -> dict[str, Any]:
    """Put each value under its own name, and each interval under the same name in "intervals"."""
    return {
        **{name: e and _json_number(e.value) for name, e in estimates.items()},
        "intervals": {
            name: e and e.interval and list(map(_json_number, e.interval))
            for name, e in estimates.items()
        },
    }


def run_data(result: object) -> dict[str, Any]:
    """Return the JSON keys that the results of all simulations have."""
    return {key: getattr(result, key) for key in ("seed", "coups", "seconds", "partial")}


def estimated_share_words(share: Estimate[float]) -> str:
    """Return a simulated share as a percentage.

    A share that is close to 0% or 100% is given as a limit, which is taken from its interval. Ten
    trips without ruin do not show that ruin is rare.
    """
    low, high = share.interval or (0.0, 1.0)
    if share.value < 0.001:
        return _("under {share}", share=percent(max(1, ceil(1000 * high)) / 1000, 1))
    if share.value > 0.999:
        return _("over {share}", share=percent(min(999, floor(1000 * low)) / 1000, 1))
    return percent(share.value, 1)


def estimate_row(
    label: str, estimate: Estimate[Any] | None, show: Callable[[Any], str]
) -> list[str]:
    """Return a table row with a label, a value and an interval. `show` formats a number."""
    if estimate is None:
        return [label, "–", "–"]
    ends = estimate.interval
    return [label, show(estimate.value), f"{show(ends[0])} … {show(ends[1])}" if ends else "–"]


def doubt_sentences(net: Estimate[Any]) -> list[str]:
    """Return a warning, unless the interval shows whether the true net is a gain or a loss."""
    if net.interval and (net.interval[0] > 0 or net.interval[1] < 0):
        return []
    return [_("This run cannot tell whether you win or lose in the long run.")]


def estimates_grid(rows: list[list[str]]) -> FigureTable:
    return FigureTable(["", _("Estimate"), _("95% interval")], rows)


def estimate_columns(name: str, estimate: Estimate[Any] | None) -> dict[str, Any]:
    """Return an estimate as three columns: its value and the two ends of its interval."""
    low, high = (estimate and estimate.interval) or (None, None)
    return {name: estimate and estimate.value, f"{name}_low": low, f"{name}_high": high}


def columns_of(result: object, names: tuple[str, ...]) -> dict[str, Any]:
    parts = (estimate_columns(name, getattr(result, name)) for name in names)
    return {key: value for part in parts for key, value in part.items()}


def run_sentences(seed: int, partial: bool) -> str:
    """Return what a notebook says under a simulation: its seed, and whether it was cut short."""
    stopped = [_("Partial result: the run was stopped early.")] if partial else []
    return prose([*stopped, _("Repeat this run with seed={seed}.", seed=seed)])


def shoes_heading(shoes: int, coups_per_shoe: float) -> str:
    return ngettext(
        "{count} shoe of {length} coups",
        "{count} shoes, with {length} coups on average",
        shoes,
        length=number(round(coups_per_shoe, 2)),
    )
