"""The options for reading a history, which `audit` and `roads` share."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import IO, Any

from baccarat.errors import BaccaratError
from baccarat.i18n import _, quoted


def add_reading(parser: ArgumentParser) -> None:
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
    parser.add_argument("--sheet", metavar=_("NAME"), help=_("read only this sheet of a workbook"))


def _pairs(texts: Iterable[str], example: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts:
        key, equals, value = map(str.strip, text.partition("="))
        if not (key and equals and value):
            message = _("{text} is not understood. Write it like {example}.")
            raise BaccaratError(message.format(text=quoted(text), example=example), text)
        if pairs.setdefault(key, value) != value:
            raise BaccaratError(_("{name} is given twice.", name=quoted(key)), text)
    return pairs


def reading_options(args: Namespace) -> dict[str, Any]:
    codes = [part for part in re.split("[,;]", args.codes or "") if part.strip()]
    return {
        "columns": _pairs(args.column, "--column winner=call"),
        "codes": _pairs(codes, "--codes 0=P,1=B,2=T"),
        "encoding": args.encoding,
        "sheet": args.sheet,
    }


def source_of(file: str | None) -> tuple[str | IO[bytes], str]:
    """What to read, and what to call it."""
    if file not in (None, "-"):
        return str(file), str(file)
    if sys.stdin is None or (file is None and sys.stdin.isatty()):
        raise BaccaratError(_("Name a history file, or pipe one in."))
    return sys.stdin.buffer, _("standard input")
