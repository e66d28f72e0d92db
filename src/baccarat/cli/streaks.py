"""`baccarat streaks`: prints the exact chance of a run of each length."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_json, integer
from baccarat.cli.output import grid, print_json, say
from baccarat.i18n import _
from baccarat.odds import streaks
from baccarat.odds.streaks_odds import USUAL_COUPS
from baccarat.odds.streaks_output import streaks_grid, streaks_notes, streaks_title


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--coups",
        type=integer,
        default=USUAL_COUPS,
        metavar="N",
        help=_("how many coups; by default 80, which is about one shoe"),
    )
    add_json(parser)


def run(args: Namespace) -> None:
    found = streaks(args.coups, table=args.table)
    if args.json:
        print_json(found.to_dict())
        return
    say(streaks_title(found), style="bold")
    say("", grid(*streaks_grid(found), words=0), "", *streaks_notes())
