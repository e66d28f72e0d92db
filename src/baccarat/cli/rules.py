from argparse import ArgumentParser, Namespace
from typing import Any

from baccarat.cli.options import add_json
from baccarat.cli.output import print_json, say
from baccarat.game.drawing import BANKER_DRAWS_UP_TO, DRAWS_UP_TO, NATURALS, shortcut
from baccarat.game.money import rounding_document
from baccarat.game.output.data import payline_data
from baccarat.game.table import Table
from baccarat.game.words.rules import rule_sections, shortcut_sentences


def configure(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> None:
    if args.json:
        print_json(_rules_data(args.table))
    else:
        show_rules(args.table)


def show_rules(table: Table) -> None:
    for index, (title, lines) in enumerate(rule_sections(table).items()):
        say(f"\n{title}" if index else title, style="bold")
        say(*lines)


def _rules_data(table: Table) -> dict[str, Any]:
    return {
        "drawing": {
            "naturals": NATURALS,
            "player_draws_up_to": DRAWS_UP_TO,
            "banker_draws_up_to_if_player_stood": DRAWS_UP_TO,
            "banker_draws_up_to": BANKER_DRAWS_UP_TO,
        },
        "shortcut": {
            "explanation": shortcut_sentences(),
            "steps": [{"third": third, **shortcut(third)._asdict()} for third in range(10)],
        },
        "table": {
            **{key: getattr(table, key) for key in ("name", "decks", "burn", "cut_card", "ending")},
            "minimum": str(table.minimum),
            "maximum": str(table.maximum),
            "rounding": rounding_document(table.rounding),
        },
        "pays": {name: list(map(payline_data, bet.lines)) for name, bet in table.bets.items()},
    }
