"""`baccarat risk`: prints how much fixed stakes can win or lose over a number of coups."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_json, add_stakes, integer, stakes_in
from baccarat.cli.output import grid, print_json, say
from baccarat.i18n import _, ngettext, printable


def configure(parser: ArgumentParser) -> None:
    add, share = parser.add_argument, _("SHARE")
    add_stakes(parser, _("a stake on every coup, like banker=100; may be repeated"))
    add("--coups", type=integer, required=True, metavar="N", help=_("how many coups"))
    add("--bankroll", metavar="X", help=_("the money in hand; play stops when it runs out"))
    add("--win", metavar="X", help=_("give the chance of this net or more"))
    add("--loss-rebate", metavar=share, help=_("the share of a trip's loss that is given back"))
    add("--rolling", metavar=share, help=_("the commission on each chip that is lost"))
    add("--plot", metavar=_("FILE"), help=_("draw the distribution, as PNG, SVG or PDF"))
    add_json(parser)


def run(args: Namespace) -> None:
    from baccarat.odds import risk
    from baccarat.odds.risks.output import (
        method_sentence,
        percentiles_grid,
        risk_grid,
        risk_summary,
    )

    names = ("table", "bankroll", "win", "loss_rebate", "rolling")
    options = {name: getattr(args, name) for name in names}
    found = risk(stakes_in(args.bet), args.coups, **options)
    if args.plot:
        found.plot(args.plot)
    if args.json:
        print_json(found.to_dict())
        return
    say(ngettext("The net of {count} coup", "The net of {count} coups", found.coups), style="bold")
    say(risk_summary(found))
    say("", grid(*risk_grid(found)), "", grid(*percentiles_grid(found)), "", method_sentence(found))
    if args.plot:
        say(_("Wrote {path}.", path=printable(args.plot)))
