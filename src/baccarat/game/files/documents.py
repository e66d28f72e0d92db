"""Reading a TOML file of the product's, and checking its keys."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from baccarat.errors import BaccaratError, detailed, unknown, using_file, within
from baccarat.i18n import _, quoted

FORMAT_VERSION = 2  # Of bet and table files. It only adds to version 1.
LARGEST_FILE = 100_000
LONGEST_NAME = 100
UNNAMED = "custom"  # For a dict, which has no file's name to go by.
NESTING_AND_DIGITS_LIMIT = 40
_MOST_DOTS = 400  # In a line, which may hold two hundred paylines.
_KEY_DOT = re.compile(r"""\.[ \t]*[\w"'-]""")
_RANGE = re.compile(r"\s*([0-9]{1,2})\s*(?:(?:-|–|\.\.)\s*([0-9]{1,2})|\+)\s*")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def read_text(path: Path) -> str:
    """A small UTF-8 file that a user wrote."""
    with using_file(path), path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    with within(path):
        if len(data) > LARGEST_FILE:
            raise BaccaratError(_("The file is over {size} bytes.", size=LARGEST_FILE), path)
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise BaccaratError(_("The file is not UTF-8. Save it as UTF-8 text."), path) from None


def _too_complex() -> BaccaratError:
    message = _("The settings are nested over {most} deep, or hold a number of over {most} digits.")
    return BaccaratError(message.format(most=NESTING_AND_DIGITS_LIMIT))


def _check_size(value: object, depth: int = 0) -> None:
    if depth > NESTING_AND_DIGITS_LIMIT or (
        isinstance(value, int) and abs(value) >= 10**NESTING_AND_DIGITS_LIMIT
    ):
        raise _too_complex()
    if isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            _check_size(part, depth + 1)


def parse_toml(text: str) -> dict[str, Any]:
    # tomllib's memory grows with the square of a dotted key's length.
    if any(len(_KEY_DOT.findall(line)) > _MOST_DOTS for line in text.split("\n")):
        raise _too_complex()
    try:
        document = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError, InvalidOperation) as error:
        message = detailed(_("This is not valid TOML."), error)
        raise BaccaratError(message, text) from None
    if not document:
        raise BaccaratError(_("The file holds no settings."), text)
    return document


def without_version(given: Mapping[str, Any], latest: int = FORMAT_VERSION) -> dict[str, Any]:
    """A file's settings, if this program reads its version."""
    _check_size(given)
    document = dict(given)
    version = document.pop("version", latest)
    if str(version) not in map(str, range(1, latest + 1)):
        message = _(
            "The file has version {version}, and this program reads version {known}.",
            version=quoted(version),
            known=latest,
        )
        raise BaccaratError(message, version)
    return document


def as_list(value: object) -> list[Any]:
    """One value, or a list of them."""
    return list(value) if isinstance(value, list | tuple) else [value]


def expand_values(given: object, name: str, highest: int | None = None) -> list[Any]:
    """One value or a list, in which "4-7" and "4+" are ranges if numbers go up to `highest`."""
    values: list[Any] = []
    for value in as_list(given):
        ends = _RANGE.fullmatch(value) if highest and isinstance(value, str) else None
        low, high = (int(ends[1]), int(ends[2] or highest or 0)) if ends else (1, 0)
        values += range(low, high + 1) if low <= high else [value]
    if not values:
        raise BaccaratError(_("{name} needs at least one value.", name=name), given)
    return values


def check_keys(value: object, name: str, keys: Iterable[str]) -> Mapping[str, Any]:
    """`value` as a TOML table that holds no keys but `keys`."""
    known = list(keys)
    if not isinstance(value, Mapping):
        message = _("{name} must be a TOML table, like {{ {key} = ... }}.", name=name, key=known[0])
        raise BaccaratError(message, value)
    for key in value:
        if key not in known:
            raise unknown(_("{name} has no key {key}.", name=name, key=quoted(key)), key, known)
    return value


def parse_name(value: object, name: str) -> str:
    text = value.strip() if isinstance(value, str) else ""
    if 0 < len(text) <= LONGEST_NAME and not _CONTROL.search(text):
        return text
    message = _(
        "{name} must be one line of text in quotes, at most {longest} characters long.",
        name=name,
        longest=LONGEST_NAME,
    )
    raise BaccaratError(message, value)
