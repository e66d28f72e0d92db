"""`baccarat vectors`: prints test cases for checking another baccarat engine against this one."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_bets, add_json
from baccarat.cli.output import print_json
from baccarat.history.conformance.cases import vectors
from baccarat.history.conformance.output import vectors_csv
from baccarat.i18n import _


def configure(parser: ArgumentParser) -> None:
    add_bets(parser, _("a bet to cover besides the table's own; may be repeated"))
    add_json(parser)


def run(args: Namespace) -> None:
    cases = vectors(args.table, bets=args.bet or ())
    if args.json:
        print_json(cases.to_dict())
    else:
        print(vectors_csv(cases), end="")
