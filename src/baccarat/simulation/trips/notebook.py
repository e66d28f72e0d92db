"""A `SystemResult` and a `Replay` as a notebook shows them."""

from baccarat.presentation.notebook import notebook_html
from baccarat.simulation.engine.output import run_sentences
from baccarat.simulation.trips import output
from baccarat.simulation.trips.replay import Replay
from baccarat.simulation.trips.run import SystemResult


def system_html(result: SystemResult) -> str:
    # The rows for the goal and the stop-loss are left out if no trip ended that way.
    grids = output.system_grids(
        result, result.goal_probability.value > 0, result.stop_loss_probability.value > 0
    )
    note = run_sentences(result.seed, result.partial)
    return notebook_html(output.system_heading(result), output.system_summary(result), *grids, note)


def replay_html(result: Replay) -> str:
    return notebook_html(
        output.system_heading(result.simulated),
        output.replay_summary(result),
        output.replay_grid(result),
        *output.replay_warnings(result),
        output.luck_sentence(),
        run_sentences(result.simulated.seed, result.simulated.partial),
    )
