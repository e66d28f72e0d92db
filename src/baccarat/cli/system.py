from argparse import ArgumentParser, Namespace

from baccarat.cli.options import integer
from baccarat.cli.runs import add_run_options, report, run_with_options
from baccarat.i18n import _, number, quoted


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "system",
        metavar=_("NAME|FILE"),
        help=_(
            "flat, martingale, paroli, fibonacci, dalembert, labouchere, 1-3-2-6, oscar, "
            "or a Python file"
        ),
    )
    add(
        "--bet",
        default="banker",
        metavar=_("NAME|FILE"),
        help=_("a bet, or follow or oppose to go by the last winner (banker)"),
    )
    add("--bankroll", default="1000", metavar="X", help=_("play money to start with (1000)"))
    add("--unit", default="10", metavar="X", help=_("the base stake (10)"))
    add("--max-stake", metavar="X", help=_("the largest stake; by default the table's"))
    add("--goal", metavar="X", help=_("the balance at which a trip ends"))
    add("--coups", type=integer, default=200, metavar="N", help=_("the longest trip (200)"))
    add("--trips", type=integer, default=100_000, metavar="N", help=_("how many trips (100000)"))
    add("--all-in", action="store_true", help=_("stake what is left when a stake is unaffordable"))
    add("--plot", metavar=_("FILE"), help=_("draw the spread of bankrolls, as PNG, SVG or PDF"))
    add_run_options(parser)


def run(args: Namespace) -> int:
    from baccarat.simulation import run_system
    from baccarat.simulation.trips.output import system_grids

    terms = ("bankroll", "unit", "max_stake", "goal", "coups", "trips", "all_in")
    options = {term: getattr(args, term) for term in terms}
    result = run_with_options(args, run_system, args.system, args.bet, **options)
    heading = _(
        "{system} on {bet}: {trips} trips of up to {coups} coups",
        system=quoted(result.system),
        bet=quoted(args.bet),
        trips=number(result.trips),
        coups=number(args.coups),
    )
    notes = [
        _("After a push the stake is repeated. A stake over the limit is cut down to it."),
        _("An unaffordable stake is cut down to the balance, and ruin is having nothing to stake.")
        if args.all_in
        else _("Ruin is being unable to afford the next stake."),
        _("A system changes the spread of results, not the house edge."),
        _("The edge is before the table's rounding, which weighs most on small stakes."),
    ]
    grids = system_grids(result, with_goal=args.goal is not None)
    return report(args, result, heading, grids, "\n".join(notes))
