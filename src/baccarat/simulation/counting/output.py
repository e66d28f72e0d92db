"""A count's result as JSON data and as tables."""

from functools import partial
from typing import Any

from baccarat.i18n import _, number, percent
from baccarat.odds.output.tables import VALUE_LABELS
from baccarat.presentation.data import Rows
from baccarat.presentation.tables import FigureTable
from baccarat.simulation.counting.run import CountResult, Depth
from baccarat.simulation.engine.output import (
    columns_of,
    estimate_row,
    estimates_data,
    estimates_grid,
    run_data,
)

_COUNT_FIGURES = ("frequency", "edge", "units_per_shoe")


def count_data(result: CountResult) -> dict[str, Any]:
    return {
        **run_data(result),
        "bet": result.bet.name,
        "shoes": result.shoes,
        "tags": result.tags,
        "trigger": None if result.trigger is None else float(result.trigger),
        "correlation": result.correlation,
        **estimates_data(result, _COUNT_FIGURES),
        "depths": [
            {"cut_card": cut_card, "coups": depth.coups, **estimates_data(depth, _COUNT_FIGURES)}
            for cut_card, depth in result.depths.items()
        ],
    }


def count_labels() -> dict[str, str]:
    labels = _("Coups bet"), _("Edge when betting"), _("Units won per shoe")
    return dict(zip(_COUNT_FIGURES, labels, strict=True))


def _count_rows(figures: CountResult | Depth) -> list[list[str]]:
    shows = partial(percent, places=3), partial(percent, signed=True), partial(number, places=4)
    labelled = zip(count_labels().items(), shows, strict=True)
    return [estimate_row(label, getattr(figures, name), show) for (name, label), show in labelled]


def count_grids(result: CountResult) -> list[FigureTable]:
    depths = [
        [str(cut_card), *(row[1] for row in _count_rows(depth))]
        for cut_card, depth in result.depths.items()
    ]
    grids = [
        estimates_grid(_count_rows(result)),
        FigureTable([_("Cards behind the cut"), *count_labels().values()], depths),
    ]
    if result.tags:
        tags = [_("Tag"), *(number(tag, signed=True) for tag in result.tags)]
        grids.insert(0, FigureTable([_("Card"), *VALUE_LABELS], [tags]))
    return grids


def depth_rows(result: CountResult) -> Rows:
    return [
        {"cut_card": cut_card, "coups": depth.coups, **columns_of(depth, _COUNT_FIGURES)}
        for cut_card, depth in result.depths.items()
    ]
