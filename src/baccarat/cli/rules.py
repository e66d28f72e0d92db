"""`baccarat rules`: prints the drawing rules and a table's pays."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_json
from baccarat.cli.output import print_json, say
from baccarat.game.table import Table
from baccarat.game.words.rules import rule_sections


def configure(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> None:
    if args.json:
        print_json(args.table.to_dict())
    else:
        show_rules(args.table)


def show_rules(table: Table) -> None:
    for index, (title, lines) in enumerate(rule_sections(table).items()):
        say(f"\n{title}" if index else title, style="bold")
        say(*lines)
