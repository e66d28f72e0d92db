"""Options and value types that several commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from decimal import Decimal

from baccarat.errors import BaccaratError
from baccarat.i18n import _, quoted


def integer(text: str) -> int:
    """Parse an integer, which may be written like 1000000, 1,000,000 or 1e6."""
    if re.fullmatch(r"[-+]?\d{1,3}([_,\s]\d{3}){1,13}", text.strip()):
        text = re.sub(r"[_,\s]", "", text)
    if not re.fullmatch(r"[-+]?\d{1,50}([eE]\d{1,2})?", text.strip()):
        raise ArgumentTypeError(_("{text} is not a whole number", text=quoted(text)))
    return int(Decimal(text))


def integers(text: str) -> list[int]:
    return [integer(part) for part in re.split(r"\s*[,;\s]\s*", text.strip().replace("−", "-"))]


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one JSON document"))


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=integer, metavar="N", help=_("the same number gives the same cards")
    )


def add_bets(parser: ArgumentParser, about: str) -> None:
    parser.add_argument("--bet", action="append", metavar=_("NAME|FILE"), help=about)


def add_remove(parser: ArgumentParser) -> None:
    about = _("cards that have left the shoe")
    parser.add_argument(
        "--remove", nargs="+", action="extend", default=[], metavar=_("CARDS"), help=about
    )


def add_stakes(parser: ArgumentParser, about: str) -> None:
    parser.add_argument("--bet", action="append", default=[], metavar=_("NAME=STAKE"), help=about)


def stakes_in(texts: list[str]) -> list[tuple[str, str]]:
    """Split texts like "banker=20" into pairs of a bet and its stake."""
    for text in texts:
        if "=" not in text:
            message = _("{text} has no stake. Write a bet like banker=20.", text=quoted(text))
            raise BaccaratError(message, text)
    return [text.rpartition("=")[::2] for text in texts]
