"""A `CountResult` as a notebook shows it."""

from baccarat.i18n import _
from baccarat.presentation.notebook import notebook_html
from baccarat.presentation.tables import FigureTable
from baccarat.simulation.counting.output import count_heading, count_summary, decision_grid
from baccarat.simulation.counting.results import CountResult
from baccarat.simulation.engine.output import run_sentences


def count_html(result: CountResult) -> str:
    parts: list[str | FigureTable] = [count_summary(result)]
    parts += [decision_grid(result, result.ruin), *result.warnings]
    for other in result.also:
        parts += [count_heading(other), decision_grid(other, other.ruin), *other.warnings]
    if result.together:
        parts += [_("All the bets together"), decision_grid(result.together, result.ruin)]
    return notebook_html(count_heading(result), *parts, run_sentences(result.seed, result.partial))
