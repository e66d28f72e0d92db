"""Renders a `CountResult` as sentences and tables."""

from functools import partial

from baccarat.i18n import _, number, percent, prose
from baccarat.odds.output.tables import VALUE_LABELS
from baccarat.presentation.results import net_words
from baccarat.presentation.tables import FigureTable
from baccarat.simulation.counting.figures import count_labels
from baccarat.simulation.counting.results import CountResult, Depth
from baccarat.simulation.engine.output import (
    doubt_sentences,
    estimate_row,
    estimated_share_words,
    estimates_grid,
)

_MOST_COUNTS_SHOWN = 25


def count_summary(figures: CountResult | Depth) -> str:
    if figures.edge is None:
        return _("No coup in these shoes called for a bet.")
    found = _(
        "You bet on {share} of the coups. With a unit of 100, {result} in the average shoe.",
        share=estimated_share_words(figures.frequency),
        result=net_words(100 * figures.units_per_shoe.value),
    )
    return prose([found, *doubt_sentences(figures.units_per_shoe)])


def _count_rows(figures: CountResult | Depth) -> list[list[str]]:
    shows = partial(percent, places=3), partial(percent, signed=True), partial(number, places=4)
    labelled = zip(count_labels().items(), shows, strict=True)
    return [estimate_row(label, getattr(figures, name), show) for (name, label), show in labelled]


def decision_grid(figures: CountResult | Depth, ruin: float) -> FigureTable:
    units = partial(number, places=4)
    bankroll = _(
        "Bankroll for a {risk} risk of ruin", risk=_("{number}%", number=number(100 * ruin))
    )
    rows = [
        estimate_row(_("Units won per 100 coups"), figures.units_per_100_coups, units),
        estimate_row(
            _("Standard deviation per shoe"), figures.standard_deviation, partial(number, places=2)
        ),
        estimate_row(bankroll, figures.bankroll, partial(number, places=0)),
    ]
    return estimates_grid(_count_rows(figures) + rows)


def _by_count_grid(result: CountResult) -> FigureTable:
    """Return the edge at each of the commonest counts. The rare ones would add hundreds of rows."""
    found, edge = result.by_count, partial(percent, signed=True)
    common = sorted(found, key=lambda count: -found[count].frequency.value)[:_MOST_COUNTS_SHOWN]
    rows = [
        [
            number(count, signed=True),
            percent(found[count].frequency.value, 3),
            *estimate_row("", found[count].edge, edge)[1:],
        ]
        for count in sorted(common)
    ]
    name = _("Running count") if result.running else _("True count")
    return FigureTable(
        [name, _("Share of coups"), _("Edge at this count"), _("95% interval")], rows
    )


def count_grids(result: CountResult) -> list[FigureTable]:
    depths = [
        [str(cut_card), *(row[1] for row in _count_rows(depth))]
        for cut_card, depth in result.depths.items()
    ]
    grids = [
        decision_grid(result, result.ruin),
        FigureTable([_("Cards behind the cut"), *count_labels().values()], depths),
    ]
    if result.by_count:
        grids.insert(1, _by_count_grid(result))
    if set(result.ramp.values()) - {1}:
        stakes = [_("Units staked"), *map(number, result.ramp.values())]
        grids.insert(0, FigureTable([_("From a count of"), *map(number, result.ramp)], [stakes]))
    if result.tags:
        tags = [_("Tag"), *(number(tag, signed=True) for tag in result.tags)]
        grids.insert(0, FigureTable([_("Card"), *VALUE_LABELS], [tags]))
    return grids


def count_heading(result: CountResult) -> str:
    shown = {"bet": result.bet.title, "shoes": number(result.shoes)}
    if result.trigger is None:
        return _("{bet}, bet whenever it gains: {shoes} shoes", **shown)
    shown["trigger"] = number(result.trigger)
    if result.running:
        return _("{bet}, bet at a running count of {trigger} or more: {shoes} shoes", **shown)
    return _("{bet}, bet at a true count of {trigger} or more: {shoes} shoes", **shown)
