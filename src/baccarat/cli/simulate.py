"""`baccarat simulate`: deals many shoes, and compares the results with the exact odds."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_bets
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
        simulation_grids,
        simulation_heading,
        simulation_summary,
    )

    result = run_with_options(args, simulate, args.shoes, args.bet, history=args.history)
    note = _("Results are shares of the stake. One interval in twenty misses its true value.")
    return print_result(
        args,
        result,
        simulation_heading(result),
        simulation_summary(result),
        simulation_grids(result),
        note,
    )
