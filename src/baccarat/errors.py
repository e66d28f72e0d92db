"""The error that bad input raises, and the checks and wordings that many parts share."""

import errno
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral
from os import PathLike
from typing import TypeVar

from baccarat.i18n import N_, _, any_of, labelled, printable, prose, quoted

_FILE_PROBLEMS = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.EACCES: N_("permission was denied"),
    errno.EISDIR: N_("it is a folder"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EFBIG: N_("the file would pass the limit on its size"),
    errno.ENOTDIR: N_("a part of the path is not a folder"),
    errno.EROFS: N_("the disk is read-only"),
    errno.ENAMETOOLONG: N_("the name is too long"),
}


class BaccaratError(ValueError):
    """Bad input. The message is in the current language, and `given` is the input at fault."""

    def __init__(self, message: str, given: object = None) -> None:
        super().__init__(message)
        self.given = given


class MissingExtra(BaccaratError, ImportError):
    pass


def unknown(opening: str, given: object, known: Iterable[str]) -> BaccaratError:
    """An error that starts with `opening`, suggests the nearest name and lists the valid ones."""
    from difflib import get_close_matches

    names = list(known)
    near = get_close_matches(str(given).lower()[:100], names, n=1)
    hint = [_("Did you mean {name}?", name=quoted(near[0]))] if near else []
    choices = _("Choose from {names}.", names=any_of(map(printable, names)))
    return BaccaratError(prose([opening, *hint, choices]), given)


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """`value` as a Python integer, which cannot overflow, if it is from `low` to `high`."""
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    message = _(
        "{name} must be a whole number from {low} to {high}, not {value}.",
        name=name,
        low=low,
        high=high,
        value=quoted(value),
    )
    if isinstance(value, str) and value.isdecimal():
        message += " " + _("Write it without quotes.")
    raise BaccaratError(message, value)


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Report a failed import with the command that installs it."""
    try:
        yield
    except MissingExtra:
        raise
    except ImportError as error:
        message = _(
            "This needs the extra {extra}. In the project's folder, run: "
            '{python} -m pip install -e ".[{extra}]"',
            extra=extra,
            python=sys.executable,
        )
        raise MissingExtra(message, extra) from error


def detailed(sentence: str, detail: object) -> str:
    """A library's own words are English, so they stand apart from the sentence."""
    return f"{sentence} " + _("Details: {detail}", detail=printable(detail, 500))


def problem_words(error: OSError) -> str:
    """The system's own words are English, so a rare error goes by its code."""
    code = errno.errorcode.get(error.errno or 0, type(error).__name__)
    known = _FILE_PROBLEMS.get(error.errno or 0)
    return _(known) if known else _("system error {code}", code=code)


@contextmanager
def using_file(path: str | PathLike[str]) -> Iterator[None]:
    """Report the operating system's complaints about `path` as bad input."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        message = _("Cannot use {path}: {reason}.", path=quoted(path), reason=problem_words(error))
        raise BaccaratError(message, path) from error


Choice = TypeVar("Choice", bound=str)


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put `place` in front of any error raised inside."""
    try:
        yield
    except BaccaratError as error:
        error.args = (labelled(printable(place), error),)
        raise


def choice(value: object, name: str, known: Iterable[Choice]) -> Choice:
    options = list(known)
    for option in options:
        if isinstance(value, str) and value.strip().lower() == option:
            return option
    raise unknown(_("{name} cannot be {value}.", name=name, value=quoted(value)), value, options)


class StorageError(BaccaratError):
    """The fault lies with the file, not with what was asked of it."""
