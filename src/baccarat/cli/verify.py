"""`baccarat verify`: checks a finished shoe's record against its commitment and seed."""

from argparse import ArgumentParser, Namespace

from baccarat.cli import exit_status
from baccarat.cli.options import add_json
from baccarat.cli.output import print_json, say
from baccarat.game.fairness.verification import verdict_sentence, verify
from baccarat.i18n import _, quoted


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar=_("FILE"), help=_("a shoe record from the browser table"))
    parser.add_argument(
        "--commitment", metavar="HEX", help=_("the commitment that you noted before the shoe")
    )
    parser.add_argument("--seed", metavar=_("TEXT"), help=_("the seed that you gave"))
    add_json(parser)


def run(args: Namespace) -> int:
    found = verify(args.file, commitment=args.commitment, seed=args.seed)
    if args.json:
        print_json(found.to_dict())
        return 0 if found.verified else exit_status.FAULTS_FOUND
    say(
        _("Table: {name}", name=found.table.title),
        _("Commitment: {commitment}", commitment=found.commitment),
        _("Your seed: {seed}", seed=quoted(found.seed)),
        _("Coups in the record: {count}", count=found.coups),
    )
    if not found.complete:
        say(_("The record says that you ended this shoe early."))
    verdict = verdict_sentence(found)
    if not found.verified:
        say("", *found.faults)
        say(verdict, style="bold red")
        return exit_status.FAULTS_FOUND
    if not found.unchecked:
        say("", verdict, style="bold green")
        return 0
    missing = {
        "commitment": _("Not checked: that the commitment is the one you noted. Use --commitment."),
        "seed": _("Not checked: that the seed is the one you gave. Use --seed."),
    }
    say("", verdict, *(missing[name] for name in found.unchecked), style="bold yellow")
    return 0
