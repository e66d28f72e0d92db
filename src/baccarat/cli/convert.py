import sys
from argparse import ArgumentParser, Namespace

from baccarat.cli.history_options import account_for, add_file, reading_options, source_of
from baccarat.history.coups import coups_of, write_history
from baccarat.history.reading import Reading
from baccarat.history.settings import settings_from


def configure(parser: ArgumentParser) -> None:
    add_file(parser)


def run(args: Namespace) -> None:
    reading = Reading(args.table, settings_from(**reading_options(args)), args.bet or ())
    write_history(coups_of(reading, *source_of(args.file)), reading, sys.stdout)
    account_for(reading, args)
