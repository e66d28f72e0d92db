"""`baccarat system`: simulates a betting system over many trips, or replays it on a history."""

from argparse import Action, ArgumentParser, Namespace
from functools import partial
from typing import TYPE_CHECKING, Any

from baccarat.cli.history_options import (
    add_reading_options,
    history_source,
    reading_options,
    report_reading,
)
from baccarat.cli.options import integer
from baccarat.cli.output import warn
from baccarat.cli.simulation_runs import add_run_options, print_result, run_with_options
from baccarat.errors import BaccaratError
from baccarat.i18n import _

if TYPE_CHECKING:
    from baccarat.presentation.tables import FigureTable
    from baccarat.simulation import SystemResult

_TRIP_OPTIONS = ("bankroll", "unit", "max_stake", "goal", "stop_loss", "all_in")


class _RecordIfGiven(Action):
    """Stores an option, and also records in `args.typed` that the user gave it.

    Only the recorded options are passed on, because a simulation and a replay have different
    defaults for them. `--bet` may be repeated, so its values are collected in a list.
    """

    def __call__(self, _parser: Any, args: Namespace, value: Any, _option: Any = None) -> None:
        typed = vars(args).setdefault("typed", {})
        typed[self.dest] = [*typed.get("bet", ()), value] if self.dest == "bet" else value
        setattr(args, self.dest, value)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "system",
        metavar=_("NAME|FILE"),
        help=_(
            "flat, martingale, paroli, fibonacci, dalembert, labouchere, 1-3-2-6, oscar, "
            "wait-for-three, big-eye-boy, or a Python file"
        ),
    )
    add(
        "--bet",
        action=_RecordIfGiven,
        default="banker",
        metavar=_("NAME|FILE"),
        help=_("a bet, or follow or oppose to go by the last winner; may be repeated (banker)"),
    )
    add("--bankroll", default="1000", metavar="X", help=_("play money to start with (1000)"))
    add("--unit", default="10", metavar="X", help=_("the base stake (10)"))
    add("--max-stake", metavar="X", help=_("the largest stake; by default the table's"))
    add("--goal", metavar="X", help=_("the balance at which a trip ends"))
    add("--stop-loss", metavar="X", help=_("the loss at which a trip ends"))
    count_option: dict[str, Any] = {"action": _RecordIfGiven, "type": integer, "metavar": "N"}
    add("--coups", default=200, help=_("the longest trip (200)"), **count_option)
    add("--trips", default=100_000, help=_("how many trips (100000)"), **count_option)
    add("--all-in", action="store_true", help=_("stake what is left when a stake is unaffordable"))
    add("--plot", metavar=_("FILE"), help=_("draw the spread of bankrolls, as PNG, SVG or PDF"))
    add(
        "--replay",
        metavar=_("FILE"),
        help=_("play the coups of this history, and compare with simulated trips as long"),
    )
    add_reading_options(parser)
    add_run_options(parser)


def run(args: Namespace) -> int:
    from baccarat.simulation import run_system
    from baccarat.simulation.trips.output import system_heading, system_summary

    options = {term: getattr(args, term) for term in _TRIP_OPTIONS} | getattr(args, "typed", {})
    if args.replay is not None:
        return _replay(args, options)
    if any(reading_options(args).values()) or args.save_mapping:
        raise BaccaratError(_("The options for reading a history need --replay."))
    result = run_with_options(args, run_system, args.system, **options)
    heading, summary = system_heading(result), system_summary(result)
    return print_result(args, result, heading, summary, _grids(args, result), _notes(args))


def _replay(args: Namespace, options: dict[str, Any]) -> int:
    from baccarat.cli.history_prompts import read_with_prompts
    from baccarat.simulation import Replay, replay_system
    from baccarat.simulation.trips.output import (
        luck_sentence,
        replay_grid,
        replay_summary,
        replay_warnings,
        system_heading,
    )

    source, name = history_source(args.replay)
    replay = partial(run_with_options, args, replay_system, args.system, source, name=name)
    result: Replay = read_with_prompts(
        args, args.replay, lambda reading: replay(**options, **reading)
    )
    report_reading(result._reading, args)
    for warning in replay_warnings(result):
        warn(warning)
    if not result._reading.shoes.all_marked:
        warn(_("The file does not show where each shoe starts, so the roads may span shuffles."))
    simulated = result.simulated
    grids = [replay_grid(result), *_grids(args, simulated)]
    heading, notes = system_heading(simulated), f"{luck_sentence()}\n{_notes(args)}"
    return print_result(args, result, heading, replay_summary(result), grids, notes, simulated)


def _grids(args: Namespace, result: "SystemResult") -> list["FigureTable"]:
    from baccarat.simulation.trips.output import system_grids

    return system_grids(result, args.goal is not None, args.stop_loss is not None)


def _notes(args: Namespace) -> str:
    from baccarat.simulation.trips.staking import compile_system, load_system

    notes = [
        _("A stake over the limit is cut down to it.")
        if compile_system(load_system(args.system)).sees_shoe
        else _("After a push the stake is repeated. A stake over the limit is cut down to it."),
        _("An unaffordable stake is cut down to the balance, and ruin is having nothing to stake.")
        if args.all_in
        else _("Ruin is being unable to afford the next stake."),
        _("A system changes the spread of results, not the house edge."),
        _("The edge is before the table's rounding, which weighs most on small stakes."),
    ]
    return "\n".join(notes)
