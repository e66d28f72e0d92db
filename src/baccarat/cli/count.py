"""`baccarat count`: simulates counting cards for one or more bets, and prints what it gains."""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING, Any

from baccarat.cli.options import integer, integers
from baccarat.cli.output import grid, say, warn
from baccarat.cli.simulation_runs import add_run_options, add_shoes, print_result, run_with_options
from baccarat.i18n import _, number, quoted

if TYPE_CHECKING:
    from baccarat.presentation.tables import FigureTable
    from baccarat.simulation import CountResult


class _OfLatestBet(Action):
    """Stores an option with the bet that was named last: by `--also`, or else the first bet."""

    def __call__(self, _parser: object, args: Namespace, value: Any, _name: object = None) -> None:
        options = args.also[-1] if args.also else vars(args)
        options[self.dest] = True if self.nargs == 0 else value


def _parse_assignments(text: str) -> dict[str, int]:
    """Parse text like "A=1,8=-2" into a dictionary."""
    pairs: dict[str, int] = {}
    for part in re.split(r"\s*[,;\s]\s*", re.sub(r"\s*=\s*", "=", text.strip().replace("−", "-"))):
        name, equals, value = part.partition("=")
        if not equals:
            raise ArgumentTypeError(_("{text} is not a pair like 8=2", text=quoted(part)))
        if name in pairs:
            raise ArgumentTypeError(_("{text} is given twice", text=quoted(name)))
        pairs[name] = integer(value)
    return pairs


def _tags(text: str) -> dict[str, int] | list[int]:
    return _parse_assignments(text) if "=" in text else integers(text)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("bet", metavar=_("NAME|FILE"), help=_("the bet to count for, like dragon-7"))
    add_shoes(parser)
    about = _(
        "by name, like A=1,8=-2,T=1, or ten numbers for the values 0 (tens and courts) to 9; "
        "derived if left out"
    )
    add("--tags", action=_OfLatestBet, type=_tags, metavar=_("TAGS"), help=about)
    about = _("the true count to bet at; the best one if left out")
    add("--trigger", action=_OfLatestBet, metavar="X", help=about)
    about = _("the units to stake from each count up, like 4=1,6=2,8=4")
    add("--ramp", action=_OfLatestBet, type=_parse_assignments, metavar="X=N,...", help=about)
    about = _("bet by the running count, as unbalanced tags do")
    add("--running", action=_OfLatestBet, nargs=0, default=False, help=about)
    about = _("bet whenever the exact expected value is positive")
    add("--perfect", action="store_true", help=about)
    about = _(
        "another bet on the same shoes, with any --tags, --trigger, --ramp or --running after it"
    )
    add(
        "--also", action="append", type=lambda bet: {"bet": bet}, metavar=_("NAME|FILE"), help=about
    )
    about = _("give the edge at the counts that are not bet too, which is slower")
    add("--every-count", action="store_true", help=about)
    about = _("the risk of ruin that the bankroll allows (0.05)")
    add("--ruin", default="0.05", metavar="X", help=about)
    add("--plot", metavar=_("FILE"), help=_("draw the figures by cut depth, as PNG, SVG or PDF"))
    add_run_options(parser)


def _correlation_lines(result: "CountResult") -> list[str]:
    if result.correlation is None:
        return []
    message = _("The tags' correlation with the effects of removal is {correlation}.")
    return [message.format(correlation=number(result.correlation, 3))]


def _show(result: "CountResult", heading: str, summary: str, grids: "list[FigureTable]") -> None:
    say(heading, style="bold")
    say(summary)
    for table in grids:
        say("", grid(*table))
    say("", *(f"{line}\n" for line in _correlation_lines(result)))


def run(args: Namespace) -> int:
    from baccarat.simulation import CountedBet, count
    from baccarat.simulation.counting.output import (
        count_grids,
        count_heading,
        count_summary,
        decision_grid,
    )

    keys = ("tags", "trigger", "ramp", "running", "perfect", "every_count", "ruin")
    options = {key: getattr(args, key) for key in keys}
    also = [CountedBet(**one) for one in args.also or ()]
    result = run_with_options(args, count, args.bet, args.shoes, also=also, **options)
    results = [result, *result.also]
    note = _(
        "Each bet adds its exact expected value. Only the spread is from what it happened to win."
    )
    if result.together:
        for one in () if args.json else results:
            _show(one, count_heading(one), count_summary(one), count_grids(one))
        heading, grids = _("All the bets together"), [decision_grid(result.together, result.ruin)]
    else:
        heading, grids = count_heading(result), count_grids(result)
        note = "\n".join([note, *_correlation_lines(result)])
    try:
        return print_result(
            args, result, heading, count_summary(result.together or result), grids, note
        )
    finally:
        # Print the warnings last, so that the tables do not push them off the screen.
        for one in results:
            for warning in one.warnings:
                warn(warning)
