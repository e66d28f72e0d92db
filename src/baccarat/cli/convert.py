import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from baccarat.cli.asking import read_asking
from baccarat.cli.history_options import account_for, add_file, source_of
from baccarat.history.coups import coups_of, write_history
from baccarat.history.reading import Reading
from baccarat.history.settings import settings_from


def configure(parser: ArgumentParser) -> None:
    add_file(parser)


def run(args: Namespace) -> None:
    def convert(options: dict[str, Any]) -> None:
        reading = Reading(args.table, settings_from(**options), args.bet or ())
        write_history(coups_of(reading, *source_of(args.file)), reading, sys.stdout)
        account_for(reading, args)

    read_asking(args, args.file, convert)
