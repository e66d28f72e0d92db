"""`baccarat vectors`: prints test cases for checking another baccarat engine against this one."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_bets, add_json
from baccarat.cli.output import print_json, warn
from baccarat.history.conformance.cases import bets_left_out, vectors
from baccarat.history.conformance.output import vectors_csv
from baccarat.i18n import _, all_of, quoted


def configure(parser: ArgumentParser) -> None:
    add_bets(parser, _("a bet to cover besides the table's own; may be repeated"))
    add_json(parser)


def run(args: Namespace) -> None:
    cases = vectors(args.table, bets=args.bet or ())
    if left_out := bets_left_out(cases.table):
        message = _("The cases leave out {bets}. They cover no insurance, streaks or meters.")
        warn(message.format(bets=all_of(quoted(bet.name) for bet in left_out)))
    if args.json:
        print_json(cases.to_dict())
    else:
        print(vectors_csv(cases), end="")
