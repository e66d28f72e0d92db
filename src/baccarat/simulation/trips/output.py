"""Renders a `SystemResult` and a `Replay` as sentences and tables."""

from functools import partial

from baccarat.i18n import _, money, number, percent, prose, quoted
from baccarat.presentation.results import net_words
from baccarat.presentation.tables import FigureTable
from baccarat.simulation.engine.output import (
    doubt_sentences,
    estimate_row,
    estimated_share_words,
    estimates_grid,
)
from baccarat.simulation.trips.replay import Replay
from baccarat.simulation.trips.run import SystemResult


def system_summary(result: SystemResult) -> str:
    if result.house_edge is None:
        return _("The system never placed a stake in the simulated trips.")
    sentences = [
        _("In the average simulated trip, {result}.", result=net_words(result.mean_net.value)),
        _(
            "Of these trips, {ahead} end ahead and {ruined} end in ruin.",
            ahead=estimated_share_words(result.ahead_probability),
            ruined=estimated_share_words(result.ruin_probability),
        ),
    ]
    if result.house_edge <= 0:
        sentences += doubt_sentences(result.mean_net)
    elif result.mean_net.value > 0:
        # A run that misses a system's rare large loss shows a gain, even with a narrow interval.
        sentences.append(_("Do not count on that gain: the bets favour the house."))
    return prose(sentences)


def replay_summary(result: Replay) -> str:
    recorded = _("On the recorded coups, {result}.", result=net_words(result.net))
    return prose([recorded, system_summary(result.simulated)])


def system_grids(result: SystemResult, with_goal: bool, with_stop_loss: bool) -> list[FigureTable]:
    signed, fine = partial(money, signed=True), partial(percent, places=3)
    stopped = estimate_row(_("Stop-loss reached"), result.stop_loss_probability, percent)
    rows = [
        estimate_row(_("Risk of ruin"), result.ruin_probability, percent),
        *([estimate_row(_("Goal reached"), result.goal_probability, percent)] if with_goal else []),
        *([stopped] if with_stop_loss else []),
        estimate_row(_("Ends ahead"), result.ahead_probability, percent),
        estimate_row(_("Average result"), result.mean_net, signed),
        estimate_row(_("Average total staked"), result.mean_wagered, money),
        estimate_row(_("Loss per unit staked"), result.loss_per_unit, fine),
        [_("House edge"), "–" if result.house_edge is None else fine(result.house_edge), ""],
    ]
    spread = [[percent(p / 100, 0), signed(net)] for p, net in result.percentiles.items()]
    headings = [_("This share of trips"), _("Ends with this or less")]
    return [estimates_grid(rows), FigureTable(headings, spread)]


def replay_grid(result: Replay) -> FigureTable:
    endings = {
        "end": _("The coups ran out"),
        "ruin": _("Ruin"),
        "goal": _("Goal reached"),
        "stop_loss": _("Stop-loss reached"),
    }
    rows = [
        [_("Coups played"), number(result.coups)],
        [_("Total staked"), money(result.wagered)],
        [_("Net"), money(result.net, signed=True)],
        [_("How it ended"), endings[result.ending]],
        [_("Percentile among simulated trips"), number(result.percentile, 1)],
    ]
    return FigureTable(["", _("The recorded coups")], rows)


def system_heading(result: SystemResult) -> str:
    return _(
        "{system} on {bet}: {trips} trips of up to {coups} coups",
        system=quoted(result.system),
        bet=", ".join(map(quoted, result.bets)),
        trips=number(result.trips),
        coups=number(int(result._checkpoints[-1])),
    )


def luck_sentence() -> str:
    return _("The percentile measures luck on these coups, and says nothing of the next shoe.")


def replay_warnings(result: Replay) -> list[str]:
    """Return a sentence for each way in which the history differs from the simulated trips."""
    warnings = []
    if result.skipped:
        message = _("Coups left out for want of a result: {count}.")
        warnings.append(message.format(count=number(result.skipped)))
    if result._misdealt:
        message = _(
            "Coups that this table's rules would not deal: {count}. The simulated trips may be of "
            "another game, so name the history's table with --table, or audit the history."
        )
        warnings.append(message.format(count=number(result._misdealt)))
    return warnings
