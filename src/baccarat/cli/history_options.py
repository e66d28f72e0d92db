"""The options of every command that reads a hand history, such as `--column` and `--mapping`."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING, Any

from baccarat.cli.options import add_bets
from baccarat.cli.output import console, warn
from baccarat.errors import BaccaratError
from baccarat.i18n import _, join_clauses, number, quoted

if TYPE_CHECKING:
    from baccarat.history.reading import HistoryReader


def add_reading_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar=_("ROLE=NAME"),
        help=_("what a column holds, like winner=call or player_cards=3; may be repeated"),
    )
    parser.add_argument(
        "--codes", metavar="0=P,1=B,2=T", help=_("the file's own codes for the results")
    )
    parser.add_argument(
        "--encoding", metavar=_("NAME"), help=_("like utf-8, cp1252, gb18030 or big5")
    )
    parser.add_argument(
        "--sheet",
        metavar=_("NAME"),
        help=_("read only this sheet of a workbook, or this list in JSON"),
    )
    parser.add_argument(
        "--separator",
        metavar=_("SIGN"),
        help=_("what stands between cells: a sign, or tab, spaces, aligned or none"),
    )
    parser.add_argument(
        "--header",
        metavar=_("ROW"),
        help=_("the number of the row that has the headings, two rows like 1-2, or none"),
    )
    parser.add_argument(
        "--mapping", metavar=_("FILE"), help=_("read the file as this saved mapping says")
    )
    parser.add_argument(
        "--save-mapping",
        metavar=_("FILE"),
        help=_("save how the file was read, for others of its kind"),
    )


def add_file(parser: ArgumentParser) -> None:
    """Add the history file argument, the options for reading it, and `--bet`."""
    parser.add_argument(
        "file",
        nargs="?",
        metavar=_("FILE"),
        help=_("CSV, TSV, Excel, JSON, JSON Lines or a list of results; - for standard input"),
    )
    add_reading_options(parser)
    add_bets(parser, _("a bet of your own that the file has stakes on; may be repeated"))


def _parse_assignments(texts: Iterable[str], example: str) -> dict[str, str]:
    """Parse texts like "winner=call" into a dictionary. An error message shows `example`."""
    pairs: dict[str, str] = {}
    for text in texts:
        # A file may write a tie as "=". Its code is then given as "==T", so split at the last sign.
        parts = text.rpartition("=") if text.strip().startswith("=") else text.partition("=")
        key, equals, value = map(str.strip, parts)
        if not (key and equals and value):
            message = _("{text} is not understood. Write it like {example}.")
            raise BaccaratError(message.format(text=quoted(text), example=example), text)
        if pairs.setdefault(key, value) != value:
            raise BaccaratError(_("{name} is given twice.", name=quoted(key)), text)
    return pairs


def _mapping(args: Namespace) -> object:
    """Return the `mapping` argument, which is the only way to pass `--separator` and `--header`."""
    if args.separator is None and args.header is None:
        return args.mapping
    from baccarat.history.settings import settings_from

    return settings_from(args.mapping, separator=args.separator, header=args.header).document()


def reading_options(args: Namespace) -> dict[str, Any]:
    """Return the parsed options as keyword arguments for `audit` and `settings_from`."""
    codes = [part for part in re.split("[,;]", args.codes or "") if part.strip()]
    return {
        "columns": _parse_assignments(args.column, "--column winner=call"),
        "codes": _parse_assignments(codes, "--codes 0=P,1=B,2=T"),
        "encoding": args.encoding,
        "sheet": args.sheet,
        "mapping": _mapping(args),
    }


def history_source(file: str | None) -> tuple[str | IO[bytes], str]:
    """Return the path or stream to read, and its name for messages. "-" means standard input."""
    if file not in (None, "-"):
        return str(file), str(file)
    if sys.stdin is None or (file is None and sys.stdin.isatty()):
        raise BaccaratError(_("Name a history file, or pipe one in."))
    return sys.stdin.buffer, _("standard input")


def report_reading(reading: "HistoryReader", args: Namespace) -> None:
    """Say on standard error how a history was read and what was skipped, and save its mapping.

    This is for the commands other than `audit`, whose report already says these things.
    """
    from baccarat.history.settings import save_mapping

    if args.save_mapping:
        save_mapping(reading.mapping.document(), args.save_mapping)
    if reading.context.format != "list":
        used = [column for column in reading.columns.values() if column.role != "ignore"]
        columns = join_clauses(dict.fromkeys(f"{quoted(c.name)} {c.meaning}" for c in used))
        console(stderr=True).print(_("Columns: {columns}.", columns=columns), style="dim")
    for note in reading.log.notes():
        if note.topic == "left_over":
            warn(note.message)
    if reading.unreadable:
        message = _("Rows that could not be read whole: {count}. Run baccarat audit to see them.")
        warn(message.format(count=number(reading.unreadable)))
