from argparse import ArgumentParser, Namespace

from baccarat.cli.options import integers
from baccarat.cli.runs import add_run_options, add_shoes, report, run_with_options
from baccarat.i18n import _, number


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("bet", metavar=_("NAME|FILE"), help=_("the bet to count for, like dragon-7"))
    add_shoes(parser)
    add(
        "--tags",
        type=integers,
        metavar="T0,...,T9",
        help=_("whole numbers for the values 0 (tens and courts) to 9; derived if left out"),
    )
    add("--trigger", metavar="X", help=_("the true count to bet at; the best one if left out"))
    add(
        "--perfect",
        action="store_true",
        help=_("bet whenever the exact expected value is positive"),
    )
    add("--plot", metavar=_("FILE"), help=_("draw the figures by cut depth, as PNG, SVG or PDF"))
    add_run_options(parser)


def run(args: Namespace) -> int:
    from baccarat.simulation import count
    from baccarat.simulation.counting.output import count_grids

    options = {key: getattr(args, key) for key in ("tags", "trigger", "perfect")}
    result = run_with_options(args, count, args.bet, args.shoes, **options)
    shown = {"bet": result.bet.title, "shoes": number(result.shoes)}
    if result.trigger is None:
        heading = _("{bet}, bet whenever it gains: {shoes} shoes", **shown)
    else:
        shown["trigger"] = number(result.trigger)
        heading = _("{bet}, bet at a true count of {trigger} or more: {shoes} shoes", **shown)
    note = _(
        "Each bet is one unit, and adds its exact expected value, not what it happened to win."
    )
    if result.correlation is not None:
        fit = _("The tags' correlation with the effects of removal is {correlation}.")
        note += "\n" + fit.format(correlation=number(result.correlation, 3))
    return report(args, result, heading, count_grids(result), note)
