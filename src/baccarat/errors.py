"""The package's exceptions, and the helpers that validate input and word error messages."""

import errno
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from os import PathLike
from typing import TypeVar, cast

from baccarat.i18n import N_, _, any_of, labelled, printable, prose, quoted

Choice = TypeVar("Choice", bound=str)

# A larger float may not be the number that was written: 1e23 is not 10**23.
_LARGEST_EXACT_FLOAT = 2**53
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
    """The input is not valid.

    The message is in the current language, and `given` is the input that caused the error.
    """

    def __init__(self, message: str, given: object = None) -> None:
        super().__init__(message)
        self.given = given


class MissingExtra(BaccaratError, ImportError):
    """An optional dependency is not installed. The message gives the command that installs it."""


class StorageError(BaccaratError):
    """A database cannot be used, for example because it is damaged or the disk is full."""


def unknown(opening: str, given: object, known: Iterable[str]) -> BaccaratError:
    """Return the error for a name, `given`, that is not one of the `known` names.

    The message starts with the sentence `opening`, and helps the user to find the right name.
    """
    from difflib import get_close_matches

    names = list(known)
    near = get_close_matches(str(given).lower()[:100], names, n=1)
    hint = [_("Did you mean {name}?", name=quoted(near[0]))] if near else []
    choices = _("Choose from {names}.", names=any_of(map(printable, names)))
    return BaccaratError(prose([opening, *hint, choices]), given)


def as_whole_number(value: object) -> int | None:
    """Return an integer or a whole float as an `int`, and return None for anything else."""
    if isinstance(value, Integral):
        return None if isinstance(value, bool) else int(value)
    if not isinstance(value, Real):
        return None
    real = cast(float, value)
    return int(real) if abs(real) <= _LARGEST_EXACT_FLOAT and real % 1 == 0 else None


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """Return `value` as an `int`, or raise unless it is a whole number from `low` to `high`.

    A whole float, such as 1e6, is accepted. A NumPy integer is converted, so that later arithmetic
    cannot overflow. `name` is what the error message calls the value.
    """
    if (whole := as_whole_number(value)) is not None and low <= whole <= high:
        return whole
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
    """Turn an `ImportError` in the block into advice to install the package's `extra`."""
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
    """Append a technical detail, such as a library's error message, to `sentence`.

    The detail is not translated, so it follows the sentence instead of being a part of it.
    """
    return f"{sentence} " + _("Details: {detail}", detail=printable(detail, 500))


def problem_words(error: OSError) -> str:
    """Describe an `OSError` in the current language.

    The operating system's own message is in English, so an error that we have no translation for is
    named by its code, such as EIO.
    """
    code = errno.errorcode.get(error.errno or 0, type(error).__name__)
    known = _FILE_PROBLEMS.get(error.errno or 0)
    return _(known) if known else _("system error {code}", code=code)


@contextmanager
def using_file(path: str | PathLike[str]) -> Iterator[None]:
    """Turn an `OSError` in the block into a `BaccaratError` that names `path`."""
    try:
        yield
    except BrokenPipeError:
        raise  # The command line exits quietly when its reader has closed the pipe.
    except OSError as error:
        message = _("Cannot use {path}: {reason}.", path=quoted(path), reason=problem_words(error))
        raise BaccaratError(message, path) from error


@contextmanager
def within(place: object) -> Iterator[None]:
    """Prefix the message of any `BaccaratError` in the block with `place`, such as a file name."""
    try:
        yield
    except BaccaratError as error:
        error.args = (labelled(printable(place), error),)
        raise


def choice(value: object, name: str, known: Iterable[Choice]) -> Choice:
    """Return the option in `known` that `value` names, ignoring case and surrounding spaces."""
    options = list(known)
    for option in options:
        if isinstance(value, str) and value.strip().lower() == option:
            return option
    raise unknown(_("{name} cannot be {value}.", name=name, value=quoted(value)), value, options)
