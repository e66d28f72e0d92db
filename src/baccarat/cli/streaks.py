"""`baccarat streaks`: prints the exact chance of a run of each length."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_json, integer
from baccarat.cli.output import grid, print_json, say
from baccarat.game.words.names import side_name
from baccarat.i18n import _, chance_words, ngettext, number
from baccarat.odds import streaks
from baccarat.odds.streaks_odds import USUAL_COUPS

RAREST_SHOWN = 1e-6  # The table stops here to fit a screen. The JSON has the longer runs too.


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
    title = ngettext(
        "The chance of a run within {count} coup",
        "The chance of a run within {count} coups",
        found.coups,
    )
    headings = [_("At least"), side_name("banker"), side_name("player"), _("Either"), _("One in")]
    rows = [
        [
            number(length),
            *map(chance_words, (odds.banker, odds.player, odds.either)),
            number(1 / odds.either, 1),
        ]
        for length, odds in found.lengths.items()
        if odds.either >= RAREST_SHOWN
    ]
    say(title, style="bold")
    say("", grid(headings, rows, words=0), "")
    say(_("A tie does not end a run. Each coup is taken to come from a full shoe."))
    say(_("A run says nothing about who wins the next coup."))
