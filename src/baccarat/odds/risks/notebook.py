"""A `Risk` as a notebook shows it."""

from baccarat.i18n import ngettext
from baccarat.odds.risks.output import method_sentence, percentiles_grid, risk_grid, risk_summary
from baccarat.odds.risks.trip import Risk
from baccarat.presentation.notebook import notebook_html


def risk_html(risk: Risk) -> str:
    title = ngettext("The net of {count} coup", "The net of {count} coups", risk.coups)
    grids = risk_grid(risk), percentiles_grid(risk)
    return notebook_html(title, risk_summary(risk), *grids, method_sentence(risk))
