"""A `Simulation` as a notebook shows it."""

from baccarat.presentation.notebook import notebook_html
from baccarat.simulation.engine.output import run_sentences
from baccarat.simulation.flat.output import fee_sentences, simulation_grids, simulation_heading
from baccarat.simulation.flat.run import Simulation


def simulation_html(result: Simulation) -> str:
    note = run_sentences(result.seed, result.partial)
    notes = *fee_sentences(result), *result.warnings, note
    return notebook_html(simulation_heading(result), *simulation_grids(result), *notes)
