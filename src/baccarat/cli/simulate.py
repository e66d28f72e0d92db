"""`baccarat simulate`: deals many shoes, and compares the results with the exact odds."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_bets
from baccarat.cli.output import warn
from baccarat.cli.simulation_runs import add_run_options, add_shoes, print_result, run_with_options
from baccarat.i18n import _


def configure(parser: ArgumentParser) -> None:
    add_shoes(parser)
    add_bets(parser, _("a bet to make on every coup; may be repeated (player, banker and tie)"))
    parser.add_argument(
        "--history", metavar=_("FILE"), help=_("add every coup to this CSV file, 5 kB a shoe")
    )
    add_run_options(parser)


def run(args: Namespace) -> int:
    from baccarat.simulation import simulate
    from baccarat.simulation.flat.output import (
        fee_sentences,
        simulation_grids,
        simulation_heading,
        simulation_summary,
    )

    result = run_with_options(args, simulate, args.shoes, args.bet, history=args.history)
    note = _("Results are shares of the stake. One interval in twenty misses its true value.")
    notes = "\n".join([note, *fee_sentences(result)])
    heading, summary = simulation_heading(result), simulation_summary(result)
    try:
        return print_result(args, result, heading, summary, simulation_grids(result), notes)
    finally:
        # Print the warnings last, so that the tables do not push them off the screen.
        for warning in result.warnings:
            warn(warning)
