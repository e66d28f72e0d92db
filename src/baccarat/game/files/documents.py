"""Reading a user's TOML file, and validating its keys and values.

A *document* is the dict that a file parses to. Bet files, table files and the audit's mapping files
share these functions. In the validators, `name` is what an error message calls the value.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from baccarat.errors import BaccaratError, detailed, unknown, using_file, whole_number, within
from baccarat.i18n import _, quoted

FORMAT_VERSION = 3  # For bet and table files. A file of any earlier version is valid in this one.
LARGEST_FILE = 100_000
LONGEST_NAME = 100
DEFAULT_NAME = "custom"  # The default name of a bet or table that is given as a dict.
# This limits both the depth of nesting and the digits of an integer, because one error message
# gives a single number for both.
NESTING_AND_DIGITS_LIMIT = 40
# This is the most dots in one line of text. A line may hold 200 paylines with decimal pays.
_MOST_DOTS = 400
_KEY_DOT = re.compile(r"""\.[ \t]*[\w"'-]""")
_RANGE = re.compile(r"\s*([0-9]{1,2})\s*(?:(?:-|–|\.\.)\s*([0-9]{1,2})|\+)\s*")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def read_text(path: Path) -> str:
    """Read a small UTF-8 file, with errors that name the file."""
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
    """Refuse deep nesting and huge integers, which Python may be unable even to print."""
    if depth > NESTING_AND_DIGITS_LIMIT or (
        isinstance(value, int) and abs(value) >= 10**NESTING_AND_DIGITS_LIMIT
    ):
        raise _too_complex()
    if isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            _check_size(part, depth + 1)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML into a document. Numbers with decimals become `Decimal`, so they stay exact."""
    # Refuse long dotted keys, because tomllib's memory use grows with the square of their length.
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
    """Check the document's `version` and size, and return a copy without that key."""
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
    """Return a list or tuple as a list, and wrap any other value in one."""
    return list(value) if isinstance(value, list | tuple) else [value]


def expand_values(given: object, name: str, highest: int | None = None) -> list[Any]:
    """Return one value or several as a list, which must not be empty.

    If `highest` is given, ranges like "4-7" and "4+" are expanded, and "4+" ends at `highest`.
    """
    values: list[Any] = []
    for value in as_list(given):
        numbers = range(0)
        if highest and isinstance(value, str) and (ends := _RANGE.fullmatch(value)):
            numbers = range(int(ends[1]), int(ends[2] or highest) + 1)
        values += numbers or [value]  # A backward range stays text, for the caller to refuse.
    if not values:
        raise BaccaratError(_("{name} needs at least one value.", name=name), given)
    return values


def check_keys(value: object, name: str, keys: Iterable[str]) -> Mapping[str, Any]:
    """Return `value` if it is a TOML table whose keys are all among `keys`."""
    known = list(keys)
    if not isinstance(value, Mapping):
        message = _("{name} must be a TOML table, like {{ {key} = ... }}.", name=name, key=known[0])
        raise BaccaratError(message, value)
    for key in value:
        if key not in known:
            raise unknown(_("{name} has no key {key}.", name=name, key=quoted(key)), key, known)
    return value


def by_number(value: object, name: str, low: int, high: int) -> dict[int, Any]:
    """Return a TOML table whose keys are whole numbers from `low` to `high`, in rising order."""
    if not isinstance(value, Mapping):
        message = _("{name} must be a TOML table, like {{ {key} = ... }}.", name=name, key=low + 1)
        raise BaccaratError(message, value)
    entries = {}
    for key, part in value.items():
        is_digits = isinstance(key, str) and re.fullmatch("[0-9]{1,9}", key)
        number = whole_number(int(key) if is_digits else key, name, low, high)
        if number in entries:
            raise BaccaratError(_("{name} has {key} twice.", name=name, key=number), value)
        entries[number] = part
    return dict(sorted(entries.items()))


def parse_name(value: object, name: str) -> str:
    """Return a name or a title, which must be one short line without control characters."""
    text = value.strip() if isinstance(value, str) else ""
    if 0 < len(text) <= LONGEST_NAME and not _CONTROL_CHARACTER.search(text):
        return text
    message = _(
        "{name} must be one line of text in quotes, at most {longest} characters long.",
        name=name,
        longest=LONGEST_NAME,
    )
    raise BaccaratError(message, value)
