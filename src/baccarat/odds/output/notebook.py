"""The odds of a coup and of one bet, as a notebook shows them."""

from baccarat.i18n import _
from baccarat.odds.output import tables, variants
from baccarat.odds.results import BetOdds, Odds
from baccarat.presentation.notebook import notebook_html
from baccarat.presentation.tables import FigureTable


def odds_html(odds: Odds) -> str:
    parts: list[str | FigureTable] = [tables.outcomes_grid(odds)]
    if odds.bets:
        parts.append(tables.bets_grid(odds.bets))
        parts += variants.summary_notes(odds.bets)
    if odds.bets and odds.compared:
        parts.append(tables.decks_grid(odds))
    for name, reason in odds.unpriced.items():
        parts.append(_("{name} is not priced. {reason}", name=name, reason=reason))
    return notebook_html(tables.shoe_words(odds), *parts)


def bet_odds_html(priced: BetOdds) -> str:
    figures = tables.bet_figures(priced)
    parts: list[str | FigureTable] = [
        tables.bet_summary(priced),
        *variants.bet_notes(priced),
        FigureTable(list(figures), [list(figures.values())]),
        tables.lines_grid(priced),
    ]
    for title, grid in variants.bet_grids(priced):
        parts += [title, grid]
    if priced.removal:
        parts += [tables.removal_title(), tables.removal_grid(priced)]
    return notebook_html(priced.bet.title, *parts)
