from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_json
from baccarat.cli.output import print_json, say
from baccarat.game.fairness.shoe_record import verify
from baccarat.i18n import _, quoted


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar=_("FILE"), help=_("a shoe record from the browser table"))
    parser.add_argument(
        "--commitment", metavar="HEX", help=_("the commitment that you noted before the shoe")
    )
    add_json(parser)


def run(args: Namespace) -> int:
    found = verify(args.file, commitment=args.commitment)
    if args.json:
        print_json(found.to_dict())
        return 0 if found.verified else 1
    say(
        _("Table: {name}", name=found.table.name),
        _("Commitment: {commitment}", commitment=found.commitment),
        _("Your seed: {seed}", seed=quoted(found.seed)),
        _("Coups in the record: {count}", count=found.coups),
    )
    if not found.complete:
        say(_("The record says that you ended this shoe early."))
    if not found.verified:
        say("", *found.faults)
        say(_("Not verified: the record does not match."), style="bold red")
        return 1
    verdict = _("Verified: the secret matches the commitment, and every card and payout follows.")
    say("", verdict, style="bold green")
    if args.commitment is None:
        say(_("This counts only if the commitment and the seed are the ones that you noted."))
    return 0
