"""Renders a `Simulation` as sentences and tables."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial

from baccarat.game.words.names import side_name
from baccarat.i18n import _, number, percent
from baccarat.presentation.results import net_words
from baccarat.presentation.tables import FigureTable
from baccarat.simulation.engine.output import (
    Estimates,
    estimate_row,
    estimated_share_words,
    shoes_heading,
)
from baccarat.simulation.flat.run import Simulation


def simulation_summary(result: Simulation) -> str:
    return "\n".join(sentence for name in result.exact for sentence in _sentences(result, name))


def _sentences(result: Simulation, name: str) -> Iterator[str]:
    if name not in result.bets:
        yield _("The bet {bet} was never offered in this run.", bet=name)
        return
    yield _(
        "For every 100 staked on {bet}, {found} in this run. By the exact odds {exact}.",
        bet=name,
        found=net_words(100 * result.bets[name].value),
        exact=net_words(100 * result.exact[name]),
    )
    if result._odds[name].bet.offered:
        message = _("The bet {bet} was made only when it was offered, on {share} of the coups.")
        yield message.format(bet=name, share=estimated_share_words(result.offered[name]))


def simulation_grids(result: Simulation) -> list[FigureTable]:
    """Return the winners and the average results, and then the figures of fees and insurance."""
    outcomes = [
        [side_name(side), number(coups), percent(coups / result.coups, 4)]
        for side, coups in result.outcomes.items()
    ]
    edges = {name: odds.house_edge for name, odds in result._odds.items() if odds.bet.fee}
    offers = {name: odds.offered for name, odds in result._odds.items() if odds.bet.offered}
    grids = [
        FigureTable([_("Result"), _("Coups"), _("Share")], outcomes),
        _beside_exact(_("Average result"), result.bets, result.exact, signed=True),
    ]
    if edges:
        grids.append(_beside_exact(_("House edge"), result.house_edges, edges))
    if offers:
        grids.append(_beside_exact(_("Offered"), result.offered, offers))
    return grids


def _beside_exact(
    heading: str, found: Estimates, exact: Mapping[str, Fraction], signed: bool = False
) -> FigureTable:
    """Return a table with a row for each bet in `exact`."""
    show = partial(percent, places=4, signed=signed)
    rows = [[*estimate_row(name, found.get(name), show), show(exact[name])] for name in exact]
    return FigureTable([_("Bet"), heading, _("95% interval"), _("Exact")], rows)


def fee_sentences(result: Simulation) -> list[str]:
    if not any(odds.bet.fee for odds in result._odds.values()):
        return []
    return [_("Results include the fee. The house edge is a share of the stake and fee together.")]


def simulation_heading(result: Simulation) -> str:
    return shoes_heading(result.shoes, result.coups_per_shoe.value)
