"""`baccarat rules`: prints the drawing rules and a table's pays, or the reasons for the chart."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_json
from baccarat.cli.output import print_json, say
from baccarat.game.choices import banker_choices
from baccarat.game.table import Table
from baccarat.game.words.rules import rule_sections
from baccarat.i18n import _


def configure(parser: ArgumentParser) -> None:
    about = _("show what drawing and standing are worth in each cell of Banker's chart")
    parser.add_argument("--why", action="store_true", help=about)
    add_json(parser)


def run(args: Namespace) -> None:
    if not args.json:
        show_rules(args.table, why=args.why)
    elif args.why:
        # Imported late, because `baccarat play` uses this module and needs no JSON shapes.
        from baccarat.game.output.data import choice_data

        why = list(map(choice_data, banker_choices(table=args.table)))
        print_json({**args.table.to_dict(), "why": why})
    else:
        print_json(args.table.to_dict())


def show_rules(table: Table, *, why: bool = False) -> None:
    for index, (title, lines) in enumerate(rule_sections(table, why=why).items()):
        say(f"\n{title}" if index else title, style="bold")
        say(*lines)
