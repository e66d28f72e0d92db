"""Opening a history, from a path or a stream, and telling its format from its contents."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import inf
from os import PathLike
from pathlib import Path
from typing import IO, Any, TypeAlias

from baccarat.errors import BaccaratError, using_file
from baccarat.history.formats.delimited import text_grid
from baccarat.history.formats.grids import Grid, Reading
from baccarat.history.formats.json_rows import json_grids, json_kind
from baccarat.i18n import _, quoted

Source: TypeAlias = str | PathLike[str] | IO[bytes]
Progress: TypeAlias = Callable[[int, int | None], object]
FileIdentity: TypeAlias = tuple[int, int]

# What spreadsheets save in the places whose words are known here.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "gb18030", "cp950"]
_START = 12 * 2**13  # Bytes: a whole number of characters that are 2, 3 or 4 bytes wide.


class Stream(io.RawIOBase):
    """A file whose start can be looked at first, even if it is a pipe."""

    def __init__(self, file: IO[bytes], progress: Progress | None) -> None:
        self._file, self._progress = file, progress
        self.identity: FileIdentity | None = None
        self._size, self._done = None, 0
        with suppress(OSError, AttributeError):
            status = os.fstat(file.fileno())
            if stat.S_ISREG(status.st_mode):
                self.identity, self._size = (status.st_dev, status.st_ino), status.st_size
        self.start = b""
        while len(self.start) < _START and (more := file.read(_START - len(self.start))):
            if not isinstance(more, bytes):
                raise BaccaratError(_('Open the file in binary mode, with "rb".'), file)
            self.start += more

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.start[self._done : self._done + len(buffer)] or self._file.read(len(buffer))
        buffer[: len(data)] = data
        self._done += len(data)
        if self._progress:
            self._progress(self._done, self._size)
        return len(data)


@contextmanager
def opened(source: Source, name: str, progress: Progress | None) -> Iterator[Stream]:
    with using_file(name), ExitStack() as stack:
        if isinstance(source, str | PathLike):
            source = stack.enter_context(Path(source).open("rb"))
        elif not hasattr(source, "read"):
            raise BaccaratError(_("Give a history as a path or a binary file."), source)
        yield Stream(source, progress)


def refuse_overwriting(path: str | PathLike[str], history: FileIdentity | None) -> None:
    with suppress(OSError):
        status = Path(path).stat()
        if (status.st_dev, status.st_ino) == history:
            message = _("{path} is the history itself. Choose another file.", path=quoted(path))
            raise BaccaratError(message, path)


def _not_text() -> BaccaratError:
    message = _(
        "This is neither text nor a workbook. If it is text, name its encoding with --encoding."
    )
    return BaccaratError(message)


def _encoding_of(start: bytes) -> str:
    from charset_normalizer import from_bytes

    # The sample must not end inside a character. No byte below "0" is ever part of a longer one.
    ends = (end for end in range(_START, _START // 2, -4) if start[end - 1 : end] < b"0")
    sample = start[: next(ends, _START)]
    readings = from_bytes(sample, steps=1, threshold=inf, cp_isolation=_ENCODINGS)
    if not readings:
        raise _not_text()
    # The library takes suit signs for noise, and would rank valid UTF-8 below the others.
    return min(readings, key=lambda match: "utf_8" not in match.could_be_from_charset).encoding


def text_grids(stream: Stream, reading: Reading) -> Iterator[Grid]:
    encoding = reading.encoding or _encoding_of(stream.start)
    try:
        start = io.TextIOWrapper(io.BytesIO(stream.start), encoding, "replace").read()
    except (LookupError, ValueError):
        message = _(
            "The file cannot be read as {name}. Name an encoding such as utf-8, utf-16-le, "
            "cp1252, gb18030 or big5.",
            name=quoted(encoding),
        )
        raise BaccaratError(message, encoding) from None
    reading.encoding = encoding.replace("_", "-")
    text = io.TextIOWrapper(io.BufferedReader(stream, 2**16), encoding, "replace")
    if start.startswith("\ufeff"):
        start = start.removeprefix(text.read(1))
    if 20 * len(re.findall("[\0-\x08\x0e-\x19]", start)) > len(start):
        raise _not_text()
    if not start.strip():
        raise BaccaratError(_("The file is empty."))
    if kind := json_kind(start):
        reading.format = kind
        yield from json_grids(text, reading)
    else:
        yield text_grid(text, start, reading)
